import { button, h, language, setLanguage, text, when } from "../ui/index.js";
import { report } from "./errors.js";
import { openExamples } from "./examples.js";
import { openHelp } from "./help.js";
import { control, embedded, presenting, theme, toggleTheme } from "./modes.js";
import { copyLink, linkTo } from "./share.js";
import { addMenuItem, mount, slotMenu } from "./slots.js";
import { commit, scene } from "./store.js";

/** @param {boolean} on */
const present = (on) => commit({ present: on || undefined }, { history: false });

export function mountHeader() {
  const [examples, data, share] = [text("examples.title"), text("menu.data"), text("menu.share")];
  const open = button({ kind: "compact", icon: "examples", label: examples, onclick: openExamples });
  const copy = button({ kind: "compact", icon: "link", label: text("link.copy"), id: "copy-link", onclick: copyLink });
  const leave = () =>
    button({ kind: "compact", icon: "close", label: text("menu.leavePresentation"), onclick: () => present(false) });
  mount("header", control("examples", examples, open), 10);
  mount("header", control("data", data, slotMenu("data", { kind: "compact", icon: "table", label: data })), 30);
  mount("header", control("share", share, copy), 60);
  mount("header", control("share", share, slotMenu("share", { kind: "compact", icon: "share", label: share })), 70);
  mount("header", h("div", {}, when(presenting, leave)), 80);
  mount("header", slotMenu("more", { kind: "icon", icon: "more", label: text("menu.more") }), 90);
  fillMoreMenu();
  addEventListener("keydown", (event) => {
    const taken = event.defaultPrevented || document.querySelector("dialog[open]");
    if (event.key === "Escape" && !taken) present(false);
  });
}

function fillMoreMenu() {
  addMenuItem("more", {
    order: 10,
    icon: "globe",
    label: text("menu.otherLanguage"),
    run: () => setLanguage(language() === "en" ? "zh" : "en").catch(report),
  });
  addMenuItem("more", {
    order: 20,
    icon: "moon",
    label: text("menu.dark"),
    checked: () => theme() === "dark",
    run: toggleTheme,
  });
  addMenuItem("more", {
    order: 30,
    icon: "present",
    label: text("menu.present"),
    checked: presenting,
    run: () => present(!presenting()),
  });
  addMenuItem("more", {
    order: 80,
    icon: "fit",
    label: text("menu.newTab"),
    visible: () => embedded,
    run: () => linkTo(scene()).then((link) => window.open(link ?? location.href, "_blank", "noopener"), report),
  });
  const help = { order: 90, icon: "help", label: text("help.title"), run: openHelp };
  addMenuItem("more", help);
  addMenuItem("stage", help);
}
