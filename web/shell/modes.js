// Theme, presentation and embedding, and the controls that a scene hides or locks.
import { computed, effect, fill, h, language } from "../ui/index.js";
import { media, preference } from "../ui/preferences.js";
import { registerControl } from "./locks.js";
import { scene } from "./store.js";

export { controls, registerControl } from "./locks.js";

/** @typedef {import("../ui/controls.js").Label} Label */

export const embedded = window.self !== window.top;

const systemDark = media("(prefers-color-scheme: dark)");
const chosenTheme = preference("theme", ["system", "light", "dark"], "system");
const systemTheme = () => (systemDark() ? "dark" : "light");

/** @type {() => "light" | "dark"} */
export const theme = computed(() => {
  const chosen = chosenTheme();
  return chosen === "system" ? systemTheme() : chosen;
});

export function toggleTheme() {
  const next = theme() === "dark" ? "light" : "dark";
  chosenTheme.set(next === systemTheme() ? "system" : next);
}

export const presenting = computed(() => Boolean(scene().present));
export const answerHidden = computed(() => Boolean(scene().hideAnswer));

export function applyModes() {
  fill(document.documentElement, {
    lang: () => (language() === "zh" ? "zh-Hans" : "en"),
    "data-theme": theme,
    "data-present": presenting,
    "data-embedded": embedded,
  });
  effect(() => {
    document.title = [scene().title, "metricmargin"].filter(Boolean).join(" · ");
  });
}

/** @param {string | undefined} id */
export const isHidden = (id) => id !== undefined && Boolean(scene().hidden?.includes(id));

/** @param {string | undefined} id */
export const isLocked = (id) => id !== undefined && Boolean(scene().locked?.includes(id));

/** @param {string | undefined} id */
export const allowed = (id) => !isHidden(id) && !isLocked(id);

/**
 * Makes `node` obey the scene's `hidden` and `locked` lists.
 * @param {string} id
 * @param {Label} label
 * @param {HTMLElement} node
 */
export function control(id, label, node) {
  registerControl(id, label);
  const group = node instanceof HTMLFieldSetElement ? node : h("fieldset", { role: "none" }, node);
  return fill(group, { "data-control": id, "data-withheld": () => isHidden(id), disabled: () => isLocked(id) });
}
