// Times metricmargin beside the npm packages highs and libsvm-js in Chromium, and prints one
// JSON record for each comparison. bench/run builds what it serves.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../../web/test/browsers.js";

const { values: flags } = parseArgs({
  options: Object.fromEntries(["tools", "build", "only", "seed", "cap"].map((name) => [name, { type: "string" }])),
});
const [seed, cap, only] = [Number(flags.seed), Number(flags.cap), new RegExp(flags.only)];

const libsvm = join(flags.tools, "node_modules/libsvm-js/dist/browser/wasm");
const folders = {
  "/bench/browser/libsvm.wasm": join(libsvm, "libsvm.wasm"),
  "/libsvm/": libsvm,
  "/highs/": join(flags.tools, "node_modules/highs/build"),
  "/cases.wasm": join(flags.tools, "cases.wasm"),
  "/build/": flags.build,
  "/bench/": "bench",
  "/web/": "web",
};
const server = createServer(async (request, response) => {
  const path = new URL(request.url, "http://localhost").pathname;
  const prefix = Object.keys(folders).find((start) => path.startsWith(start));
  const body = prefix && (await readFile(join(folders[prefix], path.slice(prefix.length))).catch(() => ""));
  response.writeHead(200, {
    "Content-Type": { ".wasm": "application/wasm", "": "text/html" }[extname(path)] ?? "text/javascript",
    // Isolation gives performance.now() its full resolution.
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  });
  response.end(body ?? "");
}).listen(0, "127.0.0.1");
await once(server, "listening");

const browser = await chromium.launch(chromiumOptions());
const page = await browser.newPage();
await page.goto(`http://127.0.0.1:${server.address().port}/`);

/** Resolves to undefined if the solver is stopped after `seconds`, or fails. */
async function ask(request, seconds = 3600) {
  const reply = await page.evaluate(
    ([request, seconds]) =>
      new Promise((resolve) => {
        self.worker ??= new Worker("/bench/browser/worker.js");
        let timer;
        const end = (reply) => {
          clearTimeout(timer);
          if (!reply.result) self.worker = void self.worker.terminate();
          resolve(reply);
        };
        self.worker.onerror = (event) => end({ error: event.message ?? "the worker did not load" });
        self.worker.onmessage = ({ data }) => {
          if (data.started) timer ??= setTimeout(end, 1000 * seconds, {});
          else end(data);
        };
        self.worker.postMessage(request);
      }),
    [{ ...request, seed }, seconds],
  );
  if (reply.error) console.error(request, reply.error);
  return reply.result;
}

const print = (record) => console.log(JSON.stringify(record));

// For HiGHS, dual and primal simplex on the multipliers; for LIBSVM, shrinking on and off.
const VARIANTS = [0, 1];
const winners = new Map();
for (const name of await ask({ op: "names" })) {
  // The largest size, at up to a minute a case, is left to the native run.
  if (!only.test(name) || name.endsWith("/5000")) continue;
  const ours = await ask({ op: "ours", name });
  const [op, kind] = [name.startsWith("banach") ? "highs" : "libsvm", name.replace(/\d+$/, "")];
  const record = { case: name, peer: `${op}-browser`, ours: ours.seconds, theirs: cap, value: ours.value };
  for (const variant of winners.get(kind) ? VARIANTS.toReversed() : VARIANTS) {
    const peer = await ask({ op, name, variant }, record.theirs + Math.min(2 * record.theirs, 1) + 0.5);
    if (peer && peer.seconds < record.theirs) {
      Object.assign(record, { theirs: peer.seconds, peerValue: peer.value, variant });
      winners.set(kind, variant);
    }
    if (record.theirs > 3) break;
  }
  print(record);
}

const view = { x: 0, y: 0, width: 10, height: 7 };
const layers = ["field", "margins", "support", "errors", "hulls", "ball", "grid"];
for (const family of ["moons", "spirals"]) {
  const name = `hilbert/${family}/gaussian/c=1/200`;
  const margin = { kind: "c", value: 1 };
  const scenes = {
    "hilbert gaussian": { machine: "hilbert", metric: { metric: "gaussian", params: { gamma: 1 } }, margin },
    "banach l2": { machine: "banach", metric: { metric: "l2" }, margin },
    "banach l1": { machine: "banach", metric: { metric: "l1" }, margin },
    "line l2": { machine: "line", metric: { metric: "l2" }, margin: { kind: "nu", value: 0.9 } },
  };
  for (const [label, scene] of Object.entries(scenes)) {
    const title = `drag/${family}/${label}/200`;
    if (only.test(title))
      print({ case: title, peer: "drag", ...(await ask({ op: "drag", name, scene: { ...scene, view, layers } })) });
  }
}

await browser.close();
server.close();
