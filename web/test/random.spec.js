import { App, expect, test } from "./helpers.js";
import { Visitor } from "./visitor.js";

const SEED = Number(process.env.SEED ?? 1);
const ACTIONS = Number(process.env.ACTIONS ?? 2000);
const ROUND = 250;
const VIEWPORT = { width: 1100, height: 700 };

/**
 * Runs in the page. Notes the scene each time that the page presents a number as current, and
 * returns a function that has a second solver recompute them all and lists the disagreements.
 */
async function startAudit() {
  const main = document.querySelector("script[type=module]").src;
  const { problem } = await import(new URL("shell/index.js", main));
  const { createSolver } = await import(new URL("solver/client.js", main));
  const { dataset } = document.querySelector("#hull-distance");
  let claims = [];
  new MutationObserver(() => {
    const [scene, { status, value, points }] = [problem(), dataset];
    const last = claims.at(-1);
    const repeated = last?.scene === scene && last.status === status && last.value === value;
    if (status !== "pending" && !repeated) claims.push({ scene, status, value, points });
  }).observe(document.body, { subtree: true, attributes: true, childList: true });

  return async () => {
    const [checked, solver, wrong] = [claims, createSolver(), []];
    claims = [];
    for (const claim of checked) {
      const truth = await solver.call("solve", { scene: claim.scene }).catch((error) => ({ status: "error", error }));
      const sameValue = !claim.value || Math.abs(claim.value - truth.hullDistance) <= 1e-6 * truth.hullDistance;
      const samePoints = truth.error
        ? truth.error.detail.code !== "solver.crash"
        : Number(claim.points) === truth.points;
      if (claim.status !== truth.status || !sameValue || !samePoints) {
        wrong.push(JSON.stringify({ claim, truth: [truth.status, truth.hullDistance, truth.error?.message] }));
      }
    }
    solver.close();
    return { count: checked.length, wrong };
  };
}

/** Runs in the page. The page catches errors and shows them, so a programming error surfaces as words. */
function watchForSlips() {
  const slip = /undefined|\[object |Cannot read|is not (a function|iterable)|was restarted|\{[a-z]+\}/;
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      for (const node of type === "characterData" ? [target] : addedNodes) {
        const isCode = node.parentElement?.closest(".export-output");
        const at = isCode ? -1 : node.textContent.search(slip);
        if (at >= 0) console.error(`On screen: ${node.textContent.slice(Math.max(0, at - 40), at + 60)}`);
      }
    }
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}

/** Lets the test read the size of each Go program's memory. */
async function exposeWasmMemory(route) {
  const loader = await (await route.fetch()).text();
  const hook = `{ const { run } = Go.prototype;
    Go.prototype.run = function (instance) { globalThis.wasmMemory = instance.exports.mem; return run.call(this, instance); }; }`;
  await route.fulfill({ contentType: "text/javascript", body: loader + hook });
}

async function measureMemory(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  await session.detach();
  const sizeOf = (worker) => worker.evaluate(() => globalThis.wasmMemory?.buffer.byteLength ?? 0).catch(() => 0);
  const wasm = Math.max(...(await Promise.all(page.workers().map(sizeOf))));
  return { heapMB: usedSize / 2 ** 20, wasmMB: wasm / 2 ** 20, nodes, listeners: jsEventListeners };
}

function expectNoGrowth(rounds) {
  const history = JSON.stringify(rounds);
  // Early rounds load code and fill caches and the undo history.
  const early = rounds.slice(0, Math.ceil(rounds.length / 2));
  for (const measure of ["heapMB", "nodes", "listeners"]) {
    expect(rounds.at(-1)[measure], history).toBeLessThan(1.5 * Math.max(...early.map((round) => round[measure])));
  }
  // WebAssembly's memory never shrinks. A heavy scene raises it once, and a leak in every round.
  const rises = rounds.slice(1).filter((round, i) => round.wasmMB > rounds[i].wasmMB);
  expect(rounds[0].wasmMB).toBeGreaterThan(0);
  expect(rises.length, history).toBeLessThanOrEqual(Math.max(3, 0.6 * rounds.length));
}

async function closePopups(page) {
  while (await page.locator("dialog[open], [role=menu]:popover-open").count()) await page.keyboard.press("Escape");
}

/** The number, the words and the drawing on the stage. */
async function screenOf(app) {
  await expect(app.distance).not.toHaveAttribute("data-status", "pending");
  const failed = (await app.distance.getAttribute("data-status")) === "error";
  if (failed) return { scene: await app.scene() };
  // A warm start may round the last digits differently.
  const { value, ...state } = await app.settled();
  const number = { ...state, value: value?.toPrecision(9) };
  // The stage's size depends on what else is open, so the same size is forced on it.
  await app.page
    .locator("#stage")
    .evaluate(({ style }) => Object.assign(style, { width: "500px", height: "400px", flex: "none" }));
  await expect(app.stage.locator(".drawing > svg")).toHaveAttribute("viewBox", "0 0 500 400");
  return { scene: await app.scene(), number, drawing: await app.stage.locator(".drawing").innerHTML() };
}

async function expectLinkToReproduce(app) {
  const playing = app.page.getByRole("button", { name: /^(Pause|暂停)$/ });
  await expect(playing).toHaveCount(0, { timeout: 120_000 });
  await app.page.locator("html[data-saved]").waitFor({ state: "attached" });
  const other = new App(await app.page.context().newPage());
  await other.page.goto(await app.page.evaluate(() => location.href));
  await other.ready();
  // A step of the replay reaches the stage later than the solution does.
  await expect(async () => expect(await screenOf(other)).toEqual(await screenOf(app))).toPass({ timeout: 30_000 });
  await other.page.close();
  await app.stage.evaluate((stage) => stage.removeAttribute("style"));
}

test.use({ viewport: VIEWPORT, reducedMotion: "reduce" });

test(`${ACTIONS} random actions leave no error, stale result or leak`, async ({ app, context, page }) => {
  test.setTimeout(60_000 + 500 * ACTIONS);
  await context.route("**/wasm_exec.js", exposeWasmMemory);
  page.on("filechooser", () => {});
  await app.open();
  const opening = await app.scene();
  const audit = await page.evaluateHandle(startAudit);
  await page.evaluate(watchForSlips);
  const visitor = new Visitor(page, SEED);
  const memory = [];
  let audited = 0;

  while (visitor.log.length < ACTIONS) {
    for (let i = 0; i < ROUND; i++) await visitor.act();
    const story = `seed ${SEED}, ending with:\n${visitor.log.slice(-20).join("\n")}`;
    await closePopups(page);
    await page.setViewportSize(VIEWPORT);
    await test.step(story, () => expectLinkToReproduce(app));
    const { count, wrong } = await audit.evaluate((check) => check());
    expect(wrong, story).toEqual([]);
    audited += count;

    // Each round ends on the same scene, so that memory can be compared.
    await app.shell("replaceScene", opening);
    await app.settled();
    memory.push(await measureMemory(page));
  }

  expect(audited).toBeGreaterThan(ACTIONS / 20);
  expectNoGrowth(memory);
});

test("Ebitengine draws whatever random actions bring, and never gives up", async ({ app, page }) => {
  test.setTimeout(60_000 + 500 * ROUND);
  page.on("filechooser", () => {});
  await app.open({ renderer: "ebiten" });
  const opening = await app.scene();
  const frame = await app.stage.locator("iframe").elementHandle();
  const visitor = new Visitor(page, SEED + 1);
  while (visitor.log.length < ROUND) await visitor.act();
  await closePopups(page);
  await app.shell("replaceScene", opening);
  await app.settled();
  await expect(app.stage).toHaveAttribute("data-renderer", "ebiten");
  expect(await frame.evaluate((iframe) => iframe.isConnected)).toBe(true);
});
