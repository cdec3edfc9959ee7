// The scene and its undo history.
import { batch, computed, signal, untracked } from "../ui/index.js";

/** @typedef {import("../solver/types.js").Scene} Scene */
/** @typedef {Partial<Scene>} Patch */

const MOST_UNDOS = 200;
/** @type {(keyof Scene)[]} */
const PROBLEM_KEYS = ["data", "metric", "machine", "margin", "landmarks", "placed", "preset"];

/** Stands in until the solver has loaded. @type {Scene} */
const BLANK = {
  version: 1,
  data: { points: [], labels: [], classes: [] },
  metric: {},
  machine: "line",
  margin: { kind: "hard" },
  landmarks: "points",
  view: { x: 0, y: 0, width: 1, height: 1 },
  layers: [],
};

const state = signal(BLANK);
const opened = signal(BLANK);
// Each step holds only the keys that it changed, so that undoing an edit leaves a later pan alone.
const past = signal(/** @type {Patch[]} */ ([]));
const future = signal(/** @type {Patch[]} */ ([]));
/** @type {string | undefined} */
let merging;

export const scene = () => state();

/** The scene that the link opened with. */
export const shared = () => opened();

/**
 * @param {Scene} a
 * @param {Scene} b
 */
export const sameProblem = (a, b) => PROBLEM_KEYS.every((key) => a[key] === b[key]);

/** The scene, as of the last change that affects the fit. */
export const problem = computed(scene, sameProblem);

/**
 * The scene, as of the last change to the fit or to one of `keys`.
 * @param {(keyof Scene)[]} keys
 */
export function problemWith(...keys) {
  return computed(scene, (a, b) => sameProblem(a, b) && keys.every((key) => a[key] === b[key]));
}

export const canUndo = () => past().length > 0;
export const canRedo = () => future().length > 0;

/**
 * Changes the scene. A key set to undefined is removed.
 * @param {Patch} patch
 * @param {{merge?: string, history?: boolean}} [options] Commits in a row with the same `merge` undo as one.
 */
export function commit(patch, { merge, history = true } = {}) {
  untracked(() => {
    const next = patched(state(), patch);
    const inverse = difference(next, state());
    if (Object.keys(inverse).length === 0) return;
    batch(() => {
      if (history) remember(inverse, merge);
      state.set(next);
    });
  });
}

/** Makes the next commit an undo step of its own. */
export function endMerge() {
  merging = undefined;
}

/** @param {Scene} next */
export function replaceScene(next) {
  commit(difference(untracked(state), next));
}

/**
 * Shows the scene of a link. The one before it, if any, is an undo away.
 * @param {Scene} next
 */
export function openScene(next) {
  batch(() => {
    if (state() === BLANK) state.set(next);
    else replaceScene(next);
    opened.set(next);
  });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/**
 * The patch that turns `from` into `to`.
 * @param {Scene} from
 * @param {Scene} to
 * @param {(a: unknown, b: unknown) => boolean} [same]
 * @returns {Patch}
 */
export function difference(from, to, same = Object.is) {
  const keys = /** @type {(keyof Scene)[]} */ (Object.keys({ ...from, ...to }));
  return Object.fromEntries(keys.filter((key) => !same(from[key], to[key])).map((key) => [key, to[key]]));
}

/**
 * @param {Scene} base
 * @param {Patch} patch
 */
function patched(base, patch) {
  const entries = Object.entries({ ...base, ...patch });
  return /** @type {Scene} */ (Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
}

/**
 * @param {Patch} inverse
 * @param {string | undefined} merge
 */
function remember(inverse, merge) {
  const steps = past().slice(-MOST_UNDOS);
  const earlier = merge !== undefined && merge === merging ? steps.pop() : {};
  past.set([...steps, { ...inverse, ...earlier }]);
  future.set([]);
  merging = merge;
}

/**
 * @param {typeof past} from
 * @param {typeof past} to
 */
function travel(from, to) {
  const step = from().at(-1);
  if (!step) return;
  const next = patched(state(), step);
  endMerge();
  batch(() => {
    from.set(from().slice(0, -1));
    to.set([...to(), difference(next, state())]);
    state.set(next);
  });
}
