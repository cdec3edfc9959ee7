import { byId, computed, fill, say } from "../../ui/index.js";
import { samplePanel } from "../examples.js";
import { mount, slots } from "../slots.js";
import { result } from "../solution.js";
import { query } from "../solver.js";
import { dragging } from "../stage/tools.js";
import { problem } from "../store.js";
import { viewButtons } from "../views.js";
import { detailsPanel } from "./details.js";
import { landmarksPanel } from "./landmarks.js";
import { layersPanel } from "./layers.js";
import { machineSection, marginSection } from "./machine.js";
import { metricSection } from "./metric.js";

/** @typedef {(group: keyof import("../../solver/types.js").Choices, name: string) => () => string | undefined} Warnings */

export function mountSidebar() {
  // The boundary comes first; what cannot work is found out once the scene has come to rest.
  /** @type {{scene: import("../store.js").Scene} | null} */
  let asked = null;
  const resting = computed(() => {
    if (result() && !dragging() && asked?.scene !== problem()) asked = { scene: problem() };
    return asked;
  });
  const choices = query("choices", resting);
  /** @type {Warnings} */
  const warnings = (group, name) => () => {
    const reason = Reflect.get(choices.value()?.[group] ?? {}, name)?.reason;
    return reason && say(reason);
  };
  fill(
    byId("sidebar"),
    {},
    metricSection(),
    machineSection(warnings),
    marginSection(warnings),
    viewButtons(),
    slots.panel,
  );
  mount("panel", landmarksPanel(warnings), 20);
  mount("panel", samplePanel(), 40);
  mount("panel", layersPanel(), 60);
  mount("panel", detailsPanel(), 70);
}
