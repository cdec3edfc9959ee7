import { button } from "./controls.js";
import { h, uniqueId } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @typedef {object} MenuItem
 * @property {import("./controls.js").Label} label
 * @property {() => void} run
 * @property {string} [icon]
 * @property {import("./controls.js").Label} [help] a line under the label
 * @property {() => boolean} [checked] makes it a check box
 * @property {() => boolean} [disabled]
 */

const GAP = 6;

/**
 * A button that opens a menu. It is hidden while it has no items.
 * @param {Parameters<typeof button>[0]} trigger
 * @param {() => MenuItem[]} items
 */
export function menu(trigger, items) {
  const id = uniqueId();
  const opener = button({ ...trigger, popovertarget: id, "aria-haspopup": "menu" });
  const list = h("div", { id, class: "menu", popover: "auto", role: "menu", "aria-label": trigger.label }, () =>
    items().map((item) => menuItem(item, () => list.hidePopover())),
  );
  const enabled = () => [...list.querySelectorAll("button")].filter((item) => !item.disabled);
  list.addEventListener("beforetoggle", () => place(list, opener));
  list.addEventListener("toggle", () => {
    if (list.matches(":popover-open")) enabled()[0]?.focus({ preventScroll: true });
  });
  list.addEventListener("keydown", (event) => {
    if (event.key === "Tab") return list.hidePopover();
    const all = enabled();
    const at = all.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    const next = { ArrowDown: (at + 1) % all.length, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    all.at(next)?.focus();
  });
  return h("div", { class: "menu-holder", hidden: () => items().length === 0 }, opener, list);
}

/**
 * @param {MenuItem} item
 * @param {() => void} close
 */
function menuItem({ label, run, icon: name, help, checked, disabled }, close) {
  const id = uniqueId();
  const onclick = () => {
    close();
    run();
  };
  return h(
    "button",
    {
      type: "button",
      role: checked ? "menuitemcheckbox" : "menuitem",
      "aria-checked": checked,
      "aria-labelledby": id,
      "aria-description": help,
      disabled,
      onclick,
    },
    icon(name ?? "M0 0"),
    h("span", {}, h("span", { id }, label), help && h("small", {}, help)),
    checked && icon("check"),
  );
}

/**
 * @param {HTMLElement} list
 * @param {HTMLElement} opener
 */
function place(list, opener) {
  const box = opener.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const up = box.top > clientHeight - box.bottom;
  list.style.setProperty("--right", `${clientWidth - box.right}px`);
  list.style.top = up ? "auto" : `${box.bottom + GAP}px`;
  list.style.bottom = up ? `${clientHeight - box.top + GAP}px` : "auto";
  list.style.maxHeight = `${(up ? box.top : clientHeight - box.bottom) - 2 * GAP}px`;
}
