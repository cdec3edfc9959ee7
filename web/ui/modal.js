// What dialogs and menus share: while one is open, the page behind it takes no input.
import { fill } from "./dom.js";
import { hostNotices } from "./notice.js";
import { scope } from "./signal.js";

/**
 * Shows `dialog` above the page. Escape and a click outside close it, and do nothing else; focus
 * then returns to where it was, and the effects that `build` started stop.
 * @param {HTMLDialogElement} dialog
 * @param {(close: () => void) => void} build fills it
 * @param {() => void} [onClose]
 * @returns {() => void} closes it
 */
export function showModal(dialog, build, onClose) {
  // The close event comes a task later, by when work that was cancelled could have landed.
  const close = () => {
    dialog.close();
    stop();
  };
  const stop = scope(() => build(close));
  let pressedOutside = false;
  fill(dialog, {
    onpointerdown: (/** @type {Event} */ event) => {
      pressedOutside = event.target === dialog;
    },
    onclick: (/** @type {Event} */ event) => pressedOutside && event.target === dialog && close(),
    oncancel: (/** @type {Event} */ event) => event.target === dialog && close(),
    onclose: () => {
      stop();
      const heldNotices = dialog.querySelector("[aria-live]");
      dialog.remove();
      if (heldNotices) hostNotices();
      onClose?.();
    },
  });
  document.body.append(dialog);
  dialog.showModal();
  return close;
}
