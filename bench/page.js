// Measures the download before the first solved picture, and the processor time of an idle page.
//
//     node bench/page.js

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { chromiumOptions } from "../web/test/browsers.js";
import { firstDownload, megabytes } from "../web/test/download.js";

const SETTLE_MS = 10_000;
const IDLE_MS = 15_000;

async function startServer() {
  const cwd = new URL("..", import.meta.url);
  execFileSync("go", ["build", "-o", "build/", "./cmd/server"], { cwd });
  const child = spawn("build/server", ["--addr", "127.0.0.1:0"], { cwd, stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(child.stdout, "data");
  return { child, address: String(line).match(/http\S+/)[0] };
}

async function measureDownload(browser, address) {
  const { files, elapsed } = await firstDownload(browser, address);
  const wasm = files.filter((file) => file.path.endsWith(".wasm"));
  console.log(`download before the first solved picture: ${megabytes(files).toFixed(3)} MB in ${files.length} files`);
  console.log(`  of which WebAssembly: ${megabytes(wasm).toFixed(3)} MB`);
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
