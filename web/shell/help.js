import { h, openDialog, text } from "../ui/index.js";

const NOTICES = new URL("../../build/notices.txt", import.meta.url).href;
const GESTURES = ["add", "move", "select", "erase", "pan", "zoom"];
const KEYS = [
  ["← ↑ → ↓", "arrows"],
  ["Enter", "enter"],
  ["N / P", "next"],
  ["1 – 4", "class"],
  ["Delete", "delete"],
  ["E", "eraser"],
  ["+ / − / 0", "zoom"],
  ["Esc", "escape"],
  ["Ctrl+Z / Ctrl+Y", "undo"],
];

export function openHelp() {
  openDialog({ title: text("help.title") }, () => [
    h("p", {}, text("help.idea")),
    h("h3", {}, text("help.pointer")),
    h(
      "dl",
      { class: "facts prose" },
      GESTURES.map((name) => [h("dt", {}, text(`help.${name}`)), h("dd", {}, text(`help.${name}.how`))]),
    ),
    h("h3", {}, text("help.keyboard")),
    h(
      "dl",
      { class: "facts prose", tabindex: 0 },
      KEYS.map(([keys, name]) => [h("dt", {}, h("kbd", {}, keys)), h("dd", {}, text(`keys.${name}`))]),
    ),
    h("p", { class: "small" }, h("a", { class: "muted", href: NOTICES, target: "_blank" }, text("help.notices"))),
  ]);
}
