import { byId, fill, say } from "../../ui/index.js";
import { samplePanel } from "../examples.js";
import { restingQuery } from "../resting.js";
import { mount, slots } from "../slots.js";
import { problem } from "../store.js";
import { viewButtons } from "../views.js";
import { detailsPanel } from "./details.js";
import { landmarksPanel } from "./landmarks.js";
import { layersPanel } from "./layers.js";
import { machineSection, marginSection } from "./machine.js";
import { metricSection } from "./metric.js";

/** @typedef {(group: keyof import("../../solver/types.js").Choices, name: string) => () => string | undefined} Warnings */

export function mountSidebar() {
  const choices = restingQuery("choices", () => ({ scene: problem() }));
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
