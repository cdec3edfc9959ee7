// The solver's client on its own: which requests run, and which are dropped or cancelled.
import { firstDownload, megabytes } from "./download.js";
import { expect, test } from "./helpers.js";

/** Runs `body` in the page with a new solver, and a maker of scenes. */
async function withSolver(app, body) {
  await app.open();
  const tools = await app.page.evaluateHandle(async () => {
    const client = new URL("solver/client.js", document.querySelector("script[type=module]").src);
    const solver = (await import(client)).createSolver();
    const read = (members) => solver.call("readScene", { text: JSON.stringify({ version: 1, ...members }) });
    const apart = (gap) => read({ data: { points: [0, gap].map((x) => [x, 0]), labels: [0, 1] } });
    // This takes minutes, so a test that waits for it fails.
    const endless = await read({
      preset: { name: "spirals", size: 20000, noise: 1, seed: 1 },
      metric: { metric: "gaussian", params: { gamma: 30 } },
      machine: "banach",
      margin: { kind: "nu", value: 0.5 },
    });
    return { solver, read, apart, endless };
  });
  return tools.evaluate(body);
}

test("of the requests that wait, only the newest runs", async ({ app }) => {
  const distances = await withSolver(app, async ({ solver, apart }) => {
    const scenes = await Promise.all([1, 2, 3, 4].map(apart));
    const results = await Promise.all(scenes.map((scene) => solver.latest("stage", "solve", { scene })));
    return results.map((result) => result?.hullDistance ?? null);
  });
  expect(distances.slice(1)).toEqual([null, null, 4]);
});

test("a long fit gives way to a newer one, and other calls are answered meanwhile", async ({ app }) => {
  const outcome = await withSolver(app, async ({ solver, apart, endless }) => {
    const slow = solver.latest("stage", "solve", { scene: endless });
    const quick = await solver.latest("stage", "solve", { scene: await apart(3) });
    return [await slow, quick.hullDistance];
  });
  expect(outcome).toEqual([null, 3]);
});

test("a ranking reports its progress and can be cancelled", async ({ app }) => {
  const outcome = await withSolver(app, async ({ solver, read, apart }) => {
    const scene = await read({ preset: { name: "spirals", size: 3000, noise: 0.5, seed: 1 } });
    const controller = new AbortController();
    const onProgress = ({ done }) => done > 0 && controller.abort();
    const ended = await solver.call("rank", { scene }, { signal: controller.signal, onProgress }).catch((e) => e.name);
    const [formula] = await solver.call("formula", { scene: await apart(2) });
    return [ended, formula.text];
  });
  expect(outcome).toEqual(["AbortError", "f(x, y) = 1 x − 1"]);
});

test("new data reaches the solver exactly, and a change hands the same data back", async ({ app }) => {
  const outcome = await withSolver(app, async ({ solver, apart }) => {
    const gap = 0.1 + 0.2;
    const data = { points: [], matrix: [0, gap].map((d) => [d, gap - d]), labels: [0, 1], classes: ["p", "q"] };
    const imported = await solver.call("change", { scene: await apart(1), change: { data } });
    const { scene } = await solver.call("change", { scene: imported.scene, change: { machine: "nearest" } });
    return [scene.data === data, scene.metric.metric, (await solver.call("solve", { scene })).hullDistance];
  });
  expect(outcome).toEqual([true, "precomputed", 0.1 + 0.2]);
});

test("a refusal carries a message, and the next scene is not mixed with it", async ({ app }) => {
  const outcome = await withSolver(app, async ({ solver, apart }) => {
    const scene = await apart(5);
    const codes = [];
    for (const broken of [{ metric: { metric: "dx +" } }, { data: { ...scene.data, labels: [0, 9] } }]) {
      codes.push(await solver.call("solve", { scene: { ...scene, ...broken } }).catch((error) => error.detail.code));
    }
    return [...codes, (await solver.call("solve", { scene })).hullDistance];
  });
  expect(outcome).toEqual([expect.stringMatching(/^formula\./), "scene.bad_field", 5]);
});

test("a first visit downloads at most 2 MB before its first solved picture", async ({ browser, baseURL }) => {
  const { files } = await firstDownload(browser, baseURL);
  expect(files.map((file) => file.path)).toContainEqual(expect.stringMatching(/solver\.wasm$/));
  expect(megabytes(files)).toBeLessThanOrEqual(2);
});
