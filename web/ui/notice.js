import { button } from "./controls.js";
import { h } from "./dom.js";
import { text } from "./i18n.js";
import { icon } from "./icons.js";
import { scope } from "./signal.js";

/** @typedef {{label: import("./controls.js").Label, run: () => void}} Action */

const SHOWN_MS = 9000;
const MOST_NOTICES = 3;

const list = h("div", { id: "notices", "aria-live": "polite" });
const announcer = h("p", { id: "announcer", class: "visually-hidden", role: "status" });
/** @type {Map<unknown, () => void>} */
const showing = new Map();

/** Keeps notices in the top dialog, as everything outside it is inert. */
export function hostNotices() {
  const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  host.append(list, announcer);
}

/**
 * Shows a short notice, which is also read out. Errors and notices with an action stay until
 * dismissed. A notice replaces an earlier one with the same key.
 * @param {import("./dom.js").Child} content
 * @param {{kind?: "info" | "error", action?: Action, key?: string}} [options]
 * @returns {() => void} dismisses it
 */
export function notify(content, { kind = "info", action, key } = {}) {
  const notice = h("div", { class: `notice ${kind}` });
  const name = key ?? notice;
  showing.get(name)?.();
  if (showing.size >= MOST_NOTICES) showing.values().next().value?.();
  const dismiss = () => {
    clearTimeout(timer);
    stop();
    notice.remove();
    if (showing.get(name) === dismiss) showing.delete(name);
  };
  const act = () => {
    dismiss();
    action?.run();
  };
  const stop = scope(() => {
    notice.append(h("p", {}, content));
    if (action) notice.append(button({ label: action.label, onclick: act }));
    notice.append(
      h(
        "button",
        { type: "button", class: "button icon", "aria-label": text("ui.dismiss"), onclick: dismiss },
        icon("close"),
      ),
    );
  });
  const timer = kind === "error" || action ? undefined : setTimeout(dismiss, SHOWN_MS);
  showing.set(name, dismiss);
  list.append(notice);
  return dismiss;
}

/**
 * Says something to screen readers only.
 * @param {string} sentence
 */
export function announce(sentence) {
  announcer.textContent = sentence;
}
