// Drives the page as a visitor would, and reads what it shows.
import { test as base, expect } from "@playwright/test";
import { PNG } from "pngjs";

export { expect };

export const RENDERERS = ["svg", "ebiten"];

/** Scene data for the classes A (−1) and B (+1). */
export function twoClasses(negatives, positives) {
  return {
    points: [...negatives, ...positives],
    labels: [...negatives.map(() => 0), ...positives.map(() => 1)],
    classes: ["A", "B"],
  };
}

/** The greatest difference between two colours in any of red, green and blue. */
export const colourGap = (a, b) => Math.max(...[0, 1, 2].map((channel) => Math.abs(a[channel] - b[channel])));

export class App {
  /** @param {import("@playwright/test").Page} page */
  constructor(page) {
    this.page = page;
    this.stage = page.locator("#stage");
    this.distance = page.locator("#hull-distance");
    this.status = page.locator("#status");
    this.notices = page.locator("#notices");
  }

  /** Opens the page. `scene` overrides parts of the opening scene. */
  async open({ scene, fragment = "", query = "", renderer = "svg", origin = "" } = {}) {
    const search = [`renderer=${renderer}`, query].filter(Boolean).join("&");
    await this.page.goto(`${origin || "."}/?${search}${fragment && `#${fragment}`}`);
    await this.ready();
    await expect(this.stage).toHaveAttribute("data-renderer", renderer, { timeout: 60_000 });
    if (scene) await this.commit({ ...(scene.data && { preset: undefined }), ...scene });
    return this.settled();
  }

  async ready() {
    await this.page.locator("html[data-ready]").waitFor({ state: "attached" });
  }

  /** Calls an export of web/shell/index.js in the page. */
  shell(name, ...args) {
    return this.page.evaluate(
      async ([name, args]) => {
        const shell = await import(new URL("shell/index.js", document.querySelector("script[type=module]").src));
        return shell[name](...args);
      },
      [name, args],
    );
  }

  scene() {
    return this.shell("scene");
  }

  commit(patch) {
    return this.shell("commit", patch);
  }

  /** Waits until the number and the picture belong to the current scene. */
  async settled() {
    const found = await this.page.waitForFunction(() => {
      const { status, value, points } = document.querySelector("#hull-distance").dataset;
      const drawn = document.querySelector("#stage").dataset.current === "true";
      return drawn && { status, value: value === "" ? null : Number(value), points: Number(points) };
    });
    return found.jsonValue();
  }

  /** The page's coordinates of a position in the plane. */
  async pixelOf([x, y]) {
    const [{ view }, box] = await Promise.all([this.scene(), this.stage.boundingBox()]);
    const [width, height] = [Math.round(box.width), Math.round(box.height)];
    const scale = Math.min(width / view.width, height / view.height);
    return [box.x + width / 2 + (x - view.x) * scale, box.y + height / 2 - (y - view.y) * scale];
  }

  async click(at) {
    await this.stage.scrollIntoViewIfNeeded();
    await this.page.mouse.click(...(await this.pixelOf(at)));
  }

  async hover(at, steps = 1) {
    await this.page.mouse.move(...(await this.pixelOf(at)), { steps });
  }

  async drag(from, to) {
    await this.stage.scrollIntoViewIfNeeded();
    const [start, end] = [await this.pixelOf(from), await this.pixelOf(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down();
    await this.page.mouse.move(...end, { steps: 5 });
    await this.page.mouse.up();
  }

  /** The [r, g, b] on screen at each position, from one screenshot. */
  async coloursAt(positions) {
    const shot = PNG.sync.read(await this.page.screenshot());
    const ratio = shot.width / this.page.viewportSize().width;
    const pixels = await Promise.all(positions.map((at) => this.pixelOf(at)));
    return pixels.map(([x, y]) => {
      const offset = 4 * (Math.floor(y * ratio) * shot.width + Math.floor(x * ratio));
      return [...shot.data.subarray(offset, offset + 3)];
    });
  }

  async colourAt(at) {
    return (await this.coloursAt([at]))[0];
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Clicks a radio button, and waits for the new picture. */
  async choose(name) {
    await this.page.getByRole("radio", { name }).click();
    return this.settled();
  }

  /** Opens a closed section of the side bar. */
  async disclose(title) {
    await this.page.locator("summary", { hasText: title }).click();
  }

  async menu(name, item) {
    await this.button(name).click();
    await this.page
      .getByRole("menuitem", { name: item })
      .or(this.page.getByRole("menuitemcheckbox", { name: item }))
      .click();
  }

  /** The address, once it holds the current scene. */
  async link() {
    await this.settled();
    await this.page.locator("html[data-saved]").waitFor({ state: "attached" });
    return this.page.evaluate(() => location.href);
  }

  /** Opens the current link in a fresh page. */
  async reopen() {
    const link = await this.link();
    const other = new App(await this.page.context().newPage());
    await other.page.goto(link);
    await other.ready();
    return other;
  }
}

export const test = base.extend({
  app: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      const foreign = request.url().startsWith("http") && new URL(request.url()).origin !== new URL(page.url()).origin;
      if (foreign && !request.isNavigationRequest()) faults.push(`request to ${request.url()}`);
    });
    await use(new App(page));
    expect(faults).toEqual([]);
  },
});
