import { button } from "./controls.js";
import { fill, h, uniqueId } from "./dom.js";
import { text } from "./i18n.js";
import { showModal } from "./modal.js";
import { hostNotices } from "./notice.js";

/**
 * Opens a modal dialog. The effects that `build` starts stop when it closes.
 * @param {{title: import("./controls.js").Label, size?: "small" | "wide" | "full", onClose?: () => void}} options
 * @param {(close: () => void) => import("./dom.js").Child} build
 * @returns {() => void} closes it
 */
export function openDialog({ title, size = "small", onClose }, build) {
  const id = uniqueId();
  const dialog = h("dialog", { class: `dialog ${size}`, "aria-labelledby": id });
  const content = (/** @type {() => void} */ close) =>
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
  const close = showModal(dialog, content, onClose);
  hostNotices();
  return close;
}
