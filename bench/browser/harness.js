// Opens an empty page in Chromium, on a server that holds the solvers. bench/run builds them.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../../web/test/browsers.js";

export const { values: flags } = parseArgs({
  options: Object.fromEntries(["tools", "build", "only", "seed", "cap"].map((name) => [name, { type: "string" }])),
});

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
export const page = await browser.newPage();
await page.goto(`http://127.0.0.1:${server.address().port}/`);

export async function close() {
  await browser.close();
  server.close();
}
