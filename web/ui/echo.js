// The second half of a double click is aimed at what the first half hit. If a dialog, a menu or a box
// has come or gone meanwhile, it would fall on something else: that echo is dropped.

// A mouse's clicks are counted by the system. Taps are not counted everywhere.
const DOUBLE_TAP_MS = 350;
const SAME_PLACE = 24;

/** @type {{layer: WeakRef<Element> | null, x: number, y: number, time: number} | null} */
let last = null;
let echo = false;

/** Whether the press under way is an echo. */
export const echoing = () => echo;

/** Makes a repeat of this click an echo wherever it falls. */
export function spendClick() {
  if (last) last.layer = null;
}

/** @param {Event} event */
const layerOf = ({ target }) =>
  (target instanceof Element && target.closest("dialog, [role=application]")) || document.body;

/**
 * Whether a press is where the last click was, but no longer on the same layer of the page.
 * @param {MouseEvent} event
 */
const strays = (event) =>
  last !== null &&
  Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_PLACE &&
  last.layer?.deref() !== layerOf(event);

/** @param {PointerEvent} event */
const repeatsTap = ({ pointerType, timeStamp }) =>
  pointerType !== "mouse" && last !== null && timeStamp - last.time < DOUBLE_TAP_MS;

export function dropEchoes() {
  /** @param {MouseEvent} event */
  const drop = (event) => {
    // A click without a count comes from a key or a script.
    if (!echo || event.detail === 0) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  /** @param {PointerEvent} event */
  const onPress = (event) => {
    echo = repeatsTap(event) && strays(event);
  };
  /** @param {MouseEvent} event */
  const onMouseDown = (event) => {
    echo ||= event.detail > 1 && strays(event);
    drop(event);
  };
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    drop(event);
    if (!echo) last = { layer: new WeakRef(layerOf(event)), x: event.clientX, y: event.clientY, time: event.timeStamp };
  };
  const forget = () => {
    last = null;
  };
  addEventListener("pointerdown", onPress, true);
  addEventListener("mousedown", onMouseDown, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", forget, true);
}
