// Measures the download before the first solved picture, and the processor time of an idle page.
//
//     node bench/page.js

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../web/test/browsers.js";

const SETTLE_MS = 10_000;
const IDLE_MS = 15_000;

async function startServer() {
  const cwd = new URL("..", import.meta.url);
  execFileSync("go", ["build", "-o", "build/", "./cmd/server"], { cwd });
  const child = spawn("build/server", ["--addr", "127.0.0.1:0"], { cwd, stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(child.stdout, "data");
  return { child, address: String(line).match(/http\S+/)[0] };
}

/**
 * Counts bytes between the server and the browser, where a worker's requests show too. The
 * page starts its later downloads as soon as it has a picture, so they are told apart by when
 * they were asked for.
 */
async function measureDownload(browser, address) {
  const files = [];
  const proxy = createServer((incoming, outgoing) => {
    const file = { path: incoming.url, askedAt: Date.now(), bytes: 0 };
    files.push(file);
    request(new URL(incoming.url, address), { headers: incoming.headers }, (response) => {
      response.on("data", (chunk) => {
        file.bytes += chunk.length;
      });
      response.pipe(outgoing.writeHead(response.statusCode, response.headers));
    }).end();
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const page = await browser.newPage();
  await page.addInitScript(() => {
    new MutationObserver(() => {
      if (document.querySelector("#stage[data-current=true]")) window.solved ??= [Date.now(), performance.now()];
    }).observe(document, { subtree: true, attributes: true });
  });
  await page.goto(`http://127.0.0.1:${proxy.address().port}/`);
  const [solvedAt, elapsed] = await (await page.waitForFunction(() => window.solved)).jsonValue();
  await page.close();
  proxy.close();
  proxy.closeAllConnections();

  const early = files.filter((file) => file.askedAt <= solvedAt);
  const megabytes = (list) => (list.reduce((sum, file) => sum + file.bytes, 0) / 1e6).toFixed(3);
  const wasm = early.filter((file) => file.path.endsWith(".wasm"));
  console.log(`download before the first solved picture: ${megabytes(early)} MB in ${early.length} files`);
  console.log(`  of which WebAssembly: ${megabytes(wasm)} MB`);
  console.log(`first solved picture, on loopback: ${elapsed.toFixed(0)} ms`);
}

/** Adds up every process of the browser, the GPU's included. */
async function measureIdle(browser, address, renderer) {
  const session = await browser.newBrowserCDPSession();
  const seconds = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return new Map(processInfo.map(({ id, cpuTime }) => [id, cpuTime]));
  };
  const page = await browser.newPage();
  await page.goto(`${address}?renderer=${renderer}`);
  await page.waitForSelector(`html[data-ready] #stage[data-renderer=${renderer}]`);
  await sleep(SETTLE_MS);
  const before = await seconds();
  await sleep(IDLE_MS);
  const used = [...(await seconds())].reduce((sum, [id, time]) => sum + time - (before.get(id) ?? 0), 0);
  console.log(`idle on ${renderer}: ${((100 * used) / (IDLE_MS / 1000)).toFixed(1)}% of a core`);
  await page.close();
}

const { child, address } = await startServer();
process.on("exit", () => child.kill());
const browser = await chromium.launch(chromiumOptions());
await measureIdle(browser, address, "svg");
await measureIdle(browser, address, "ebiten");
// Last, so that the server has compressed its files already.
await measureDownload(browser, address);
await browser.close();
child.kill();
