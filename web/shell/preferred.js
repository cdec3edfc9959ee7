// What the page chose in place of the visitor's choice: it says so, and gives way when it can.
import { effect, formatNumber, h, onCleanup, t, untracked } from "../ui/index.js";
import { change } from "./change.js";
import { allowed } from "./modes.js";
import { dragging } from "./stage/tools.js";
import { editedByHand, scene } from "./store.js";

/** @typedef {"metric" | "machine" | "margin"} Setting */

/** Go weighs each edit that it works out. This asks it about the others, such as a moved point. */
export function reviewStandIns() {
  effect(() => {
    if (!editedByHand() || dragging()) return;
    const review = new AbortController();
    onCleanup(() => review.abort());
    // A scene that cannot be reviewed cannot be solved either, which the readout says.
    const options = { history: false, amend: true, signal: review.signal, onError: () => {} };
    untracked(() => scene().preferred && change({ review: true }, options));
  });
}

/**
 * Whether the page chose a setting's present value. Choosing that value again makes it the visitor's own.
 * @param {Setting} setting
 */
export const standsIn = (setting) => scene().preferred?.[setting] !== undefined;

/**
 * The line beside a control, for as long as the page's choice stands.
 * @param {Setting} setting
 * @param {() => string} [reason] why the visitor's choice cannot work
 */
export function standInNote(setting, reason = () => "") {
  const sentence = () => {
    if (!standsIn(setting) || !allowed(setting)) return "";
    const name = preferredName(setting);
    if (scene().preferred?.example) return t("preferred.example", { name });
    return `${t("preferred.unsuited", { name })} ${reason()}`;
  };
  return h("p", { class: "stand-in", role: "status", "data-empty": () => !sentence() }, sentence);
}

/** @param {Setting} setting */
function preferredName(setting) {
  const { metric, machine, margin } = scene().preferred ?? {};
  if (setting === "machine") return t(`machine.${machine}`);
  if (setting === "metric")
    return ["l1", "l2", "linf"].includes(metric?.metric ?? "") && !metric?.power
      ? t(`metric.${metric?.metric}`)
      : t("metric.custom");
  if (!margin?.value) return t(`margin.${margin?.kind}`);
  return `${margin.kind === "c" ? "C" : "ν"} = ${formatNumber(margin.value)}`;
}
