import { disclosure, fill, h, text, toggle } from "../../ui/index.js";
import { control, isHidden, registerControl } from "../modes.js";
import { planar } from "../solution.js";
import { commit, scene } from "../store.js";

/** @typedef {Exclude<import("../../solver/types.js").Layer, "probe" | "verdicts">} Layer */

const fitted = () => scene().machine !== "nearest";

/** When each layer has something to show. @type {Record<Layer, () => boolean>} */
const LAYERS = {
  test: () => Boolean(scene().preset),
  field: planar,
  margins: () => true,
  support: fitted,
  errors: () => true,
  hulls: () => scene().machine === "line",
  ball: () => scene().machine === "line" && planar(),
  alpha: fitted,
  beta: () => scene().machine === "banach",
  grid: planar,
};
const NAMES = /** @type {Layer[]} */ (Object.keys(LAYERS));

export function layersPanel() {
  const title = text("layers.title");
  registerControl("layers", title);
  return disclosure({ title, id: "layers", hidden: () => isHidden("layers") }, () =>
    control("layers", title, h("div", {}, NAMES.map(layerToggle))),
  );
}

/** @param {Layer} name */
function layerToggle(name) {
  const box = toggle({
    label: text(`layer.${name}`),
    help: text(`layer.${name}.help`),
    checked: () => scene().layers.includes(name),
    onChange: (on) =>
      commit({ layers: on ? [...scene().layers, name] : scene().layers.filter((each) => each !== name) }),
  });
  return fill(box, { hidden: () => !LAYERS[name]() });
}
