import { SolverError } from "../solver/client.js";
import { notify, refuse, say, submittingBox } from "../ui/index.js";

/**
 * An error as a sentence in the visitor's language, where Go wrote it.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof SolverError) return say(error.detail);
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export function report(error) {
  notify(() => explain(error), { kind: "error", key: "error" });
}

/** How to report the failure of an edit that starts now: beside the box that it was typed in, if any. */
export function reporter() {
  const box = submittingBox();
  return (/** @type {unknown} */ error) => (box?.isConnected ? refuse(box, () => explain(error)) : report(error));
}
