import { SolverError } from "../solver/client.js";
import { notify, say } from "../ui/index.js";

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
