// The exact coordinates and class of what is selected, and the name of what is under the pointer.
import {
  button,
  byId,
  choices,
  classIcon,
  effect,
  field,
  formatNumber,
  h,
  numberInput,
  signal,
  t,
  text,
  untracked,
  when,
  withItem,
} from "../../ui/index.js";
import { answerHidden } from "../modes.js";
import { planar } from "../solution.js";
import { query } from "../solver.js";
import { problem, scene } from "../store.js";
import { pixelOfRow } from "./overlay.js";
import { pointHandles, pointName, relabel } from "./points.js";
import { dragging, hovered, moved, pointer, positionOf, removeHandle, select, selection } from "./tools.js";
import { commitInView, coordinateRange } from "./typed.js";
import { size, toPixel } from "./viewport.js";

/** How many pixels of the stage the box covers, from the top or the bottom. */
const BOX_DEPTH = 72;

/** Whether the value of f follows the pointer. */
export const showValue = signal(false);

export function inspector() {
  // A row's number means another point once rows have come or gone.
  let count = 0;
  effect(() => {
    if (count !== scene().data.labels.length) select(null);
    count = scene().data.labels.length;
  });
  return when(selection, (handle) => {
    const position = () => positionOf(handle) ?? [0, 0];
    /** @param {() => void} act */
    const leaving = (act) => () => {
      byId("stage").focus({ preventScroll: true });
      act();
    };
    const coordinates = (scene().data.columns ?? ["x", "y"]).map((name, axis) =>
      field(
        name,
        numberInput({
          value: () => position()[axis],
          accepts: () => coordinateRange(axis),
          onChange: (value) => {
            const at = withItem(position(), axis, value);
            commitInView(moved(handle, at), at);
          },
        }),
      ),
    );
    // The box starts on the far side from the point, and changes sides only so as not to cover it.
    let above = untracked(() => toPixel(position())[1] > size().height / 2);
    const side = () => {
      const [y, { height }] = [toPixel(position())[1], size()];
      if ((above ? y : height - y) < Math.min(BOX_DEPTH, height / 2) && !dragging()) above = !above;
      return above ? "above" : "below";
    };
    return h(
      "div",
      {
        id: "inspector",
        onkeydown: (/** @type {KeyboardEvent} */ event) => {
          if (event.key !== "Escape") return;
          event.preventDefault();
          leaving(() => select(null))();
        },
        class: side,
        role: "group",
        "aria-label": () => handle.kind.label(handle.index),
      },
      handle.kind === pointHandles && classChoice(handle.index),
      coordinates,
      handle.kind.remove &&
        button({
          kind: "icon",
          icon: "trash",
          label: text("point.delete"),
          onclick: leaving(() => removeHandle(handle)),
        }),
      button({ kind: "icon", icon: "close", label: text("ui.close"), onclick: leaving(() => select(null)) }),
    );
  });
}

/** @param {number} row */
function classChoice(row) {
  return choices({
    label: text("point.class"),
    options: scene().data.classes.map((name, index) => ({
      value: String(index),
      picture: classIcon(index),
      label: h("span", { class: "visually-hidden" }, name),
    })),
    value: () => String(scene().data.labels[row]),
    onChange: (label) => relabel(row, Number(label)),
  });
}

export function tooltip() {
  const value = query("value", () => {
    const at = showValue() && planar() && !answerHidden() && !dragging() ? pointer() : null;
    return at && { scene: problem(), at };
  });
  const named = () => !planar() || scene().data.names?.[hovered() ?? -1];
  const content = () => {
    const [row, at, f] = [hovered(), pointer(), value.value()];
    const pixel = named() && !dragging() && pixelOfRow(row);
    if (pixel) return { pixel, words: pointName(row ?? 0) };
    if (!at || !f?.values.some((each) => each !== null)) return null;
    return {
      pixel: toPixel(at),
      words: t("details.value", { value: f.values.map((each) => formatNumber(each)).join(", ") }),
    };
  };
  const tip = h(
    "div",
    { id: "tooltip", hidden: () => !content(), "data-current": value.current, "aria-hidden": "true" },
    () => content()?.words ?? "",
  );
  effect(() => {
    const [x, y] = content()?.pixel ?? [0, 0];
    tip.style.translate = `calc(${x}px - ${(100 * x) / size().width}%) calc(${y}px ${y < 48 ? "+ 1.2rem" : "- 100% - 1rem"})`;
  });
  return tip;
}
