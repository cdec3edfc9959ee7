// Edits whose consequences Go works out, applied in the order they were made.
import { notify, sameJson, say, signal, untracked } from "../ui/index.js";
import { report } from "./errors.js";
import { allowed } from "./modes.js";
import { solver } from "./solver.js";
import { commit, difference, sameProblem, scene } from "./store.js";

/** @typedef {import("../solver/types.js").Change} Change */
/** @typedef {import("./store.js").Patch} Patch */

/**
 * @typedef {object} Options
 * @property {string} [merge]
 * @property {boolean} [history]
 * @property {Patch} [from] Applied before the edit.
 * @property {Patch} [patch] Applied after it, in the same undo step.
 * @property {(error: unknown) => void} [onError] Replaces the notice.
 */

const waiting = signal(0);
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** @type {Options | undefined} */
let newest;
let dismissNotes = () => {};

/** Whether an edit is still on its way into the scene. */
export const changing = () => waiting() > 0;

/**
 * @param {Change} edit
 * @param {Options} [options]
 * @returns {Promise<boolean>} false if Go refused it
 */
export function change(edit, options = {}) {
  const own = { ...options };
  newest = own;
  waiting.set(untracked(waiting) + 1);
  const done = queue.then(async () => {
    try {
      // A slider outruns the solver; only its last position matters.
      const superseded = newest !== own && own.merge !== undefined && own.merge === newest?.merge;
      if (!superseded) await apply(edit, own);
      return true;
    } catch (error) {
      (own.onError ?? report)(error);
      return false;
    } finally {
      waiting.set(waiting() - 1);
    }
  });
  queue = done;
  return done;
}

/**
 * @param {Change} edit
 * @param {Options} options
 * @returns {Promise<void>}
 */
async function apply(edit, options) {
  const before = scene();
  // Go moves to another machine or margin only when the edit names none.
  const mayMove = edit.metric || edit.preset || edit.data;
  const machine = mayMove && !allowed("machine") ? before.machine : undefined;
  const margin = mayMove && !allowed("margin") ? before.margin : undefined;
  const { scene: after, notes } = await solver.call("change", {
    scene: { ...before, ...options.from },
    change: { machine, margin, ...edit },
  });
  // Points edited meanwhile must be neither lost nor ignored.
  if (!sameProblem(before, scene())) return apply(edit, options);
  commit({ ...difference(before, after, sameJson), ...options.patch }, options);
  if (notes?.length) dismissNotes = notify(() => notes.map(say).join(" "), { key: "change" });
  else if (options.merge === undefined || options.from) dismissNotes();
}
