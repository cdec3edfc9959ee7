// Editing points by mouse and by keyboard.
import { expect, test, twoClasses } from "./helpers.js";

const scene = { data: twoClasses([[-2, 0]], [[2, 0]]), view: { x: 0, y: 0, width: 10, height: 7 } };
const dataOf = async (app) => (await app.scene()).data;

test("sets exact coordinates and the class of a point, erases, clears, undoes and redoes", async ({ app, page }) => {
  await app.open({ scene });
  await app.click([2, 0]);
  await page.getByLabel("x", { exact: true }).fill("1.0000001");
  await page.getByLabel("y", { exact: true }).fill("4");
  await page.keyboard.press("Enter");
  expect((await app.settled()).value).toBeCloseTo(Math.hypot(3.0000001, 4), 12);
  await page.getByLabel("y", { exact: true }).fill("");
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("y", { exact: true })).toHaveValue("4");

  await page.locator("#inspector").getByRole("radio", { name: "A" }).click();
  expect((await app.settled()).status).toBe("one_class");
  await app.button("Delete").click();
  expect((await dataOf(app)).points).toEqual([[-2, 0]]);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  expect(await app.settled()).toMatchObject({ status: "separated", points: 2 });

  await app.button("Eraser").click();
  await app.click([0, 2]);
  await app.click([-2, 0]);
  expect((await dataOf(app)).points).toEqual([[1.0000001, 4]]);
  await app.button("Clear all points").click();
  expect((await app.settled()).points).toBe(0);
  await app.button("Undo").click();
  expect((await app.settled()).points).toBe(1);
  await app.button("Redo").click();
  expect((await app.settled()).points).toBe(0);
});

test("quick clicks all count, and undoing an edit leaves a later pan alone", async ({ app, page }) => {
  await app.open({ scene });
  const [x, y] = await app.pixelOf([-4.5, 3]);
  for (let i = 0; i < 30; i++) await page.mouse.click(x + 20 * (i % 6), y + 20 * Math.floor(i / 6));
  expect((await app.settled()).points).toBe(32);
  await app.drag([1, 2], [2, 2]);
  await app.button("Undo").click();
  expect((await app.settled()).points).toBe(31);
  expect((await app.scene()).view.x).toBeCloseTo(-1, 1);
});

test("an added point is announced with its class", async ({ app, page }) => {
  await app.open({ scene });
  const heard = page.locator("#announcer").evaluate((region) => {
    const said = new Promise((resolve) =>
      new MutationObserver(() => region.textContent.startsWith("Added") && resolve(region.textContent)).observe(
        region,
        { childList: true },
      ),
    );
    document.querySelector("#stage").dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    return said;
  });
  expect(await heard).toBe("Added point 3, class A, at (0, 0)");
});

test("snaps to the grid", async ({ app }) => {
  await app.open({ scene });
  await app.menu("Stage options", "Snap to grid");
  await app.click([-3.1, 1.42]);
  await app.drag([2, 0], [0.93, -1.07]);
  expect((await dataOf(app)).points).toEqual([
    [-2, 0],
    [1, -1],
    [-3, 1.5],
  ]);
});

test("the keyboard alone adds, moves, relabels and removes, and hears the result", async ({ app, page }) => {
  await app.open({ scene });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  for (let i = 0; i < 30 && !(await app.stage.evaluate((stage) => stage.matches(":focus"))); i++) await press("Tab");
  await expect(page.locator("#stage-keys")).toBeVisible();

  await press("2", "Shift+ArrowRight", "Shift+ArrowRight", "Enter");
  expect(await dataOf(app)).toMatchObject({
    points: [
      [-2, 0],
      [2, 0],
      [1, 0],
    ],
    labels: [0, 1, 1],
  });
  await expect(page.locator("#announcer")).toContainText("Hull distance 3.");

  await press("n", "ArrowRight", "ArrowRight", "ArrowRight");
  expect((await dataOf(app)).points[0]).toEqual([-1.7, 0]);
  await press("p", "1");
  expect((await app.settled()).value).toBeCloseTo(1, 12);
  await press("Delete");
  expect((await app.settled()).value).toBeCloseTo(3.7, 12);
  await press("Control+z", "Control+z", "Control+z");
  expect((await app.settled()).value).toBeCloseTo(3, 12);

  await press("+");
  expect((await app.scene()).view.width).toBeLessThan(8);
  await page.getByRole("radio", { name: "Euclidean" }).focus();
  await press("ArrowLeft");
  await expect(page.getByRole("radio", { name: "Manhattan" })).toBeChecked();
  await app.settled();
  expect((await app.scene()).metric.metric).toBe("l1");
});

test("four classes give each pair's hull distance", async ({ app, page }) => {
  await app.open({ scene });
  await app.menu("Stage options", "Snap to grid");
  for (const at of [
    [2, 3],
    [-2, 3],
  ]) {
    await app.menu("Stage options", "Add a class");
    await app.click(at);
  }
  expect(await app.settled()).toMatchObject({ status: "separated", value: 3, points: 4 });
  await expect(page.locator("#pairs b")).toHaveText(["4.000", "5.000", "3.000", "3.000", "5.000", "4.000"]);
  await app.button("Stage options").click();
  await expect(page.getByRole("menuitem", { name: "Add a class" })).toHaveCount(0);
});
