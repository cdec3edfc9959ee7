// The bar that tells of an event, such as a copied link or an error. It holds one notice at a time,
// in a place of its own. What is true of the scene is said beside its control instead.
import { button } from "./controls.js";
import { byId, h } from "./dom.js";
import { text } from "./i18n.js";
import { icon } from "./icons.js";
import { scope } from "./signal.js";

/** @typedef {{label: import("./controls.js").Label, run: () => void}} Action */
/** @typedef {{element: HTMLElement, key: string | undefined, lasting: boolean, dismiss: () => void}} Notice */

const SHOWN_MS = 9000;
/** The width, in ems, in which a long notice takes two lines. */
const HEADER_ROOM = 30;

const bar = h("div", { id: "notices", "aria-live": "polite" });
const announcer = h("p", { id: "announcer", class: "visually-hidden", role: "status" });
/** The last is on show, and those before it are lasting ones that wait their turn. @type {Notice[]} */
let notices = [];

/** Keeps the bar in the top dialog, as everything outside it is inert, or else where it moves nothing. */
export function hostNotices() {
  const dialog = [...document.querySelectorAll("dialog.dialog[open]")].at(-1);
  const host = dialog ?? placeOnPage();
  if (bar.parentElement !== host) host.insertBefore(bar, host.id === "masthead" ? host.lastElementChild : null);
  if (announcer.parentElement !== (dialog ?? document.body)) (dialog ?? document.body).append(announcer);
}

function placeOnPage() {
  const [header, sidebar] = [byId("masthead"), byId("sidebar")];
  const taken = [...header.children].reduce((sum, child) => sum + (child === bar ? 0 : child.clientWidth), 0);
  const em = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  // The side bar is beside the stage, unless the page is one scrolling column.
  if (sidebar.offsetLeft === 0) return document.body;
  return header.clientWidth - taken >= HEADER_ROOM * em ? header : sidebar;
}

addEventListener("resize", hostNotices);

/**
 * Shows a short notice in place of the last, and reads it out. It goes at the next edit, and
 * after a while unless it is an error or has an action. A `lasting` one tells of a state: it
 * stays until the caller or the visitor dismisses it, or another has the same `key`.
 * @param {import("./dom.js").Child} content
 * @param {{kind?: "info" | "error" | "progress", action?: Action, key?: string, lasting?: boolean}} [options]
 * @returns {() => void} dismisses it
 */
export function notify(content, { kind = "info", action, key, lasting = false } = {}) {
  for (const old of notices) if (!old.lasting || (key !== undefined && old.key === key)) old.dismiss();
  const element = h("div", { class: `notice ${kind}` });
  const dismiss = () => {
    clearTimeout(timer);
    stop();
    show(notices.filter((notice) => notice.element !== element));
  };
  const act = () => {
    dismiss();
    action?.run();
  };
  const stop = scope(() => {
    element.append(h("p", {}, content));
    if (action) element.append(button({ label: action.label, onclick: act }));
    if (kind !== "progress")
      element.append(
        h(
          "button",
          { type: "button", class: "button icon", "aria-label": text("ui.dismiss"), onclick: dismiss },
          icon("close"),
        ),
      );
  });
  const timer = kind === "error" || action || lasting ? undefined : setTimeout(dismiss, SHOWN_MS);
  hostNotices();
  show([...notices, { element, key, lasting, dismiss }]);
  return dismiss;
}

/** An edit ends whatever was said about the moment before it. */
export function dismissNotices() {
  for (const notice of notices) if (!notice.lasting) notice.dismiss();
}

/** @param {Notice[]} all */
function show(all) {
  notices = all;
  const newest = all.at(-1)?.element;
  if (bar.firstChild !== (newest ?? null)) bar.replaceChildren(...(newest ? [newest] : []));
}

/**
 * Says something to screen readers only.
 * @param {string} sentence
 */
export function announce(sentence) {
  announcer.textContent = sentence;
}
