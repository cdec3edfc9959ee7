// A worker that fails must cost the visitor nothing.
import { App, expect, test, twoClasses } from "./helpers.js";

const scene = { data: twoClasses([[0, 0]], [[3, 4]]), metric: { metric: "l2" } };
const solverOf = (page) => page.workers().find((worker) => worker.url().endsWith("solver/worker.js"));

/** Makes the worker run `fault`, given as source, in place of its next request. */
const sabotage = (page, fault) => solverOf(page).evaluate(`void (self.onmessage = () => { ${fault} })`);

async function expectIntact(app) {
  expect(await app.settled()).toEqual({ status: "separated", value: 7, points: 2 });
  await app.button("Undo").click();
  expect(await app.settled()).toEqual({ status: "separated", value: 5, points: 2 });
}

test("a crashed worker is replaced", async ({ app, page }) => {
  await app.open({ scene });
  const first = solverOf(page);
  await sabotage(page, "throw new WebAssembly.RuntimeError('unreachable')");
  await app.commit({ metric: { metric: "l1" } });
  await expectIntact(app);
  expect(solverOf(page)).not.toBe(first);
});

test("a panic in Go is shown as an error, and the next scene is solved", async ({ app, context }) => {
  // Go turns an exception of its host into a panic. Every worker's host here throws on an answer of 7.
  await context.route("**/solver/worker.js", async (route) => {
    const fault = `const post = postMessage;
      self.postMessage = (reply) => {
        if (reply.result?.hullDistance === 7) throw new Error("planted fault");
        post(reply);
      };`;
    const response = await route.fetch();
    await route.fulfill({ response, body: fault + (await response.text()) });
  });
  await app.open({ scene });
  await app.commit({ metric: { metric: "l1" } });
  await expect(app.status).toContainText(/The solver failed on this scene.*planted fault/);
  await app.button("Undo").click();
  await expect(app.distance).toHaveAttribute("data-value", "5");
  // The second worker may still be loading through the route.
  await context.unrouteAll({ behavior: "wait" });
});

test("a stuck worker is replaced, and the old number is not shown as current meanwhile", async ({ app, page }) => {
  await page.clock.install();
  await app.open({ scene });
  await app.link();
  await sabotage(page, "for (;;);");
  await app.commit({ metric: { metric: "l1" } });
  await expect(app.distance).toHaveAttribute("data-status", "pending");
  await expect(app.distance).not.toHaveAttribute("data-value");
  await page.clock.fastForward("01:00");
  await expectIntact(app);
});

test("a solver that cannot come back says so, and can be tried again", async ({ app, context, page }) => {
  await app.open({ scene });
  await app.link();
  await context.route("**/solver.wasm", (route) => route.fulfill({ body: "cut off" }));
  await sabotage(page, "throw new Error('crash')");
  await app.commit({ metric: { metric: "l1" } });
  await expect(app.status).toContainText("could not be loaded");
  await context.unrouteAll();
  await app.button("Try again").click();
  await expectIntact(app);
});

test("a click while strings are still being solved adds no point to them", async ({ app, page }) => {
  await app.open({ scene });
  const data = { points: [], strings: ["cat", "dog"], labels: [0, 1], classes: ["A", "B"] };
  await page.evaluate(() => {
    Worker.prototype.postMessage = () => {};
  });
  await app.commit({ data, metric: { metric: "edit" }, machine: "banach" });
  await app.click([1, -1]);
  await app.stage.press("Enter");
  expect((await app.scene()).data).toEqual(data);
});

test.describe("in Chinese, a failed download is explained in Chinese", () => {
  test.use({ locale: "zh-CN" });
  const explained = /页面的一部分未能加载/;

  test("before the page starts", async ({ page, context }) => {
    for (const file of ["**/solver.wasm", "**/zh/*.json"]) {
      await context.route(file, (route) => route.abort());
      await page.goto("./");
      await expect(page.locator("#loading")).toContainText(explained);
      await expect(page.locator("#loading").getByRole("button")).toHaveText("重新加载");
      await context.unrouteAll();
    }
  });

  // The browser logs each failure, which the `app` fixture would count as a fault.
  test("once it runs", async ({ page, context }) => {
    const app = new App(page);
    await app.open();
    await context.route(/penguins\.csv|metrics\/gallery\.js/, (route) => route.abort());
    await app.button("示例").click();
    await page.locator("[data-preset=penguins]").click();
    await expect(app.notices).toContainText(explained);
    await app.notices.getByRole("button").click();
    await page.locator("#slot-metric button").first().click();
    await expect(app.notices).toContainText(explained);
  });
});
