// Changed copies of a list. Chrome 109 lacks the arrays' own `with` and `toSpliced`.

/**
 * @template T
 * @param {readonly T[]} list
 * @param {number} index
 * @param {T} item
 */
export const withItem = (list, index, item) => list.map((old, at) => (at === index ? item : old));

/**
 * @template T
 * @param {readonly T[]} list
 * @param {number} index
 */
export const withoutItem = (list, index) => list.filter((_, at) => at !== index);
