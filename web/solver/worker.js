/** The Web Worker around one Go program. Its first message is the program's address. */

import { startGo } from "./host.js";

/** @import {Request} from "./host.js" */

/** A message through a channel is the quickest way to let other messages be read. */
const channel = new MessageChannel();
let lastBeat = 0;

/** @param {() => void} resume */
function onPause(resume) {
  if (performance.now() - lastBeat > 1000) {
    lastBeat = performance.now();
    postMessage({ alive: true });
  }
  channel.port1.onmessage = () => resume();
  channel.port2.postMessage(null);
}

/** @param {string} url */
async function compile(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  // Streaming needs this type, which some static hosts do not send.
  return WebAssembly.compileStreaming(new Response(response.body, { headers: { "Content-Type": "application/wasm" } }));
}

/** @param {string} url */
async function load(url) {
  const [module] = await Promise.all([compile(url), import(new URL("wasm_exec.js", url).href)]);
  const go = await startGo(module, { onReply: (reply) => postMessage(reply), onPause });
  /** @param {MessageEvent<Request | {cancel: number}>} event */
  self.onmessage = ({ data }) => ("cancel" in data ? go.cancel(data.cancel) : go.start(data));
  postMessage({ ops: go.ops });
}

self.onmessage = ({ data }) => load(data).catch((error) => postMessage({ failed: String(error?.message ?? error) }));
