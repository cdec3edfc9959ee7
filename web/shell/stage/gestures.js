// Mouse, pen and touch on the stage.
import { batch } from "../../ui/index.js";
import { allowed, embedded } from "../modes.js";
import { rowAt } from "../picture.js";
import { held, lastResult, planar } from "../solution.js";
import { hello } from "../solver.js";
import { pointHandles } from "./points.js";
import {
  activeTool,
  beginStroke,
  cursor,
  dragging,
  endStroke,
  handleAt,
  hovered,
  moveHandle,
  movePointer,
  positionOf,
  tap,
} from "./tools.js";
import { canvas, clampToStage, moveView, positionAt, toPixel } from "./viewport.js";

/** @typedef {{move: (pixel: number[]) => void, end?: (pixel: number[] | null) => void}} Drag */
/** @typedef {{start: number[], handle: import("./tools.js").Handle | null, slop: number, pans: boolean, drag?: Drag}} Press */

const FINGER_REACH = 20;
/** How far a press may wander and still be a click. */
const SLOP = { finger: 8, mouse: 4, mouseOnHandle: 1.5 };
const WHEEL_LINE = 16;

const canNavigate = () => planar() && allowed("navigate");

/** @param {boolean} finger */
export const reach = (finger) => (finger ? FINGER_REACH : hello().markRadius * (canvas().zoom ?? 1) + 3);

/** @param {HTMLElement} stage */
export function listenToPointers(stage) {
  /** @type {Map<number, number[]>} */
  const down = new Map();
  /** The press of a lone pointer. A second pointer ends it, so a pinch can never become a tap. @type {Press | null} */
  let press = null;

  /** @param {MouseEvent} event */
  const pixelOf = (event) => {
    const box = stage.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };

  /** @param {number[] | null} pixel */
  const release = (pixel) => {
    press?.drag?.end?.(pixel);
    press = null;
  };

  stage.addEventListener("pointerdown", (event) => {
    if (event.button > 1 || (event.ctrlKey && event.pointerType === "mouse")) return;
    const start = pixelOf(event);
    down.set(event.pointerId, start);
    stage.setPointerCapture(event.pointerId);
    cursor.set(null);
    if (down.size > 1) return release(null);
    const finger = event.pointerType === "touch";
    const pans = event.button === 1;
    const handle = pans ? null : handleAt(start, reach(finger));
    press = { start, handle, pans, slop: finger ? SLOP.finger : handle ? SLOP.mouseOnHandle : SLOP.mouse };
    if (finger) hover(stage, start, true);
  });

  stage.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(event);
    const before = down.get(event.pointerId);
    if (!before) return hover(stage, pixel, false);
    down.set(event.pointerId, pixel);
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    batch(() => {
      if (other) return pinch(other, before, pixel);
      if (!press || (!press.drag && distance(press.start, pixel) < press.slop)) return;
      press.drag ??= beginDrag(press);
      dragging.set(true);
      press.drag.move(pixel);
    });
  });

  /** @param {PointerEvent} event */
  const lift = (event) => {
    if (!down.delete(event.pointerId)) return;
    const finished = event.type === "pointerup";
    batch(() => {
      if (finished && press && !press.drag && !press.pans)
        tap(positionAt(press.start), press.handle, { other: event.shiftKey });
      release(finished ? pixelOf(event) : null);
      if (down.size === 0) dragging.set(false);
    });
  };
  stage.addEventListener("pointerup", lift);
  stage.addEventListener("pointercancel", lift);

  stage.addEventListener("pointerleave", (event) => {
    // A finger cannot hover, so what it last touched stays shown.
    if (event.pointerType === "touch") return;
    hovered.set(undefined);
    movePointer(cursor());
  });

  // A swipe scrolls the page, unless it holds a handle, draws or pinches.
  /** @param {TouchEvent} event */
  const claimTouch = (event) => {
    if (event.cancelable && (down.size > 1 || press?.handle || (press && activeTool().drag))) event.preventDefault();
  };
  stage.addEventListener("touchstart", claimTouch, { passive: false });
  stage.addEventListener("touchmove", claimTouch, { passive: false });

  stage.addEventListener(
    "wheel",
    (event) => {
      const pageScrolls = embedded || document.documentElement.scrollHeight > innerHeight + 1;
      const pinching = event.ctrlKey || event.metaKey;
      if (!canNavigate() || (pageScrolls && !pinching)) return;
      event.preventDefault();
      const amount =
        event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE) * (pinching ? 5 : 1);
      moveView(pixelOf(event), pixelOf(event), 2 ** (-Math.max(-120, Math.min(120, amount)) / 400));
    },
    { passive: false },
  );
}

/**
 * @param {HTMLElement} stage
 * @param {number[]} pixel
 * @param {boolean} finger
 */
function hover(stage, pixel, finger) {
  if (!planar()) return hovered.set(rowAt(lastResult()?.picture, pixel));
  const handle = handleAt(pixel, reach(finger));
  stage.toggleAttribute("data-over-handle", handle !== null);
  batch(() => {
    hovered.set(handle?.kind === pointHandles ? handle.index : undefined);
    movePointer(positionAt(pixel));
  });
}

/**
 * @param {Press} press
 * @returns {Drag}
 */
function beginDrag({ start, handle, pans }) {
  if (handle && positionOf(handle)) return dragHandle(handle, start);
  if (!pans && beginStroke(positionAt(start))) {
    return { move: (pixel) => movePointer(positionAt(pixel)), end: (pixel) => endStroke(pixel && positionAt(pixel)) };
  }
  let last = start;
  return {
    move: (pixel) => {
      if (canNavigate()) moveView(last, pixel);
      last = pixel;
    },
  };
}

/**
 * @param {import("./tools.js").Handle} handle
 * @param {number[]} start
 * @returns {Drag}
 */
function dragHandle(handle, start) {
  const [x, y] = toPixel(positionOf(handle));
  if (handle.kind === pointHandles) held.set(handle.index);
  return {
    move: (pixel) => {
      const at = positionAt(clampToStage([x + pixel[0] - start[0], y + pixel[1] - start[1]]));
      moveHandle(handle, at, "drag");
      movePointer(at);
    },
    end: () => held.set(undefined),
  };
}

/**
 * One of two fingers has moved.
 * @param {number[]} still
 * @param {number[]} from
 * @param {number[]} to
 */
function pinch(still, from, to) {
  if (!canNavigate() || distance(still, from) < 1 || distance(still, to) < 1) return;
  /** @param {number[]} pixel */
  const midpoint = (pixel) => pixel.map((value, axis) => (value + still[axis]) / 2);
  dragging.set(true);
  moveView(midpoint(from), midpoint(to), distance(still, to) / distance(still, from));
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
