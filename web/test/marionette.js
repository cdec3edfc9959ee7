// Drives Firefox by Marionette, its own WebDriver protocol. Playwright drives only its own build,
// and Puppeteer nothing as old as Firefox 115.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect } from "@playwright/test";

const PATIENCE_MS = 30_000;
const PREFERENCES = {
  "marionette.port": 0,
  // Firefox then looks up no host name, so it makes none of its background requests.
  "network.dns.disabled": true,
  "intl.accept_languages": "en",
  "browser.download.folderList": 2,
  "browser.download.alwaysOpenPanel": false,
};

/** Each message is its length in bytes, a colon, and JSON. Returns a function that sends a command. */
function converse(socket) {
  const waiting = new Map();
  let [unread, lastId] = [Buffer.alloc(0), 0];
  socket.on("data", (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    for (;;) {
      const start = unread.indexOf(":") + 1;
      const end = start + Number(unread.subarray(0, start - 1));
      if (start === 0 || unread.length < end) return;
      const { 1: id, 2: error, 3: result } = JSON.parse(unread.subarray(start, end));
      unread = unread.subarray(end);
      waiting.get(id)?.(error, result);
    }
  });
  const failAll = () => {
    for (const settle of waiting.values()) settle({ message: "Firefox has gone" });
  };
  socket.on("error", failAll).on("close", failAll);
  return (command, parameters = {}) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, (error, result) =>
        error ? reject(new Error(`${command}: ${error.message}`)) : resolve(result?.value ?? result),
      );
      const message = JSON.stringify([0, lastId, `WebDriver:${command}`, parameters]);
      socket.write(`${Buffer.byteLength(message)}:${message}`);
    });
}

export class Firefox {
  /** Runs `use` with a Firefox whose profile and downloads lie in `folder`. */
  static async run(path, folder, use) {
    const [profile, downloads] = ["profile", "downloads"].map((name) => join(folder, name));
    for (const each of [profile, downloads]) mkdirSync(each, { recursive: true });
    const preferences = Object.entries({ ...PREFERENCES, "browser.download.dir": downloads });
    const lines = preferences.map((pair) => `user_pref(${pair.map((part) => JSON.stringify(part))});\n`);
    writeFileSync(join(profile, "user.js"), lines.join(""));
    const flags = ["--headless", "--marionette", "--no-remote", "--profile", profile, "--width=1280", "--height=860"];
    const child = spawn(path, flags, { stdio: ["ignore", "ignore", "pipe"] });
    let complaints = "";
    child.stderr.on("data", (chunk) => (complaints += chunk));
    const exited = once(child, "exit");
    try {
      let port;
      await expect(() => {
        expect(child.exitCode, complaints).toBeNull();
        port = Number(readFileSync(join(profile, "MarionetteActivePort"), "utf8"));
        expect(port).toBeGreaterThan(0);
      }).toPass({ timeout: PATIENCE_MS, intervals: [100] });
      const socket = connect(port, "127.0.0.1");
      await once(socket, "data"); // the greeting
      const send = converse(socket);
      const { capabilities } = await send("NewSession", { timeouts: { implicit: PATIENCE_MS } });
      await use(Object.assign(new Firefox(), { send, downloads, version: capabilities.browserVersion }));
    } finally {
      child.kill();
      await exited;
    }
  }

  goto(url) {
    return this.send("Navigate", { url });
  }

  async evaluate(task, ...args) {
    return (await this.send("ExecuteScript", { script: `return [(${task})(...arguments)]`, args, sandbox: null }))[0];
  }

  /** Waits for an element, by XPath if the selector starts with a slash, and returns its handle. */
  async find(selector) {
    const using = selector.startsWith("/") ? "xpath" : "css selector";
    return Object.values(await this.send("FindElement", { using, value: selector }))[0];
  }

  async click(selector) {
    await this.send("ElementClick", { id: await this.find(selector) });
  }

  /** Types into a field, or gives a file chooser a path. */
  async type(selector, text) {
    await this.send("ElementSendKeys", { id: await this.find(selector), text });
  }

  async isShown(selector) {
    return this.send("IsElementDisplayed", { id: await this.find(selector) });
  }

  /** Presses the mouse at the first pixel and lets go at the last. */
  async stroke(...pixels) {
    const [first, ...rest] = pixels.map(([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) }));
    const perform = (actions) => this.send("PerformActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    // Firefox 115's driver would count this as the second half of any recent click, however far away.
    await perform([first]);
    await this.send("ReleaseActions");
    await perform([first, { type: "pointerDown", button: 0 }, ...rest, { type: "pointerUp", button: 0 }]);
  }

  async screenshot() {
    return Buffer.from(await this.send("TakeScreenshot", { full: false }), "base64");
  }
}
