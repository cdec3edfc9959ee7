import { button, byId, classIcon, computed, fill, h, sameJson, t, text, when } from "../../ui/index.js";

import { control, isHidden, isLocked } from "../modes.js";
import { pairLegend } from "../pairs.js";
import { addMenuItem, slotMenu } from "../slots.js";
import { planar } from "../solution.js";
import { canRedo, canUndo, commit, redo, scene, undo } from "../store.js";
import { fitView, ZOOM_STEP } from "./keyboard.js";
import { addClass, addPointTools, chooseClass, clearPoints, currentClass, STAGE_CLASSES } from "./points.js";
import { activeTool, isAvailable, tool, tools } from "./tools.js";
import { roundStep, zoomBy } from "./viewport.js";

const SNAP_PIXELS = 48;
const classes = computed(() => scene().data.classes, sameJson);

export function mountToolbar() {
  addPointTools();
  const history = h(
    "div",
    { class: "cluster" },
    // Disabling a focused button would drop the focus.
    button({ kind: "icon", icon: "undo", label: text("tool.undo"), "aria-disabled": () => !canUndo(), onclick: undo }),
    button({ kind: "icon", icon: "redo", label: text("tool.redo"), "aria-disabled": () => !canRedo(), onclick: redo }),
  );
  const navigation = [
    { icon: "minus", label: text("tool.zoomOut"), run: () => zoomBy(1 / ZOOM_STEP) },
    { icon: "plus", label: text("tool.zoomIn"), run: () => zoomBy(ZOOM_STEP) },
    { icon: "fit", label: text("tool.fit"), run: fitView },
  ];
  const zoom = h(
    "div",
    { class: "cluster roomy", hidden: () => !planar() },
    navigation.map(({ icon, label, run }) => button({ kind: "icon", icon, label, onclick: run })),
  );
  const clear = button({ kind: "icon", icon: "trash", label: text("tool.clear"), onclick: clearPoints });
  fill(
    byId("toolbar"),
    { role: "group", "aria-label": text("tool.title") },
    h(
      "div",
      { class: "cluster tools" },
      control("points", text("tool.points"), h("div", { class: "cluster" }, when(planar, classButtons))),
      () => tools().slice(1).map(toolButton),
      when(() => !planar(), pairLegend),
    ),
    control("history", text("tool.history"), history),
    control("navigate", text("tool.navigate"), zoom),
    control("points", text("tool.points"), h("div", { class: "cluster roomy" }, clear)),
    slotMenu("stage", { kind: "icon", icon: "settings", label: text("tool.more") }),
  );
  for (const item of navigation) addMenuItem("stage", { ...item, order: 30, control: "navigate", visible: planar });
  fillStageMenu();
}

function classButtons() {
  return () =>
    classes().map((name, index) =>
      h(
        "button",
        {
          type: "button",
          class: "button compact",
          title: () => t("tool.class.help", { name }),
          "aria-label": () => t("tool.class", { name }),
          "aria-pressed": () => activeTool().id === "point" && currentClass() === index,
          onclick: () => chooseClass(index),
        },
        classIcon(index),
        h("span", { class: "label" }, name),
      ),
    );
}

/** @param {import("./tools.js").Tool} each */
function toolButton(each) {
  return button({
    kind: "compact",
    icon: each.icon,
    label: each.label,
    help: each.hint,
    "data-tool": each.id,
    hidden: () => !isAvailable(each) || isHidden(each.control),
    disabled: () => isLocked(each.control),
    "aria-pressed": () => activeTool() === each,
    onclick: () => tool.set(activeTool() === each ? "point" : each.id),
  });
}

function fillStageMenu() {
  addMenuItem("stage", {
    order: 10,
    control: "points",
    icon: "grid",
    label: text("tool.snap"),
    help: text("tool.snap.help"),
    visible: planar,
    checked: () => Boolean(scene().snap),
    run: () => commit({ snap: scene().snap ? undefined : roundStep(SNAP_PIXELS) }),
  });
  addMenuItem("stage", {
    order: 20,
    control: "points",
    icon: "plus",
    label: text("tool.addClass"),
    help: text("tool.addClass.help"),
    visible: () => planar() && classes().length < STAGE_CLASSES,
    run: addClass,
  });
  addMenuItem("stage", { order: 80, control: "points", icon: "trash", label: text("tool.clear"), run: clearPoints });
}
