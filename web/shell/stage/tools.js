// What a press on the stage can do: use the active tool, or take hold of a handle.
import { batch, refusing, sameJson, signal, spendClick, untracked } from "../../ui/index.js";
import { allowed } from "../modes.js";
import { nearest } from "../picture.js";
import { planar } from "../solution.js";
import { commit, scene } from "../store.js";
import { toPixel } from "./viewport.js";

/** @typedef {{move: (at: number[]) => void, end: (at: number[]) => void, cancel: () => void}} Stroke */

/**
 * @typedef {object} Tool
 * @property {string} id
 * @property {import("../../ui/controls.js").Label} label
 * @property {string} icon
 * @property {() => string} hint
 * @property {() => unknown} [available]
 * @property {string} [control] The id that hides or locks it.
 * @property {(at: number[], options: {other: boolean}) => void} [tap] `other` is set by Shift.
 * @property {(from: number[]) => Stroke} [drag]
 */

/**
 * Things of one kind that can be moved on the stage.
 * @typedef {object} Handles
 * @property {() => number[][]} list
 * @property {(index: number) => string} label
 * @property {(index: number, at: number[], joined: number[]) => import("../store.js").Patch} move `joined` go along.
 * @property {(index: number) => import("../store.js").Patch} [remove]
 * @property {string} [control]
 * @property {boolean} [drawn] The picture shows them already.
 * @property {boolean} [joins] Those on one spot are a joint, and move as one.
 */

/** @typedef {{kind: Handles, index: number, joined?: number[]}} Handle */

/** Nearer than this share of the grid's step, one mark hides another. */
const SAME_SPOT = 0.1;

/** @type {Tool} */
const NO_TOOL = { id: "", label: "", icon: "", hint: () => "" };

const allTools = signal(/** @type {Tool[]} */ ([]));
const allHandles = signal(/** @type {Handles[]} */ ([]));
const chosen = signal(/** @type {Handle | null} */ (null));
/** @type {Stroke | null} */
let stroke = null;

/** The id of the chosen tool. */
export const tool = signal("point");
/** Whether a pointer is moving something, or the view. */
export const dragging = signal(false);
/** The position under the pointer or the keyboard's cursor. */
export const pointer = signal(/** @type {number[] | null} */ (null));
/** The keyboard's cursor, while it is shown. */
export const cursor = signal(/** @type {number[] | null} */ (null));
/** The row under the pointer, in any view. */
export const hovered = signal(/** @type {number | undefined} */ (undefined));

/** @param {Tool} added */
export const addTool = (added) => allTools.set([...untracked(allTools), added]);

/** @param {Handles} added */
export const addHandles = (added) => allHandles.set([...untracked(allHandles), added]);

export const tools = () => allTools();

/** @param {Tool} candidate */
export const isAvailable = (candidate) => planar() && (!candidate.available || Boolean(candidate.available()));

/** The chosen tool, or the first while that one does not apply. */
export function activeTool() {
  return tools().find((each) => each.id === tool() && isAvailable(each)) ?? tools()[0] ?? NO_TOOL;
}

/** The kinds of handle that may be moved now. */
export const movable = () => (planar() ? allHandles().filter((kind) => allowed(kind.control)) : []);

export function selection() {
  const handle = chosen();
  return handle && movable().includes(handle.kind) && handle.index < handle.kind.list().length ? handle : null;
}

/** @param {Handle | null} handle */
export const select = (handle) => chosen.set(handle && grasp(handle));

/** @param {Handle} handle */
export const positionOf = ({ kind, index }) => kind.list()[index];

/**
 * Notes what is joined to a handle as it is taken, so that it picks up nothing that it passes over.
 * @param {Handle} handle
 * @returns {Handle}
 */
export function grasp({ kind, index }) {
  const all = kind.joins ? kind.list() : [];
  return { kind, index, joined: [...all.keys()].filter((i) => i !== index && sameJson(all[i], all[index])) };
}

/**
 * The first of a kind, other than `except`, on the grid's node `at`; or −1.
 * @param {Handles} kind
 * @param {number[]} at
 * @param {number} [except]
 */
function occupant(kind, [x, y], except) {
  const near = SAME_SPOT * (scene().snap ?? 0);
  return near ? kind.list().findIndex((at, i) => i !== except && Math.hypot(at[0] - x, at[1] - y) < near) : -1;
}

/**
 * Whether snapping to `at` would hide one handle under another.
 * @param {Handle} handle
 * @param {number[]} at
 */
export const wouldStack = ({ kind, index }, at) => !kind.joins && occupant(kind, at, index) >= 0;

/**
 * @param {number[]} pixel
 * @param {number} reach
 * @returns {Handle | null}
 */
export function handleAt(pixel, reach) {
  const handles = everyHandle();
  const pixels = movable().flatMap((kind) => kind.list().map(toPixel));
  return handles[nearest(pixels, pixel, reach)] ?? null;
}

/** @returns {Handle[]} */
export const everyHandle = () => movable().flatMap((kind) => kind.list().map((_, index) => ({ kind, index })));

/**
 * The patch that moves a handle, with whatever is still joined to it.
 * @param {Handle} handle
 * @param {number[]} at
 */
export function moved({ kind, index, joined = [] }, at) {
  const all = kind.list();
  if (!all[index] || sameJson(all[index], at)) return {};
  const stillJoined = joined.filter((i) => sameJson(all[i], all[index]));
  return kind.move(index, at, stillJoined);
}

/**
 * @param {Handle} handle
 * @param {number[]} at
 * @param {string} merge
 */
export function moveHandle(handle, at, merge) {
  if (!wouldStack(handle, at)) commit(moved(handle, at), { merge });
}

/** @param {Handle} handle */
export function removeHandle({ kind, index }) {
  batch(() => {
    select(null);
    hovered.set(undefined);
    if (kind.remove) commit(kind.remove(index));
  });
}

/**
 * A click, a tap or Enter. A tool that draws strokes takes two of them, one at each end.
 * @param {number[]} at
 * @param {Handle | null} handle what lies there
 * @param {{other: boolean}} options
 */
export function tap(at, handle, options) {
  const active = activeTool();
  if (stroke) return endStroke(at);
  if (handle && active.id === "eraser") return removeHandle(handle);
  if (handle && !active.drag) return select(handle);
  if (selection()) return leaveBox();
  if (!planar() || !allowed(active.control)) return;
  if (!active.tap) return void beginStroke(at);
  // Snapping can carry a click from an empty place to one that is taken.
  const taken = movable()
    .map((kind) => ({ kind, index: occupant(kind, at) }))
    .find(({ index }) => index >= 0);
  select(taken ?? null);
  if (!taken) active.tap(at, options);
}

/** Spends a click on closing the selection's box. One that has just refused what was typed stays, or the reason would go with it. */
export function leaveBox() {
  spendClick();
  if (!refusing()) select(null);
}

/**
 * @param {number[]} from
 * @returns {boolean} whether the active tool draws strokes
 */
export function beginStroke(from) {
  const active = activeTool();
  stroke ??= planar() && allowed(active.control) ? (active.drag?.(from) ?? null) : null;
  return stroke !== null;
}

/** @param {number[] | null} at */
export function movePointer(at) {
  pointer.set(at);
  if (at) stroke?.move(at);
}

/**
 * @param {number[] | null} at null abandons the stroke
 */
export function endStroke(at) {
  const ending = stroke;
  stroke = null;
  if (at) ending?.end(at);
  else ending?.cancel();
}
