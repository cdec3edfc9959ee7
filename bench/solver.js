// Runs the page's solver in Node, with the same glue as its worker.

import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { startGo } from "../web/solver/host.js";

/**
 * Loads a program from the folder that holds it and wasm_exec.js, such as the build
 * folder of `go run ./cmd/server --export DIR`.
 */
export async function loadSolver(path) {
  await import(new URL("wasm_exec.js", pathToFileURL(path)));
  const waiting = new Map();
  const go = await startGo(await WebAssembly.compile(await readFile(path)), {
    onPause: setImmediate,
    onReply({ id, result, error, crash, progress }) {
      if (progress) return;
      if (error || crash) waiting.get(id).reject(new Error(crash ?? error.text));
      else waiting.get(id).resolve(result);
      waiting.delete(id);
    },
  });
  let lastId = 0;
  const call = (op, { scene, ...args }) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      go.start({ id: lastId, op, args, scene: scene && { ...scene, data: undefined }, data: scene?.data });
    });
  return { call };
}

/** The scenes of one second's drag: the first point goes across the classes and back. */
export function dragSteps(scene) {
  return Array.from({ length: 60 }, (_, step) => {
    const y = Math.round(150 * Math.sin((step * Math.PI) / 30 + 0.05)) / 100;
    return { ...scene, data: { ...scene.data, points: scene.data.points.with(0, [0.5, y]) } };
  });
}
