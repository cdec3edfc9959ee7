// Times metricmargin beside the npm packages highs and libsvm-js in Chromium, and prints one
// JSON record for each comparison.

import { close, flags, page } from "./harness.js";

const [seed, cap, only] = [Number(flags.seed), Number(flags.cap), new RegExp(flags.only)];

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
  for (const variant of winners.get(kind) ? [...VARIANTS].reverse() : VARIANTS) {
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

await close();
