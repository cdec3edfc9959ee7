import { say, text } from "../../ui/index.js";
import { restingQuery } from "../resting.js";
import { problem } from "../store.js";

/** @type {Record<string, keyof import("../../solver/types.js").Choices>} */
const GROUPS = { machine: "machines", margin: "margins", landmarks: "landmarks" };

const advice = restingQuery("choices", () => ({ scene: problem() }));

/**
 * The options of one of the scene's settings, each marked when it cannot work as things stand.
 * @template {string} T
 * @param {"machine" | "margin" | "landmarks"} setting
 * @param {T[]} names
 * @returns {import("../../ui/controls.js").Choice<T>[]}
 */
export function optionsOf(setting, names) {
  return names.map((name) => ({
    value: name,
    label: text(`${setting}.${name}`),
    help: text(`${setting}.${name}.help`),
    warning: () => reasonAgainst(setting, name),
  }));
}

/**
 * Why an option cannot work as things stand, or "".
 * @param {"machine" | "margin" | "landmarks"} setting
 * @param {string | undefined} name
 */
export function reasonAgainst(setting, name = "") {
  const reason = Reflect.get(advice.value()?.[GROUPS[setting]] ?? {}, name)?.reason;
  return reason ? say(reason) : "";
}
