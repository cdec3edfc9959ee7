// What the views share.
import { canvas, commit, explain, lastResult, scene } from "../shell/index.js";
import { answer } from "../shell/solution.js";
import { computed, field, h, onCleanup, sameJson, signal, text, when } from "../ui/index.js";

/**
 * An empty element, and a canvas for pictures as wide as it is.
 * @param {number} proportion height over width
 */
export function ruler(proportion) {
  const width = signal(0);
  const element = h("div", { class: "ruler" });
  const observer = new ResizeObserver(() => width.set(element.clientWidth));
  observer.observe(element);
  onCleanup(() => observer.disconnect());
  /** @type {() => import("../solver/types.js").Canvas | null} */
  const sized = computed(
    () =>
      width() > 0 ? { ...canvas(), width: width(), height: Math.round(width() * proportion), format: "svg" } : null,
    sameJson,
  );
  return { element, canvas: sized };
}

/** Chooses the pair of classes that a view shows, when there are several. */
export function pairChoice() {
  const names = computed(
    () =>
      (lastResult()?.pairs ?? []).map((pair) =>
        pair.classes.map((index) => answer()?.request.scene.data.classes[index]).join(" – "),
      ),
    sameJson,
  );
  return when(
    () => names().length > 1 && names(),
    () => {
      const list = h(
        "select",
        {
          value: () => String(scene().pair ?? 0),
          onchange: () => commit({ pair: list.selectedIndex || undefined, step: undefined }, { history: false }),
        },
        names().map((name, value) => h("option", { value }, name)),
      );
      return field(text("views.pair"), list);
    },
  );
}

/** @param {{error: () => unknown}} asked */
export function errorOf(asked) {
  return h("p", { class: "error-text", role: "alert", hidden: () => !asked.error() }, () =>
    asked.error() ? explain(asked.error()) : "",
  );
}
