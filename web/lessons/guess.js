// A line drawn by hand, with the band that it leaves, to hold against the best one.
import {
  addHandles,
  addOverlay,
  addTool,
  answerHidden,
  canvas,
  commit,
  dragging,
  lastResult,
  planar,
  problemWith,
  query,
  scene,
  toPixel,
} from "../shell/index.js";
import { byId, computed, formatSteady, h, svg, t, text, withItem } from "../ui/index.js";

/** @typedef {{wrong: number[], width: number, offset: number[], best: number, percent: number}} Attempt */
/** @typedef {{attempt?: Attempt}} Judgement */

const applies = computed(() => planar() && scene().machine === "line" && lastResult()?.pairs.length === 1);
const guess = computed(() => (applies() && scene().guess?.length === 2 ? scene().guess : undefined));

/**
 * What to tell of an attempt. It says nothing of the best line while the answer is hidden.
 * @param {Attempt} attempt
 */
export function describeAttempt({ wrong, width, best, percent }) {
  if (wrong.length > 0) return t("guess.wrong", { count: wrong.length });
  const numbers = { width: formatSteady(width), percent };
  return t(answerHidden() || !best ? "guess.width" : "guess.score", numbers);
}

export function offerGuess() {
  addTool({
    id: "guess",
    icon: "edit",
    label: text("guess.tool"),
    hint: text("guess.hint"),
    available: () => applies() && (answerHidden() || guess()),
    drag: stroke,
  });
  addHandles({
    list: () => guess() ?? [],
    label: (end) => t("guess.end", { number: end + 1 }),
    move: (end, at) => ({ guess: withItem(guess() ?? [], end, at) }),
    remove: () => ({ guess: undefined }),
  });
  const judged = problemWith("guess");
  const judgement = query("judgeGuess", () => (guess() ? { scene: judged() } : null));
  const attempt = () => /** @type {Judgement | null} */ (judgement.value())?.attempt;
  addOverlay(() => drawing(guess(), attempt()));
  const score = () => {
    const known = attempt();
    return known ? h("span", { class: "chip" }, describeAttempt(known)) : null;
  };
  const attributes = { id: "guess-score", class: "result", role: "status", "aria-busy": dragging };
  byId("stage-frame").append(h("p", { ...attributes, "data-stale": () => !judgement.current() }, score));
}

/** @param {number[]} from */
function stroke(from) {
  const before = scene().guess;
  /** @param {number[]} at */
  const move = (at) =>
    commit({ guess: at[0] === from[0] && at[1] === from[1] ? before : [from, at] }, { merge: "guess" });
  return { move, end: move, cancel: () => move(from) };
}

/**
 * @param {number[][] | undefined} ends
 * @param {Attempt | undefined} attempt
 */
function drawing(ends, attempt) {
  if (!ends) return null;
  const [dx, dy] = attempt?.offset ?? [0, 0];
  /** @param {number} side */
  const edge = (side) => across(ends.map(([x, y]) => toPixel([x + side * dx, y + side * dy])));
  const wrong = (attempt?.wrong ?? []).flatMap((row) => scene().data.points.slice(row, row + 1)).map(toPixel);
  return svg(
    "g",
    { id: "guess" },
    svg("polygon", { points: [...edge(1), ...edge(-1).reverse()].join(" ") }),
    svg("polyline", { points: edge(0).join(" ") }),
    wrong.map(([cx, cy]) => svg("circle", { cx, cy, r: 12 })),
  );
}

/**
 * Lengthens the segment between two pixels until it crosses the whole stage.
 * @param {number[][]} pixels
 */
function across([[x, y], [toX, toY]]) {
  const reach = (Math.hypot(x, y) + canvas().width + canvas().height) / (Math.hypot(toX - x, toY - y) || 1);
  return [-reach, reach].map((times) => [x + times * (toX - x), y + times * (toY - y)]);
}
