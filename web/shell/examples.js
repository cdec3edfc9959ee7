// The seeded presets: a gallery to choose from, and sliders for the chosen one.
import { button, disclosure, h, onCleanup, openDialog, signal, slider, t, text, when } from "../ui/index.js";
import { change } from "./change.js";
import { report } from "./errors.js";
import { allowed, control, isHidden, theme } from "./modes.js";
import { awaited } from "./pending.js";
import { pictureView } from "./picture.js";
import { hello, solver } from "./solver.js";
import { scene } from "./store.js";

/** @typedef {import("../solver/types.js").Preset} Preset */

const names = () => hello().presets.map((preset) => preset.name);
const THUMBNAIL = { width: 192, height: 128, zoom: 0.5 };
const FEWEST_POINTS = 4;

/** @type {((close: () => void) => import("../ui/dom.js").Child)[]} */
const extras = [];

/**
 * Adds to the foot of the gallery.
 * @param {(typeof extras)[number]} build
 */
export function addExamples(build) {
  extras.push(build);
}

export function openExamples() {
  openDialog({ title: text("examples.title"), size: "wide" }, (close) => [
    !allowed("points") && h("p", {}, text("examples.locked")),
    h(
      "fieldset",
      { class: "stack", role: "none", disabled: !allowed("points") },
      h(
        "div",
        { class: "cards" },
        names().map((name) => card(name, close)),
      ),
      extras.map((build) => build(close)),
    ),
  ]);
}

/**
 * @param {string} name
 * @param {() => void} close
 */
function card(name, close) {
  const onclick = () => {
    close();
    void change({ preset: { name } });
  };
  return h(
    "button",
    { type: "button", class: "card", "data-preset": name, onclick },
    pictureView(thumbnail(name)),
    h("strong", {}, text(`preset.${name}`)),
    h("small", {}, text(`preset.${name}.about`)),
  );
}

/** @param {string} name */
function thumbnail(name) {
  const picture = signal(/** @type {import("../solver/types.js").Picture | undefined} */ (undefined));
  const stop = new AbortController();
  onCleanup(() => stop.abort());
  const draw = async () => {
    const changed = await solver.call("change", { scene: hello().scene, change: { preset: { name } } }, stop);
    /** @type {Parameters<typeof solver.call<"solve">>[1]} */
    const args = {
      scene: { ...changed.scene, layers: ["field"] },
      canvas: { ...THUMBNAIL, theme: theme(), format: "svg" },
    };
    const drawn = (await solver.call("solve", args, stop)).picture;
    picture.set(drawn && { ...drawn, labels: [] });
  };
  draw().catch((error) => stop.signal.aborted || report(error));
  return picture;
}

/** Size and noise, while the points come from a preset. */
export function samplePanel() {
  const name = () => scene().preset?.name ?? "";
  const title = () => t("sample.title", { name: name() && t(`preset.${name()}`) });
  const panel = () => disclosure({ title, id: "sample" }, sampleControls);
  return h(
    "div",
    {},
    when(() => names().includes(name()) && !isHidden("examples") && allowed("points"), panel),
  );
}

function sampleControls() {
  const recipe = () => /** @type {Preset} */ (awaited("preset") ?? scene().preset ?? { name: "" });
  /** @param {Partial<Preset>} edit */
  const redraw = (edit) => change({ preset: { ...recipe(), ...edit } }, { merge: `sample-${Object.keys(edit)}` });
  const most = hello().limits.points;
  const controls = h(
    "div",
    { class: "stack" },
    h("p", { class: "muted small" }, text("sample.help")),
    slider({
      label: text("sample.size"),
      accepts: { min: FEWEST_POINTS, max: most, whole: true },
      min: FEWEST_POINTS,
      max: Math.min(5000, most),
      log: true,
      value: () => recipe().size ?? scene().data.labels.length,
      onInput: (size) => redraw({ size: Math.round(size) }),
    }),
    slider({
      label: text("sample.noise"),
      min: 0,
      max: 1,
      accepts: { min: 0, max: 1 },
      value: () => recipe().noise ?? 0,
      onInput: (noise) => redraw({ noise }),
    }),
    button({
      icon: "shuffle",
      label: text("sample.again"),
      onclick: () => redraw({ seed: ((recipe().seed ?? 0) + 1) >>> 0 }),
    }),
  );
  return control("examples", text("examples.title"), controls);
}
