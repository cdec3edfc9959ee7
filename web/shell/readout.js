// The strip under the stage: the two numbers, and what the fit means.
import {
  announce,
  button,
  byId,
  classIcon,
  computed,
  effect,
  fill,
  formatNumber,
  formatSteady,
  h,
  onCleanup,
  sameJson,
  say,
  t,
  text,
  when,
} from "../ui/index.js";
import { change } from "./change.js";
import { explain } from "./errors.js";
import { allowed, answerHidden, control, registerControl } from "./modes.js";
import { showProgress } from "./progress.js";
import { answer, failure, hasClassifier, lastResult, planar, result, retry, stale, stopped } from "./solution.js";
import { activeTool, dragging } from "./stage/tools.js";
import { commit, scene } from "./store.js";

/** @typedef {import("../solver/types.js").Solution} Solution */
/** @typedef {import("../solver/types.js").Remedy} Remedy */

const ANNOUNCE_AFTER_MS = 500;

/** @param {{status: string} | null} fit */
const hasDistance = (fit) => hasClassifier(fit) || fit?.status === "overlap";
const isBaseline = () => answer()?.request.scene.machine === "nearest";

export function mountReadout() {
  registerControl("reveal", text("answer.reveal"));
  const visible = () => !answerHidden() && !failure() && !stopped();
  fill(
    byId("readout"),
    { role: "group", "aria-label": text("readout.title") },
    figures(),
    h(
      "div",
      { id: "status" },
      when(visible, verdict),
      when(() => answerHidden() && !stopped(), prediction),
      when(failure, trouble),
      when(() => stopped() && !failure(), halted),
    ),
  );
  showProgress();
  effect(() => {
    const sentence = dragging() ? "" : spoken();
    const timer = sentence ? setTimeout(announce, ANNOUNCE_AFTER_MS, sentence) : undefined;
    onCleanup(() => clearTimeout(timer));
  });
}

const spoken = computed(() => {
  const fit = result();
  if (stopped()) return t("progress.stopped");
  if (!fit || answerHidden()) return "";
  if (!hasClassifier(fit)) return `${headline(fit)} ${notes(fit)}`;
  return `${distanceName()} ${formatNumber(fit.hullDistance)}. ${headline(fit)}`;
});

function distanceName() {
  if (isBaseline()) return t("readout.classDistance");
  return t((lastResult()?.pairs.length ?? 0) > 1 ? "readout.leastDistance" : "readout.hullDistance");
}

function figures() {
  const shown = () => (failure() ? null : lastResult());
  /** @param {(fit: Solution) => string} write */
  const figure = (write) => () => {
    const fit = shown();
    return answerHidden() ? "?" : fit ? write(fit) : "–";
  };
  const distance = h(
    "span",
    {
      id: "hull-distance",
      class: "number",
      "data-value": () => result() && (hasDistance(result()) ? result()?.hullDistance : ""),
      "data-status": () => result()?.status ?? (failure() ? "error" : "pending"),
      "data-points": () => result()?.points,
    },
    figure((fit) =>
      hasDistance(fit) ? (fit.status === "bracketed" ? "≥" : "") + formatSteady(fit.hullDistance) : "–",
    ),
  );
  const width = h(
    "span",
    { id: "margin-width", class: "number", "data-value": () => (hasClassifier(result()) ? result()?.width : null) },
    figure((fit) => (hasClassifier(fit) ? formatSteady(fit.width) : "–")),
  );
  const relation = () => {
    const fit = shown();
    if (!fit || answerHidden() || !hasClassifier(fit)) return "";
    return formatSteady(fit.hullDistance) === formatSteady(fit.width) ? "=" : fit.hullDistance < fit.width ? "<" : ">";
  };
  // Without a classifier there is no band, and the reason needs the room.
  const noBand = () => isBaseline() || (!answerHidden() && !hasClassifier(shown()));
  const symbol = h("i", { class: "math" }, () => (isBaseline() ? "δ" : "ρ"));
  return h(
    "div",
    { id: "figures", class: "result", "data-stale": () => stale() && !failure() },
    h(
      "p",
      { class: "figure", title: text("readout.hullDistance.help") },
      h("span", {}, distanceName, " ", symbol),
      distance,
    ),
    h("span", { class: "relation", hidden: noBand }, relation),
    h(
      "p",
      { class: "figure", hidden: noBand, title: text("readout.width.help") },
      h("span", {}, text("readout.width")),
      width,
    ),
  );
}

/** @param {Solution} fit */
function headline(fit) {
  if (!hasClassifier(fit)) return t(fit.points === 0 ? "status.empty" : `status.${fit.status}`);
  const parts = [t("readout.points", { count: fit.points })];
  if (!isBaseline()) parts.push(t("readout.support", { count: fit.support.length }));
  if (fit.trainingErrors > 0) parts.push(t("readout.errors", { count: fit.trainingErrors }));
  if (fit.test && scene().layers.includes("test")) parts.push(t("readout.test", fit.test));
  return parts.join(" · ");
}

/** @param {Solution} fit */
function notes(fit) {
  if (fit.points === 0) return t("hint.empty");
  const marked = !hasClassifier(fit) && fit.blame.length > 0;
  return [...fit.notes.map(say), ...(marked ? [t("hint.blame")] : [])].join(" ");
}

function verdict() {
  /** @param {(fit: Solution) => string} write */
  const about = (write) => () => {
    const fit = lastResult();
    return fit ? write(fit) : "";
  };
  const hint = () => (planar() ? (allowed(activeTool().control) ? activeTool().hint() : "") : t("hint.embedding"));
  const remedies = computed(() => (lastResult()?.remedies ?? []).slice(0, 2), sameJson);
  const several = () => (lastResult()?.pairs.length ?? 0) > 1;
  return h(
    "div",
    {
      class: "verdict result",
      "data-stale": stale,
      "data-problem": () =>
        Boolean(lastResult()) && !hasClassifier(lastResult()) && lastResult()?.status !== "one_class",
    },
    h(
      "div",
      { class: "words", tabindex: 0, role: "group", "aria-label": text("readout.meaning") },
      h("p", { class: "headline" }, about(headline)),
      when(several, pairList),
      h(
        "p",
        { class: "detail", "data-tool-hint": () => planar() && !about(notes)() },
        about((fit) => notes(fit) || (several() ? "" : hint())),
      ),
    ),
    h("div", { class: "remedies" }, () => remedies().map(remedyButton)),
  );
}

/**
 * @param {Remedy} remedy
 * @param {number} rank
 */
function remedyButton(remedy, rank) {
  const onclick = () => {
    // The remedy of an older scene may name rows that have moved.
    if (!result()) return;
    byId("stage").focus({ preventScroll: true });
    void change(remedy.change);
  };
  return button({
    kind: rank === 0 ? "primary" : undefined,
    label: () => say(remedy.label),
    "data-remedy": remedy.id,
    onclick,
  });
}

function pairList() {
  return h("ul", { id: "pairs", "aria-label": text("readout.pairs") }, () => {
    const names = answer()?.request.scene.data.classes ?? [];
    return lastResult()?.pairs.map((pair) => {
      const name = pair.classes.map((index) => names[index]).join(" – ");
      return h(
        "li",
        { title: name, "data-value": pair.hullDistance },
        names.length > 4 || !planar()
          ? `${name} `
          : [pair.classes.map(classIcon), h("span", { class: "visually-hidden" }, name)],
        h("b", {}, hasDistance(pair) ? formatSteady(pair.hullDistance) : "–"),
      );
    });
  });
}

function prediction() {
  const onclick = () => {
    byId("stage").focus({ preventScroll: true });
    commit({ hideAnswer: undefined });
  };
  const reveal = button({ kind: "primary", icon: "eye", label: text("answer.reveal"), onclick });
  return message(text("answer.hidden"), text("answer.predict"), control("reveal", text("answer.reveal"), reveal));
}

function halted() {
  const onclick = () => {
    byId("stage").focus({ preventScroll: true });
    retry();
  };
  const again = button({ kind: "primary", label: text("progress.again"), onclick });
  return message(text("progress.stopped"), text("progress.stopped.help"), again);
}

/** @param {unknown} error */
function trouble(error) {
  return message(text("status.failed"), () => explain(error), button({ label: text("status.retry"), onclick: retry }));
}

/**
 * @param {() => string} title
 * @param {() => string} detail
 * @param {HTMLElement} action
 */
function message(title, detail, action) {
  return h(
    "div",
    { class: "verdict" },
    h("div", { class: "words" }, h("p", { class: "headline" }, title), h("p", { class: "detail" }, detail)),
    h("div", { class: "remedies" }, action),
  );
}
