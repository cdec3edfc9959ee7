import { button } from "./controls.js";
import { fill, h, uniqueId } from "./dom.js";
import { text } from "./i18n.js";
import { hostNotices } from "./notice.js";
import { scope } from "./signal.js";

/**
 * Opens a modal dialog. Escape and a click outside close it; focus then returns to where it was,
 * and the effects that `build` started stop.
 * @param {{title: import("./controls.js").Label, size?: "small" | "wide" | "full", onClose?: () => void}} options
 * @param {(close: () => void) => import("./dom.js").Child} build
 * @returns {() => void} closes it
 */
export function openDialog({ title, size = "small", onClose }, build) {
  const id = uniqueId();
  const dialog = h("dialog", { class: `dialog ${size}`, "aria-labelledby": id });
  const close = () => dialog.close();
  const stop = scope(() => {
    fill(
      dialog,
      {},
      h(
        "header",
        {},
        h("h2", { id }, title),
        button({ kind: "icon", icon: "close", label: text("ui.close"), onclick: close }),
      ),
      h("div", { class: "dialog-body stack" }, build(close)),
    );
  });
  let pressedOutside = false;
  fill(dialog, {
    onpointerdown: (/** @type {Event} */ event) => {
      pressedOutside = event.target === dialog;
    },
    onclick: (/** @type {Event} */ event) => pressedOutside && event.target === dialog && close(),
    onclose: () => {
      stop();
      dialog.remove();
      hostNotices();
      onClose?.();
    },
  });
  document.body.append(dialog);
  dialog.showModal();
  hostNotices();
  return close;
}
