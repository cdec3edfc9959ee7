// The scene as it was shared, which outlives the student's edits and reloads.
import { replaceScene, scene, shared } from "../shell/index.js";
import { effect, notify, signal, text } from "../ui/index.js";
import { preference } from "../ui/preferences.js";

/** @typedef {import("../solver/types.js").Scene} Scene */

const KEY = `metricmargin.assignment.${location.pathname}`;

export const assignment = signal(shared());

/** Becomes "teacher" in a browser that has set a scene up, so that its own locks never shut it out. */
export const role = preference("role", ["student", "teacher"], "student");
export const isTeacher = () => role() === "teacher" || new URLSearchParams(location.search).has("teacher");

/** Whether a teacher, rather than a lesson, has hidden or locked something. @param {Scene} target */
export const isRestricted = (target) => !target.lesson && Boolean(target.hidden?.length || target.locked?.length);

export function keepAssignment() {
  // The address follows the edits, so after a reload it no longer holds what was shared.
  const [opened, earlier] = [shared(), recall()];
  effect(() => assignment.set(shared() === opened && earlier ? earlier : shared()));
  addEventListener("pagehide", () => {
    try {
      sessionStorage.removeItem(KEY);
      sessionStorage.setItem(KEY, JSON.stringify(assignment()));
    } catch {
      // Storage is full or forbidden; after a reload, the reloaded scene serves.
    }
  });
}

/** @returns {Scene | null} */
function recall() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    const sameBrief = kept?.title && kept.title === shared().title && kept.note === shared().note;
    return visit?.type === "reload" || (visit?.type === "back_forward" && sameBrief) ? kept : null;
  } catch {
    return null;
  }
}

export function startAgain() {
  const before = scene();
  replaceScene({ ...assignment(), present: before.present });
  // The teacher may have hidden the undo button.
  const action = before === scene() ? undefined : { label: text("tool.undo"), run: () => replaceScene(before) };
  notify(text("classroom.reset.done"), { key: "reset", action });
}
