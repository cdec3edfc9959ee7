import { choices, formatNumber, h, section, slider, t, text, when } from "../../ui/index.js";
import { change } from "../change.js";
import { answerHidden, control } from "../modes.js";
import { awaited } from "../pending.js";
import { standInNote, standsIn } from "../preferred.js";
import { hasClassifier, lastResult, stale } from "../solution.js";
import { hello } from "../solver.js";
import { scene } from "../store.js";
import { optionsOf, reasonAgainst } from "./options.js";

/** @type {import("../../solver/types.js").Machine[]} */
const MACHINES = ["line", "hilbert", "banach", "nearest"];
/** @type {import("../../solver/types.js").Margin["kind"][]} */
const MARGINS = ["hard", "auto", "nu", "c"];
const LEAST_NU = 0.01;

export function machineSection() {
  const title = text("machine.title");
  const machines = choices({
    label: title,
    options: optionsOf("machine", MACHINES),
    value: () => scene().machine,
    onChange: (machine) => change({ machine }),
  });
  const sentence = h("p", { class: "sentence" }, () => t(`machine.${scene().machine}.help`));
  const note = standInNote("machine", () => reasonAgainst("machine", scene().preferred?.machine));
  return control(
    "machine",
    title,
    section({ title, help: text("machine.help"), id: "machine" }, machines, note, sentence),
  );
}

export function marginSection() {
  const title = text("margin.title");
  const kind = () => scene().margin.kind;
  const kinds = choices({
    label: title,
    options: optionsOf("margin", MARGINS),
    value: kind,
    onChange: (name) => {
      if (name !== kind()) return change({ margin: { kind: name } });
      return (standsIn("margin") || awaited("margin")) && change({ margin: scene().margin });
    },
  });
  const note = standInNote("margin", () => reasonAgainst("margin", scene().preferred?.margin?.kind));
  const options = { title, help: text("margin.help"), id: "margin", hidden: () => scene().machine === "nearest" };
  return control(
    "margin",
    title,
    section(options, kinds, when(kind, softness), note, h("p", { class: "sentence" }, marginSentence)),
  );
}

/** @param {import("../../solver/types.js").Margin["kind"]} kind */
function softness(kind) {
  const shared = {
    value: () => awaited("margin")?.value ?? scene().margin.value ?? 1,
    onInput: (/** @type {number} */ value) => change({ margin: { kind, value } }, { merge: "margin" }),
  };
  const most = hello().limits.c;
  if (kind === "c")
    return slider({
      ...shared,
      label: "C",
      min: 1e-3,
      max: 1e4,
      log: true,
      step: 0.05,
      accepts: { min: 1 / most, max: most },
    });
  if (kind === "nu")
    return slider({
      ...shared,
      label: "ν",
      min: LEAST_NU,
      max: () => lastResult()?.maxNu || 1,
      accepts: { above: 0, max: 1 },
    });
  return null;
}

function marginSentence() {
  const { kind } = scene().margin;
  const pairs = (!stale() && lastResult()?.pairs) || [];
  if (kind !== "auto" || answerHidden() || pairs.length !== 1 || !hasClassifier(pairs[0]))
    return t(`margin.${kind}.help`);
  const { margin } = pairs[0];
  return margin.kind === "hard" ? t("margin.auto.hard") : t("margin.auto.nu", { nu: formatNumber(margin.value) });
}
