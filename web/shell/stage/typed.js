// Coordinates that are typed, which unlike those of a click may lie off the stage.
import { allowed } from "../modes.js";
import { planar } from "../solution.js";
import { hello } from "../solver.js";
import { commit, scene } from "../store.js";
import { clampToStage, roundStep, roundTo, scale, size, toPixel, viewAround } from "./viewport.js";

/** A mark nearer to the stage's edge than this many pixels is cut off. */
const EDGE = 8;

/**
 * The values that a coordinate may take: any that a scene can hold, or those on the stage if the view is locked.
 * @param {number} axis
 * @returns {import("../../ui/box.js").Range}
 */
export function coordinateRange(axis) {
  const { coordinate } = hello().limits;
  if (allowed("navigate") || !planar()) return { min: -coordinate, max: coordinate };
  const { view } = scene();
  const [middle, pixels] = axis === 0 ? [view.x, size().width] : [view.y, size().height];
  const [min, max] = [-1, 1].map((side) => roundTo(middle + (side * (pixels / 2 - EDGE)) / scale(), roundStep(EDGE)));
  return { min, max };
}

/**
 * Commits a patch that puts something at `at`. If that is off the stage, the view follows in the same undo step.
 * @param {import("../store.js").Patch} patch
 * @param {number[]} at
 */
export function commitInView(patch, at) {
  const pixel = toPixel(at);
  const hidden = planar() && allowed("navigate") && String(clampToStage(pixel, EDGE)) !== String(pixel);
  commit(hidden ? { ...patch, view: viewAround([at, ...(patch.data ?? scene().data).points]) } : patch);
}
