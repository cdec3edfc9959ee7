// The second half of a double click is aimed at what the first half hit. If a dialog, a menu or a box
// has come or gone meanwhile, it would fall on something else: that echo is dropped.

// A mouse's clicks are counted by the system. Taps are not counted everywhere.
const DOUBLE_TAP = { ms: 350, pixels: 24 };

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

/** @param {Event} event */
const strays = (event) => last !== null && last.layer?.deref() !== layerOf(event);

/** @param {PointerEvent} event */
const repeatsTap = ({ pointerType, timeStamp, clientX, clientY }) =>
  pointerType !== "mouse" &&
  last !== null &&
  timeStamp - last.time < DOUBLE_TAP.ms &&
  Math.hypot(clientX - last.x, clientY - last.y) < DOUBLE_TAP.pixels;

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
