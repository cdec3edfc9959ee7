// Adding, moving, relabelling and removing the labelled points.
import { announce, batch, computed, formatNumber, notify, signal, t, text, withItem } from "../../ui/index.js";
import { change } from "../change.js";
import { allowed } from "../modes.js";
import { hello } from "../solver.js";
import { commit, scene } from "../store.js";
import { addHandles, addTool, select, tool } from "./tools.js";
import { roundStep, roundTo } from "./viewport.js";

/** @typedef {import("../../solver/types.js").Data} Data */

export const STAGE_CLASSES = 4;
const SPACING_PIXELS = 48;

const chosenClass = signal(0);
const data = computed(() => scene().data);

/** The class of the next point. */
export const currentClass = () => (chosenClass() < data().classes.length ? chosenClass() : 0);

/** @param {number} index */
export function chooseClass(index) {
  batch(() => {
    chosenClass.set(index);
    tool.set("point");
  });
}

/** @param {number} row */
export function pointName(row) {
  const { names, strings, classes, labels } = data();
  // A picture that is on its way out may still name a row that has gone.
  if (row >= labels.length) return "";
  return t("point.name", { name: names?.[row] || strings?.[row] || row + 1, class: classes[labels[row]] });
}

/** @param {number[]} at */
export const positionName = (at) => `(${at.map((value) => formatNumber(value, 6)).join(", ")})`;

/** @type {import("./tools.js").Handles} */
export const pointHandles = {
  control: "points",
  drawn: true,
  list: () => data().points,
  label: pointName,
  move: (row, at) => ({ data: { ...data(), points: withItem(data().points, row, at) } }),
  remove: (row) => ({ data: keeping((_, i) => i !== row), originRow: undefined }),
};

export function addPointTools() {
  addHandles(pointHandles);
  addTool({
    id: "point",
    control: "points",
    label: text("tool.point"),
    icon: "plus",
    hint: text("hint.point"),
    tap: (at, { other }) => addPoint(at, (currentClass() + (other ? 1 : 0)) % data().classes.length),
  });
  addTool({ id: "eraser", control: "points", label: text("tool.eraser"), icon: "eraser", hint: text("hint.eraser") });
}

/**
 * The data with the label and the name of one more row, or null, and a notice, if the page takes no more.
 * @param {number} label
 * @returns {Data | null}
 */
export function withRow(label) {
  const { labels, names } = data();
  const most = hello().limits.points;
  if (labels.length < most)
    return { ...data(), labels: [...labels, label], names: names?.length ? [...names, ""] : undefined };
  notify(() => t("point.tooMany", { count: most }), { key: "limit" });
  return null;
}

/**
 * @param {number[]} at
 * @param {number} label
 */
function addPoint(at, label) {
  const { points } = data();
  const more = withRow(label);
  if (!more || !commit({ data: { ...more, points: [...points, at] } })) return;
  announce(t("point.added", { name: pointName(points.length), at: positionName(at) }));
}

/**
 * The first place at or to the right of `at` where a new point would hide none.
 * @param {number[]} at
 */
export function freeSpotBeside([x, y]) {
  const step = scene().snap ?? roundStep(SPACING_PIXELS);
  const inLine = data().points.filter((point) => Math.abs(point[1] - y) < step / 2);
  const taken = new Set(inLine.map((point) => Math.round((point[0] - x) / step)));
  let steps = 0;
  while (taken.has(steps)) steps++;
  return [steps ? roundTo(x + steps * step, step) : x, y];
}

/**
 * @param {number} row
 * @param {number} label
 */
export function relabel(row, label) {
  if (data().labels[row] !== label) commit({ data: { ...data(), labels: withItem(data().labels, row, label) } });
}

export function addClass() {
  const { classes } = data();
  const name = [..."ABCDE"]
    .slice(classes.length)
    .concat("A", "B", "C")
    .find((letter) => !classes.includes(letter));
  commit({ data: { ...data(), classes: [...classes, name ?? ""] } });
  chooseClass(classes.length);
}

/** Empties the stage. What remains is a plane, whatever kind of data was there. */
export function clearPoints() {
  select(null);
  chooseClass(0);
  const blank = { points: [], labels: [], classes: hello().scene.data.classes };
  const { strings, matrix, points } = data();
  const wasPlane = !strings && !matrix && (points[0]?.length ?? 2) === 2;
  if (!wasPlane) return void change({ data: blank });
  commit({
    data: blank,
    preset: undefined,
    origin: undefined,
    originRow: undefined,
    pair: undefined,
    ...(allowed("landmarks") && { placed: undefined, landmarks: "points" }),
  });
}

/**
 * @param {(value: unknown, row: number) => boolean} keep
 * @returns {Data}
 */
function keeping(keep) {
  const { points, labels, names } = data();
  return { ...data(), points: points.filter(keep), labels: labels.filter(keep), names: names?.filter(keep) };
}
