// Off the plane a picture holds one pair of classes. These say which, and choose another.
import { classIcon, computed, h, sameJson, text, when } from "../ui/index.js";
import { answer } from "./solution.js";
import { commit, scene } from "./store.js";

/** @param {number} index */
const className = (index) => answer()?.request.scene.data.classes[index];
const pairNames = computed(
  () => (answer()?.solution.pairs ?? []).map((pair) => pair.classes.map(className).join(" – ")),
  sameJson,
);

/** The pair that views of one pair show, or "" if there is no other. */
export const shownPairName = () =>
  pairNames().length > 1 ? (pairNames()[scene().pair ?? 0] ?? pairNames().at(-1) ?? "") : "";

/**
 * A list of the pairs, when there are several.
 * @param {import("../ui/dom.js").Child} label
 */
export function pairChoice(label) {
  return when(
    () => pairNames().length > 1 && pairNames(),
    () => {
      const list = h(
        "select",
        {
          value: () => String(Math.min(scene().pair ?? 0, pairNames().length - 1)),
          onchange: () => commit({ pair: list.selectedIndex || undefined, step: undefined }, { history: false }),
        },
        pairNames().map((name, value) => h("option", { value }, name)),
      );
      return h("label", { class: "pair-choice" }, h("span", { class: "muted" }, label), list);
    },
  );
}

/** The classes on a stage that shows an embedding, with the shapes that Go gave them. */
export function pairLegend() {
  const keys = computed(
    () => (answer()?.solution.picture?.keys ?? []).map((key) => ({ shape: key.shape, name: className(key.class) })),
    sameJson,
  );
  return [
    pairChoice(text("stage.pair")),
    h("ul", { class: "legend" }, () => keys().map(({ shape, name }) => h("li", {}, classIcon(shape), name))),
  ];
}
