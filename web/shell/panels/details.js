// The certificate, and f written out.
import { classIcon, disclosure, effect, formatNumber, h, onCleanup, t, text, when } from "../../ui/index.js";
import { allowed, answerHidden, registerControl } from "../modes.js";
import { restingQuery } from "../resting.js";
import { answer, failure, hasClassifier, planar, stale, stopped } from "../solution.js";
import { showValue } from "../stage/inspector.js";

import { problem } from "../store.js";

/** @typedef {import("../../solver/types.js").PairFit} PairFit */

const BOUND_DIGITS = 11;

export function detailsPanel() {
  const title = text("details.title");
  registerControl("details", title);
  const visible = () => allowed("details") && !answerHidden();
  return h(
    "div",
    { "data-control": "details" },
    when(visible, () => disclosure({ title, id: "details" }, body)),
  );
}

function body() {
  // Both would start the fit again.
  effect(() => showValue.set(!stopped()));
  onCleanup(() => showValue.set(false));
  const formulas = restingQuery("formula", () => (stopped() ? null : { scene: problem() }));
  const certificates = () => {
    // An earlier scene's numbers would stay faded for good, since no answer is coming.
    const pairs = (!failure() && answer()?.solution.pairs) || [];
    if (pairs.length === 0) return h("p", { class: "muted small" }, text("details.none"));
    return pairs.map((pair) => [
      pairs.length > 1 && pairHeading(pair.classes, answer()?.request.scene),
      certificate(pair),
    ]);
  };
  const written = () =>
    !failure() &&
    formulas
      .value()
      ?.map((formula, _, all) => [
        all.length > 1 && pairHeading(formula.classes, formulas.answered()?.scene),
        h("p", { class: "code written", tabindex: 0, role: "group", "aria-label": "f" }, formula.text),
        h("p", { class: "muted small" }, () =>
          t("details.sign", { name: formulas.answered()?.scene.data.classes[formula.classes[1]] ?? "" }),
        ),
      ]);
  return [
    h("p", { class: "muted small" }, text("details.help")),
    h("div", { id: "certificate", class: "stack result", "data-stale": () => stale() && !failure() }, certificates),
    h("div", { id: "written", class: "stack result", "data-stale": () => !formulas.current() }, written),
    h("p", { class: "muted small", hidden: () => !planar() }, text("details.pointer")),
  ];
}

/**
 * @param {number[]} classes
 * @param {import("../store.js").Scene | undefined} solved the scene that the indices refer to
 */
function pairHeading(classes, solved) {
  return h(
    "h3",
    { class: "legend" },
    classes.map((index) => h("span", {}, classIcon(index, solved?.data.classes.length), solved?.data.classes[index])),
  );
}

/** @param {PairFit} pair */
function certificate(pair) {
  const { certificate: bounds, margin } = pair;
  /** @type {[string, number | undefined, number?][]} */
  const rows = [];
  if (bounds) rows.push(["lower", bounds.lower, BOUND_DIGITS], ["upper", bounds.upper ?? Infinity, BOUND_DIGITS]);
  if (bounds && margin.kind === "c")
    rows.push(["dual", bounds.dual, BOUND_DIGITS], ["primal", bounds.primal, BOUND_DIGITS]);
  if (bounds && hasClassifier(pair)) rows.push(["gap", bounds.gap, 2]);
  if (pair.nu > 0) rows.push(["nu", pair.nu], ["mu", pair.mu]);
  if (pair.eigenvalue) rows.push(["eigenvalue", pair.eigenvalue]);
  if (hasClassifier(pair)) rows.push(["norm", pair.norm], ["terms", pair.terms], ["errors", pair.trainingErrors]);
  if (bounds) rows.push(["iterations", pair.iterations]);
  const certified = bounds && pair.status === "separated";
  const verdict = certified
    ? "details.certified"
    : hasClassifier(pair) && !bounds
      ? "details.baseline"
      : `status.${pair.status}`;
  return [
    h("p", {}, h("span", { class: `badge ${certified ? "good" : ""}` }, text(verdict))),
    h(
      "dl",
      { class: "facts" },
      rows.map(([name, value, digits]) => [
        h("dt", {}, text(`details.${name}`)),
        h("dd", { "data-fact": name, "data-value": value }, formatNumber(value, digits)),
      ]),
    ),
  ];
}
