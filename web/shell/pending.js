// Edits on their way into the scene. Each belongs to the scene it was made on, so a later edit that
// it would undo cancels it.
import { signal, untracked } from "../ui/index.js";

/**
 * @typedef {object} PendingEdit
 * @property {string[]} keys The members of the scene that it is to set.
 * @property {import("../solver/types.js").Change} change As much of it as is known yet.
 * @property {string | undefined} merge
 * @property {boolean} history
 * @property {() => void} abort
 */

const pending = signal(/** @type {PendingEdit[]} */ ([]));

/** Oldest first. */
export const pendingEdits = () => pending();

/** Whether an edit is still on its way into the scene. */
export const changing = () => pending().length > 0;

/** @param {PendingEdit} edit */
export const begin = (edit) => pending.set([...untracked(pending), edit]);

/** @param {PendingEdit} edit */
export const end = (edit) => pending.set(untracked(pending).filter((each) => each !== edit));

/** @param {(edit: PendingEdit) => boolean} [which] */
export function cancelEdits(which = () => true) {
  for (const edit of untracked(pending).filter(which)) edit.abort();
}

/**
 * @param {PendingEdit} edit
 * @param {string[]} keys
 */
export const wouldUndo = (edit, keys) => edit.keys.some((key) => keys.includes(key));

/**
 * What the newest edit on its way asks for. An edit of one part of a metric or an example starts
 * from this, so that it keeps the part that was set a moment ago.
 * @template {keyof PendingEdit["change"]} K
 * @param {K} name
 */
export const awaited = (name) =>
  pending()
    .filter(({ change }) => change[name] !== undefined)
    .at(-1)?.change[name];
