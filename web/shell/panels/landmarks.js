// The set Z of the Banach machine.
import { button, choices, disclosure, h, t, text, when, withItem, withoutItem } from "../../ui/index.js";
import { change } from "../change.js";
import { control, isHidden, registerControl } from "../modes.js";
import { planar } from "../solution.js";
import { addHandles, addTool, tool } from "../stage/tools.js";
import { commit, scene } from "../store.js";
import { optionsOf } from "./options.js";

/** @type {import("../store.js").Scene["landmarks"][]} */
const SETS = ["points", "both", "placed", "space"];

const placed = () => scene().placed ?? [];
/** @param {string} set */
const usesPlaced = (set) => set === "placed" || set === "both";
const placing = () => scene().machine === "banach" && usesPlaced(scene().landmarks);

export function landmarksPanel() {
  const title = text("landmarks.title");
  registerControl("landmarks", title);
  addTool({
    id: "landmark",
    control: "landmarks",
    icon: "landmark",
    label: text("landmarks.tool"),
    hint: text("landmarks.hint"),
    available: placing,
    tap: (at) => commit({ placed: [...placed(), at] }),
  });
  addHandles({
    control: "landmarks",
    drawn: true,
    list: () => (placing() ? placed() : []),
    label: (i) => t("landmarks.name", { number: i + 1 }),
    move: (i, at) => ({ placed: withItem(placed(), i, at) }),
    remove: (i) => ({ placed: withoutItem(placed(), i) }),
  });
  const hidden = () => scene().machine !== "banach" || isHidden("landmarks");
  return disclosure({ title, id: "landmarks", hidden, open: scene().landmarks !== "points" }, () =>
    control("landmarks", title, body()),
  );
}

function body() {
  const sets = choices({
    label: text("landmarks.title"),
    options: optionsOf("landmarks", SETS),
    value: () => scene().landmarks,
    onChange: async (landmarks) => {
      if ((await change({ landmarks })) && usesPlaced(landmarks) && planar()) tool.set("landmark");
    },
  });
  const clear = () =>
    button({
      icon: "trash",
      label: () => t("landmarks.clear", { count: placed().length }),
      onclick: () => commit({ placed: undefined }),
    });
  return h(
    "div",
    { class: "stack" },
    h("p", { class: "sentence" }, text("landmarks.help")),
    sets,
    h("p", { class: "sentence" }, () => t(`landmarks.${scene().landmarks}.help`)),
    h("p", { class: "sentence", hidden: () => !["auto", "c"].includes(scene().margin.kind) }, text("landmarks.moving")),
    when(() => placing() && placed().length > 0, clear),
  );
}
