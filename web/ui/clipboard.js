import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { text } from "./i18n.js";

/**
 * Copies text. Where the browser refuses, it shows the text selected, for copying by hand.
 * @param {string} content
 * @returns {Promise<boolean>} whether it reached the clipboard
 */
export async function copyText(content) {
  try {
    await navigator.clipboard.writeText(content);
    return true;
  } catch {
    // A plain-HTTP origin has no navigator.clipboard, and a frame may not be allowed it.
    if (copyByCommand(content)) return true;
  }
  const box = h("textarea", { readonly: true, rows: 4, "aria-label": text("ui.copyByHand") }, content);
  openDialog({ title: text("ui.copyByHand") }, () => box);
  box.focus();
  box.select();
  return false;
}

/** @param {string} content */
function copyByCommand(content) {
  const focused = document.activeElement;
  const box = h("textarea", { class: "visually-hidden", readonly: true }, content);
  (focused?.closest("dialog") ?? document.body).append(box);
  box.focus({ preventScroll: true });
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}
