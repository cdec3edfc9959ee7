import { computed } from "../ui/index.js";
import { result } from "./solution.js";
import { query } from "./solver.js";
import { dragging } from "./stage/tools.js";

/**
 * A `query` for work that must not slow the boundary: it waits until a drag has ended and the
 * scene is solved, and is cancelled by the next change.
 * @template {string} K
 * @param {K} op
 * @param {() => import("../solver/types.js").Args<K> | null} argumentsOf
 */
export function restingQuery(op, argumentsOf) {
  const wanted = computed(argumentsOf);
  /** @type {ReturnType<typeof argumentsOf>} */
  let last = null;
  const asked = computed(() => {
    if (!wanted() || (result() && !dragging())) last = wanted();
    return last;
  });
  const answer = query(op, asked, { cancel: true });
  const current = () => answer.current() && asked() === wanted();
  return { ...answer, current, stale: () => !current() };
}
