import { allowed, change, commit, explain, pictureView, query, scene, theme, tool, undo } from "../shell/index.js";
import { h, notify, openDialog, say, signal, t, text, toggle, when } from "../ui/index.js";
import { isNamed, onPlane, revealStage } from "./state.js";

/** @import {Exhibit} from "./types.js" */

const keepPoints = signal(false);
/** The points of the last exhibit, which are nobody's work. @type {unknown} */
let exhibited;

export function openGallery() {
  openDialog({ title: text("metrics.gallery"), size: "wide" }, (close) => {
    const listing = query("gallery", () => ({ canvas: { width: 280, height: 200, theme: theme(), format: "svg" } }));
    const exhibits = () => /** @type {Exhibit[] | null} */ (listing.value());
    const mustKeep = !onPlane() || !allowed("points");
    /** @param {Exhibit} exhibit */
    const choose = (exhibit) => {
      close();
      if (mustKeep || keepPoints()) applyToPoints(exhibit);
      else show(exhibit);
      revealStage();
    };
    const waiting = () =>
      h("p", { class: "muted", role: "status" }, listing.error() ? explain(listing.error()) : t("metrics.loading"));
    const cards = (/** @type {Exhibit[]} */ all) =>
      h(
        "div",
        { class: "cards metrics-cards" },
        all.filter((exhibit) => onPlane() || exhibit.anyColumns).map((exhibit) => card(exhibit, choose)),
      );
    return [
      h("p", { class: "muted" }, text("metrics.gallery.help")),
      !mustKeep && toggle({ label: text("metrics.keep"), checked: keepPoints, onChange: keepPoints.set }),
      when(() => !exhibits(), waiting),
      when(exhibits, cards),
    ];
  });
}

/**
 * @param {Exhibit} exhibit
 * @param {(exhibit: Exhibit) => void} choose
 */
function card(exhibit, choose) {
  const { name, title, picture } = exhibit;
  return h(
    "button",
    { type: "button", class: "card", "aria-current": isNamed(name), onclick: () => choose(exhibit) },
    pictureView(() => picture),
    h("b", {}, () => (name === "kernel" ? t("metrics.own_kernel") : say(title))),
    h("small", { class: "muted" }, text(`metrics.about.${name}`)),
  );
}

/** @param {Exhibit} exhibit */
function show({ scene: { data, preset, metric, machine, margin, view, snap, landmarks } }) {
  const before = scene();
  const fitting = {
    ...(allowed("machine") && { machine }),
    ...(allowed("machine") && allowed("margin") && { margin }),
  };
  const leftovers = { placed: undefined, origin: undefined, originRow: undefined, pair: undefined, guess: undefined };
  commit({ data, preset, metric, view, snap, landmarks, ...fitting, ...leftovers });
  tool.set("point");
  if (!before.preset && before.data !== exhibited && before.data.labels.length > 0)
    notify(text("metrics.replaced"), { key: "change", action: { label: text("metrics.undo"), run: undo } });
  exhibited = data;
}

/** @param {Exhibit} exhibit */
function applyToPoints({ scene: { metric, snap } }) {
  // The exhibit's walls would cut through someone else's points.
  change({ metric: { ...metric, walls: undefined } }, { patch: snap ? { snap: scene().snap ?? snap } : {} });
  if (metric.walls) tool.set("wall");
}
