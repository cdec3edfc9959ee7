// Input does what the user meant, and nothing else.
import { readNumber } from "../ui/number.js";
import { expect, test, twoClasses } from "./helpers.js";

const view = { x: 0, y: 0, width: 10, height: 7 };
const scene = { data: twoClasses([[-2, 0]], [[2, 0]]), view };
const pointsOf = async (app) => (await app.scene()).data.points;
const coordinate = (page, name) => page.getByLabel(name, { exact: true });
const refusalOn = (page) => page.locator(".refusal");

async function enter(box, typed) {
  await box.fill(typed);
  await box.press("Enter");
}

async function expectOnStage(app, at) {
  const [[x, y], box] = [await app.pixelOf(at), await app.stage.boundingBox()];
  expect(Math.min(x - box.x, y - box.y, box.x + box.width - x, box.y + box.height - y)).toBeGreaterThan(10);
}

test("a click outside a menu only closes it, and the keyboard works it", async ({ app, page }) => {
  await app.open({ scene });
  const [opener, menu] = [app.button("Stage options"), page.getByRole("menu")];
  await opener.click();
  await expect(menu.getByRole("menuitemcheckbox", { name: "Snap to grid" })).toBeFocused();
  await app.click([-3, 2]);
  await expect(menu).toHaveCount(0);
  await expect(opener).toBeFocused();
  await expect(opener).toHaveAttribute("aria-expanded", "false");
  expect(await pointsOf(app)).toHaveLength(2);

  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowUp");
  await expect(menu.getByRole("menuitem", { name: "How to use it" })).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(menu).toHaveCount(0);
  await expect(app.stage).toBeFocused();
});

test("a click or a double click that closes something does nothing else", async ({ app, page }) => {
  await app.open({ scene });
  const [box, empty] = [page.locator("#inspector"), await app.pixelOf([-3, 2])];
  const closers = [
    () => page.mouse.click(...empty),
    () => page.mouse.dblclick(...empty),
    () => box.getByRole("button", { name: "Close" }).dblclick(),
  ];
  for (const close of closers) {
    await app.click([2, 0]);
    await expect(box).toBeVisible();
    await close();
    await expect(box).toHaveCount(0);
    expect(await pointsOf(app)).toHaveLength(2);
  }
  await app.button("Stage options").click();
  await page.getByRole("menuitemcheckbox", { name: "Snap to grid" }).dblclick();
  expect(await pointsOf(app)).toHaveLength(2);
  await page.mouse.click(...empty);
  expect(await pointsOf(app)).toHaveLength(3);

  await app.button("Examples").dblclick();
  await page.getByRole("dialog").getByRole("button", { name: "XOR" }).dblclick({ delay: 60 });
  await expect.poll(async () => (await app.scene()).preset?.name).toBe("xor");
  await app.button("Undo").click();
  expect(await pointsOf(app)).toHaveLength(3);
});

test("numbers are read as people write them, or refused", () => {
  const read = {
    "172,5": 172.5,
    "−5": -5,
    "– 5": -5,
    "1/2": 0.5,
    "-1,5 / 3": -0.5,
    "½": 0.5,
    "－１２。５": -12.5,
    "３，５": 3.5,
    " +.5 ": 0.5,
    "5.": 5,
    "-0": 0,
    "0,234": 0.234,
    1.234: 1.234,
    "1234,567": 1234.567,
    "1,234.5": 1234.5,
    "1.234,5": 1234.5,
    "1,234,567": 1234567,
    "1\u202f234,5": 1234.5,
    "1'234": 1234,
    "1,5E-3": 0.0015,
    "2.5×10⁻⁵": 2.5e-5,
    "10²": 100,
    "3*10^4": 3e4,
  };
  for (const [typed, value] of Object.entries(read)) expect.soft(readNumber(typed), typed).toEqual({ value });
  const refused = {
    ambiguous: ["1,234", "-12,345", "1,234/2"],
    unreadable: ["abc", "-", ".", "1 2", "1,2,3", "1.2.3", "1½", "2²", "1/2/3", "0x10", "Infinity", "5%", "--5", "1e"],
    byZero: ["1/0", "0/0"],
    extreme: ["1e999", "1e-999", "1e300/1e-300"],
  };
  for (const [fault, all] of Object.entries(refused))
    for (const typed of all) expect.soft(readNumber(typed).fault, typed).toBe(fault);
});

test("a box takes what was meant, refuses in place, and cancels on Escape and Ctrl+Z", async ({ app, page }) => {
  await app.open({ scene });
  await app.click([2, 0]);
  const x = coordinate(page, "x");
  const expectX = async (value) => {
    await expect(x).toHaveValue(String(value));
    expect((await pointsOf(app))[1][0]).toBe(value);
  };
  await enter(x, "−1,5");
  await expectX(-1.5);
  await enter(x, "1/2");
  await expectX(0.5);

  await enter(x, "1,234");
  await expect(x).toHaveAccessibleDescription(/1234 or 1\.234/);
  await expect(x).toHaveValue("1,234");
  await page.keyboard.press("Escape");
  await expect(refusalOn(page)).toHaveCount(0);
  await expectX(0.5);
  await x.fill("1e200");
  await app.click([-3, 2]);
  await expect(refusalOn(page)).toContainText("at most 1×10¹⁰⁰");
  await expectX(0.5);

  await x.fill("3");
  await page.keyboard.press("Control+z");
  await expectX(0.5);
  await page.keyboard.press("Control+z");
  await expectX(-1.5);
  await page.keyboard.press("Escape");
  await expect(x).toHaveCount(0);

  await app.menu("Data", "Table of points");
  const cell = page.getByLabel("x of point 2");
  await cell.click();
  await page.mouse.wheel(0, 120);
  await page.keyboard.press("ArrowDown");
  await expect(cell).toHaveValue("-1.5");
  await cell.fill("4");
  await page.keyboard.press("Escape");
  await expect(cell).toHaveValue("-1.5");
  await enter(cell, "３");
  await app.button("Add a point").focus();
  await page.keyboard.press("Control+z");
  await expect(cell).toHaveValue("-1.5");
  await enter(page.getByLabel("Name of class 1"), "B");
  await expect(refusalOn(page)).toContainText("already named");
});

test("a slider's box refuses what its control cannot take, and leaving it adds no point", async ({ app, page }) => {
  await app.open();
  await page.locator("#sample summary").click();
  const [size, noise] = ["Points", "Noise"].map((name) => page.getByLabel(`${name}, exact value`));
  await enter(size, "1e30");
  await expect(size).toHaveAccessibleDescription("The value must be at most 20000.");
  await enter(size, "30.5");
  await expect(size).toHaveAccessibleDescription(/whole number/);
  const { length } = await pointsOf(app);
  await noise.fill("0,25");
  await app.click([-3, 3]);
  await expect.poll(async () => (await app.scene()).preset?.noise).toBe(0.25);
  expect(await pointsOf(app)).toHaveLength(length);

  await app.commit({ ...scene, preset: undefined, metric: { metric: "mahalanobis" } });
  const r = page.getByLabel("r, exact value");
  await enter(r, "2");
  await expect(r, "Go's refusals come to the box too").toHaveAccessibleDescription(/strictly between/);
});

test("a typed point comes into view, or is refused where the view is locked", async ({ app, page }) => {
  await app.open({ scene });
  await app.click([2, 0]);
  await enter(coordinate(page, "x"), "172,5");
  for (const at of await pointsOf(app)) await expectOnStage(app, at);
  await app.button("Undo").click();
  expect(await app.scene()).toMatchObject(scene);

  await app.menu("Data", "Table of points");
  await enter(page.getByLabel("y of point 1"), "-1e9");
  await expectOnStage(app, [-2, -1e9]);
  await page.keyboard.press("Control+z");
  await app.shell("replaceScene", { ...(await app.scene()), locked: ["navigate"] });
  await enter(page.getByLabel("y of point 1"), "50");
  await expect(refusalOn(page)).toContainText("at most 3.");
  expect(await app.scene()).toMatchObject(scene);
});

test("emptying the table leaves an empty plane, whatever it held", async ({ app, page }) => {
  await app.open();
  const classes = { labels: [0], classes: ["A", "B"] };
  const scaling = { mean: [0, 0, 0], scale: [1, 1, 1] };
  for (const start of [
    { data: { ...classes, points: [[1, 2, 3]], columns: ["a", "b", "c"], scaling } },
    { data: { ...classes, points: [], strings: ["cat"] }, metric: { metric: "edit" }, machine: "banach" },
  ]) {
    await app.commit({ ...start, preset: undefined });
    await app.menu("Data", "Table of points");
    await app.button("Delete point 1").click();
    await expect(page.getByText("There are no points yet.")).toBeVisible();
    await app.button("Add a point").click();
    await app.button("Add a point").click();
    await page.getByLabel("Class of point 2").selectOption("B");
    await expect(app.distance).toHaveAttribute("data-status", "separated");
    await page.keyboard.press("Escape");
  }
});

test("snapping never hides a point under another", async ({ app, page }) => {
  await app.open({ scene: { ...scene, snap: 1 } });
  await app.click([2.4, 0.4]);
  await expect(coordinate(page, "x")).toHaveValue("2");
  expect(await pointsOf(app)).toHaveLength(2);
  await app.drag([2, 0], [-2.2, 0]);
  expect((await pointsOf(app))[1]).toEqual([-1, 0]);
  await page.keyboard.press("ArrowLeft");
  expect((await pointsOf(app))[1]).toEqual([-3, 0]);
});

test("a corner moves with all its walls, and picks up none on the way", async ({ app, page }) => {
  const walls = (x, y) => [
    [0, -2, x, y],
    [x, y, -3, 2],
    [1, 1, 1, 3],
  ];
  await app.open({ scene: { ...scene, snap: 1, machine: "banach", metric: { metric: "walls", walls: walls(0, 1) } } });
  await expect(page.locator(".overlay .handle")).toHaveCount(6);
  const wallsNow = async () => (await app.scene()).metric.walls;
  await app.drag([0, 1], [3, 1]);
  expect(await wallsNow()).toEqual(walls(3, 1));
  await app.click([3, 1]);
  for (let i = 0; i < 3; i++) await page.keyboard.press("ArrowLeft");
  expect(await wallsNow()).toEqual(walls(0, 1));
  await app.drag([0, 1], [0, -2]);
  expect(await wallsNow()).toEqual(walls(0, -1));
});

test("menus, dialogs, boxes and sections leave no listener behind", async ({ app, page }) => {
  await app.open({ scene });
  const session = await page.context().newCDPSession(page);
  const listenersAfter = async (rounds) => {
    for (let i = 0; i < rounds; i++) {
      await app.click([2, 0]);
      await enter(coordinate(page, "x"), "?");
      await app.menu("Data", "Table of points");
      await enter(page.getByLabel("y of point 1"), "1");
      await page.getByLabel("y of point 1").fill("0");
      await app.button("Close").last().click();
      await app.click([-3, 2]);
    }
    await app.settled();
    await session.send("HeapProfiler.collectGarbage");
    return (await session.send("Memory.getDOMCounters")).jsEventListeners;
  };
  const before = await listenersAfter(1);
  await app.disclose("Layers");
  await expect(page.locator("#layers input:visible").first()).toBeVisible();
  await app.disclose("Layers");
  expect(await listenersAfter(3)).toBeLessThanOrEqual(before);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  /** A finger. Its events carry their own times, so that a busy machine changes no gesture. */
  async function fingerOn(page) {
    const session = await page.context().newCDPSession(page);
    let time = 0;
    const send = async (type, after, ...touchPoints) => {
      time += after;
      // The browser holds back a scroll that lies in the future.
      if (time > Date.now()) await page.waitForTimeout(time - Date.now());
      await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: time / 1000 });
    };
    return async ([x, y], { by: [dx, dy] = [0, 0], pause, rest = 0, coast = false } = {}) => {
      await send("touchStart", pause ?? Math.max(400, Date.now() - time), { x, y });
      const steps = dx || dy ? 12 : 0;
      const tick = coast ? 2 : 8;
      for (let i = 1; i <= steps; i++)
        await send("touchMove", i === 1 ? tick + rest : tick, { x: x + (dx * i) / steps, y: y + (dy * i) / steps });
      await send("touchEnd", steps && !coast ? 200 : tick);
    };
  }

  const scrolled = (page) => page.evaluate(() => scrollY);

  /** Runs `act`, which must scroll the page, and waits until the page is still. */
  async function scrolling(page, act) {
    const scroll = await page.evaluateHandle(() => ({
      ended: new Promise((resolve) => addEventListener("scrollend", () => resolve(), { once: true })),
    }));
    await act();
    await scroll.evaluate(({ ended }) => ended);
  }

  test("a swipe scrolls the page or works the stage, never both", async ({ app, page }) => {
    await app.open({ scene });
    const touch = await fingerOn(page);
    const [x, y] = await app.pixelOf([2, 0]);
    for (const start of [await app.pixelOf([0, -2]), [x + 17, y]]) {
      await scrolling(page, () => touch(start, { by: [10, -60] }));
      expect(await scrolled(page)).toBeGreaterThan(0);
      expect(await app.scene()).toMatchObject(scene);
      await scrolling(page, () => page.evaluate(() => scrollTo(0, 0)));
    }
    await touch([x + 17, y], { by: [0, -72], rest: 400 });
    expect((await pointsOf(app))[1][1]).toBeCloseTo(2, 1);
    await touch(await app.pixelOf([0, -2]), { by: [72, -36] });
    expect((await app.scene()).view.x).toBeCloseTo(-2, 1);
    expect(await scrolled(page)).toBe(0);
  });

  test("a touch that stops a coasting scroll adds nothing", async ({ app, page }) => {
    await app.open({ scene });
    // Room to coast in, with the stage always under the finger.
    await page.evaluate(() => {
      document.querySelector("#workspace").style.height = "100000px";
      Object.assign(document.querySelector("#board").style, { position: "sticky", top: 0 });
    });
    const touch = await fingerOn(page);
    await scrolling(page, async () => {
      await touch([180, 300], { by: [0, -280], coast: true });
      await page.waitForFunction(() => scrollY > 300);
      await touch([180, 100], { pause: 100 });
    });
    expect(await pointsOf(app)).toHaveLength(2);
    await touch([100, 100]);
    await expect.poll(() => pointsOf(app)).toHaveLength(3);
  });

  test("a tap on the stage keeps a typed coordinate, and a double tap only closes", async ({ app, page }) => {
    await app.open({ scene });
    const touch = await fingerOn(page);
    const empty = await app.pixelOf([-3, 2]);
    await touch(await app.pixelOf([2, 0]));
    await coordinate(page, "x").fill("3");
    await touch(await app.pixelOf([-2, 0]));
    await expect(coordinate(page, "x")).toHaveValue("-2");
    await coordinate(page, "x").fill("-1");
    await touch(empty);
    await expect(page.locator("#inspector")).toHaveCount(0);
    await touch(empty, { pause: 150 });
    await app.button("Stage options").press("Enter");
    await touch([20, 150]);
    await expect(page.getByRole("menu")).toHaveCount(0);
    await touch([22, 153], { pause: 150 });
    await touch(empty);
    await expect.poll(async () => (await pointsOf(app)).map(([x]) => Math.round(x))).toEqual([-1, 3, -3]);
  });
});
