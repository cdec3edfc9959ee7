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
const NUMBERS = ["0", "1", "-2", "0.3", "7", "40", "1e-9", "0,5", "−3", "1/2", "1e30", "many"];
const LOCKS = [[], [], [], ["points"], ["metric", "machine"], ["margin", "landmarks"], ["points", "metric"]];
const FRAGMENTS = ["lesson=hulls", "lesson=overlap-2", "lesson=challenge", "v1.damaged.00000000"];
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
  const type = control?.matches(".number-box") ? "number" : control?.type;
  return control && { type, name: (control.ariaLabel ?? control.textContent) || control.value };
}

/** Runs in the page: starts an edit that takes a while, and objects if it lands on top of later points. */
async function editSlowly(seed) {
  const main = document.querySelector("script[type=module]").src;
  const [shell, ui] = await Promise.all(["shell", "ui"].map((name) => import(new URL(`${name}/index.js`, main))));
  const versions = new Set();
  const stop = ui.scope(() => ui.effect(() => void versions.add(shell.scene().data)));
  const preset = { name: "spirals", size: 300, noise: 0.3, seed };
  void shell.change({ preset, machine: "banach", margin: { kind: "hard" } }).then((landed) => {
    stop();
    const [, ...later] = [...versions].map((data) => data.labels.length);
    if (landed && later.length > 1) console.error(`A slow edit replaced later ones, of ${later} points`);
  });
}

/** Runs in the page. */
async function lock(locked) {
  const { commit } = await import(new URL("shell/index.js", document.querySelector("script[type=module]").src));
  commit({ locked: locked.length > 0 ? locked : undefined }, { exempt: true });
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
    const weights = {
      ...{ click: 10, drag: 5, wheel: 2, tap: 4, swipe: 3, key: 20, control: 38, escape: 6, resize: 1 },
      ...{ undo: 7, redo: 3, slow: 1, lock: 1, follow: 1, back: 2, forward: 1 },
    };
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

  async tap() {
    await this.page.touchscreen.tap(...(await this.place()));
  }

  /** One finger or two, which the system sometimes takes away. */
  async swipe() {
    this.touchscreen ??= await this.page.context().newCDPSession(this.page);
    const fingers = this.pick([1, 1, 2]);
    for (const type of ["touchStart", "touchMove", "touchMove"]) {
      const touchPoints = [];
      for (let id = 0; id < fingers; id++) {
        const [x, y] = await this.place();
        touchPoints.push({ x, y, id });
      }
      await this.touchscreen.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    const type = this.pick(["touchEnd", "touchEnd", "touchCancel"]);
    await this.touchscreen.send("Input.dispatchTouchEvent", { type, touchPoints: [] });
    return `${fingers} ${type}`;
  }

  slow() {
    return this.page.evaluate(editSlowly, this.log.length);
  }

  async lock() {
    const locked = this.pick(LOCKS);
    await this.page.evaluate(lock, locked);
    return locked;
  }

  /** Follows a link within the page, which gives Back somewhere to go. */
  async follow() {
    const fragment = this.pick(FRAGMENTS);
    await this.page.evaluate((hash) => void location.assign(`#${hash}`), fragment);
    return fragment;
  }

  /** Unlike `history.back`, this cannot leave the page, however many are on their way. */
  back() {
    return this.page.evaluate(() => {
      // It is refused at the first entry, and when a later navigation overtakes it.
      for (const outcome of Object.values(navigation.back())) outcome.catch(() => {});
    });
  }

  forward() {
    return this.page.evaluate(() => history.forward());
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
