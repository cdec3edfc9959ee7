// Moving through the lessons, and remembering which are done.
import { commit, replaceScene, report, scene } from "../shell/index.js";
import { visit } from "../shell/link.js";
import { preference } from "../ui/preferences.js";
import { sceneOfStep } from "./catalogue.js";

/** @type {Map<string, import("../ui/signal.js").Signal<"new" | "done">>} */
const progress = new Map();

/** @param {string} id */
export function progressOf(id) {
  const known = progress.get(id) ?? preference(`lesson.${id}`, /** @type {const} */ (["new", "done"]), "new");
  progress.set(id, known);
  return known;
}

/**
 * @param {string} id
 * @param {number} index
 */
export async function goToStep(id, index) {
  try {
    const next = await sceneOfStep(id, index);
    if (!next) return;
    const open = scene().lesson ? replaceScene : visit;
    open({ ...next, ...(scene().present && { present: true }) });
  } catch (error) {
    report(error);
  }
}

/** Keeps the scene, and brings every control back. */
export const leaveLesson = () => commit({ lesson: undefined, hidden: undefined });
