// A seeded visitor who presses anything, and never waits for the page.

const STAGE_KEYS = "ArrowLeft ArrowRight ArrowUp Shift+ArrowDown Enter Enter n Delete 1 2 3 e + - 0 Escape".split(" ");
const TYPED = [
  ...[
    "|dx| + 2|dy|",
    "max(|dx|, a|dy|)",
    "sqrt(|dx|) + sqrt(|dy|)",
    "min(1, hypot(dx, dy))",
    "dx^2+dy^2",
    "x1*x2 + y1*y2",
  ],
  ...["dx", "0", "1/dx", "|dx| +", "", "<b>", "0,0,a\n1,2,b\n3,1,b", "cat,a\ncart,a\ndog,b"],
];
const NUMBERS = ["0", "1", "-2", "0.3", "7", "40", "1e-9"];
const SIZES = [
  [1100, 700],
  [360, 640],
  [900, 600],
];

/** Runs in the page: marks one of the controls that a visitor could use now, and says what it is. */
function pickControl(chance) {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1);
  const usable = [
    ...(top ?? document).querySelectorAll("button, summary, input:not([type=file]), textarea, select"),
  ].filter((control) => control.checkVisibility() && !control.matches(":disabled, [readonly]"));
  const control = usable[Math.floor(chance * usable.length)];
  control?.focus({ preventScroll: true });
  return control && { type: control.type, name: (control.ariaLabel ?? control.textContent) || control.value };
}

export class Visitor {
  /** What was done, for the report of a failure. */
  log = [];

  constructor(page, seed) {
    this.page = page;
    this.state = seed;
  }

  random() {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return this.state / 2 ** 32;
  }

  pick(list) {
    return list[Math.floor(this.random() * list.length)];
  }

  async act() {
    const weights = { click: 12, drag: 6, wheel: 2, key: 22, control: 40, undo: 8, redo: 3, escape: 6, resize: 1 };
    const action = this.pick(Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name)));
    this.log.push(`${action} ${(await this[action]()) ?? ""}`);
  }

  /** A place on the stage. Places repeat, so that drags and clicks find earlier points. */
  async place() {
    const { x, y, width, height } = await this.page.evaluate(() =>
      document.querySelector("#stage").getBoundingClientRect().toJSON(),
    );
    const share = () => (1 + Math.floor(7 * this.random())) / 8;
    return [x + share() * width, y + share() * height];
  }

  async click() {
    await this.page.mouse.click(...(await this.place()));
  }

  async drag() {
    await this.page.mouse.move(...(await this.place()));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.place()), { steps: 2 });
    if (this.random() < 0.2) await this.page.keyboard.press(this.pick(["Escape", "Delete", "Control+z"]));
    await this.page.mouse.up();
  }

  async wheel() {
    await this.page.mouse.move(...(await this.place()));
    await this.page.mouse.wheel(0, this.pick([-240, 240]));
  }

  async key() {
    const key = this.pick(STAGE_KEYS);
    await this.page.evaluate(() => document.querySelector("#stage").focus());
    await this.page.keyboard.press(key);
    return key;
  }

  async control() {
    const { keyboard } = this.page;
    const control = await this.page.evaluate(pickControl, this.random());
    if (!control) return;
    if (["range", "select-one"].includes(control.type)) {
      await keyboard.press(this.pick(["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home"]));
    } else if (["text", "textarea", "number"].includes(control.type)) {
      const typed = this.pick(control.type === "number" ? NUMBERS : TYPED);
      await keyboard.press("Control+a");
      await keyboard.insertText(typed);
      await keyboard.press("Tab");
      return `${control.name} = ${typed}`;
    } else {
      await keyboard.press("Space");
    }
    return control.name;
  }

  undo() {
    return this.page.keyboard.press("Control+z");
  }

  redo() {
    return this.page.keyboard.press("Control+Shift+z");
  }

  escape() {
    return this.page.keyboard.press("Escape");
  }

  resize() {
    const [width, height] = this.pick(SIZES);
    return this.page.setViewportSize({ width, height });
  }
}
