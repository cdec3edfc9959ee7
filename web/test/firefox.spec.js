// The main job in the system's Firefox, and in the oldest that the page serves.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { PNG } from "pngjs";
import { findBrowser } from "./browsers.js";
import { App, colourGap } from "./helpers.js";
import { Firefox } from "./marionette.js";

const button = (name) => `//button[not(@disabled or @aria-disabled="true")][.//*[text()="${name}"]]`;
const inDialog = (selector) => `//dialog[@open]${selector}`;

/** The number on screen, once the picture, the link and the count of points agree with it. */
async function settled(firefox, points) {
  await firefox.find(`#hull-distance${points === undefined ? "" : `[data-points="${points}"]`}`);
  await firefox.find("html[data-ready][data-saved] #stage[data-current=true]");
  return firefox.evaluate(() => {
    const { status, value, points } = document.querySelector("#hull-distance").dataset;
    return { status, value: Number(value), points: Number(points) };
  });
}

async function chooseFromMenu(firefox, menu, item) {
  await firefox.click(button(menu));
  await firefox.click(inDialog(button(item)));
}

/** Keeps a screenshot among the test's results, and returns the [r, g, b] of a pixel of it. */
async function photograph(firefox, name, [x, y] = [2, 2]) {
  const shot = await firefox.screenshot();
  writeFileSync(test.info().outputPath(`${name}.png`), shot);
  const { data, width } = PNG.sync.read(shot);
  return [...data.subarray(4 * (Math.round(y) * width + Math.round(x))).subarray(0, 3)];
}

async function clickAndDrag(firefox) {
  await firefox.click('#toolbar [title="Clear all points"]');
  await settled(firefox, 0);
  const { x, y } = await firefox.evaluate(() => document.querySelector("#stage").getBoundingClientRect().toJSON());
  await firefox.click('[aria-label="Class A"]');
  await firefox.stroke([x + 200, y + 100]);
  await firefox.click('[aria-label="Class B"]');
  await firefox.stroke([x + 380, y + 340]);
  const euclidean = await settled(firefox, 2);

  await firefox.click("input[value=l1]");
  await firefox.find("[data-checked] > input[value=l1]");
  // The points span a 3-4-5 triangle.
  const ratio = async () => (await settled(firefox, 2)).value / euclidean.value;
  await expect.poll(ratio).toBeCloseTo(7 / 5, 1);
  await firefox.stroke([x + 380, y + 340], [x + 320, y + 340], [x + 260, y + 340]);
  await expect.poll(ratio).toBeCloseTo(1, 1);
  const [red, , blue] = await photograph(firefox, "two-points", [x + 200, y + 100]);
  expect(blue - red).toBeGreaterThan(100);
}

async function switchTheme(firefox) {
  expect(await firefox.evaluate(() => document.querySelector("[role=menu]")?.offsetHeight ?? 0)).toBe(0);
  expect(colourGap(await photograph(firefox, "light"), [0xf2, 0xf2, 0xee])).toBe(0);
  await firefox.click(button("More"));
  await photograph(firefox, "menu");
  await firefox.click(inDialog(button("Dark theme")));
  await settled(firefox);
  expect(colourGap(await photograph(firefox, "dark"), [0x0b, 0x0e, 0x14])).toBe(0);
}

async function importAndExport(firefox) {
  const file = test.info().outputPath("points.csv");
  writeFileSync(file, "x,y,class\n0,0,cat\n0,1,cat\n5,0,dog\n5,1,dog\n");
  await chooseFromMenu(firefox, "Data", "Import points or a scene…");
  await firefox.type("input[type=file]", file);
  await firefox.find(inDialog(button("Import")));
  await photograph(firefox, "import");
  await firefox.click(inDialog(button("Import")));
  expect((await settled(firefox, 4)).status).toBe("separated");

  await chooseFromMenu(firefox, "Share", "Export…");
  await firefox.click("input[value=png]");
  await firefox.click(button("Download"));
  await photograph(firefox, "export");
  await expect(() => {
    const saved = readFileSync(join(firefox.downloads, readdirSync(firefox.downloads)[0]));
    expect(PNG.sync.read(saved).width).toBeGreaterThan(1000);
  }).toPass({ timeout: 20_000 });
  await firefox.click(inDialog(button("Close")));
}

async function takeLesson(firefox) {
  await firefox.click(button("Lessons"));
  await firefox.click("[data-lesson=norms]");
  await firefox.find("#lesson[data-step=norms-1][data-goal=open]");
  await firefox.click("input[value=l1]");
  await firefox.find("#lesson[data-goal=met]");
  expect((await settled(firefox, 2)).value).toBeCloseTo(7, 9);
  await photograph(firefox, "lesson");
}

for (const [browser, version] of [
  ["firefox", /^\d{3}\./],
  ["firefox_115", /^115\./],
]) {
  test(`${browser}: points, menus, themes, a link, import, export and a lesson`, async ({ page, baseURL }) => {
    await Firefox.run(findBrowser(browser), test.info().outputPath(), async (firefox) => {
      expect(firefox.version).toMatch(version);
      await firefox.goto(baseURL);
      expect((await settled(firefox)).status).toBe("separated");
      await firefox.evaluate(() => {
        window.faults = [];
        addEventListener("error", (event) => faults.push(event.message));
        addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
      });
      await switchTheme(firefox);
      await clickAndDrag(firefox);
      const [drawn, link] = [await settled(firefox), await firefox.evaluate(() => location.href)];
      await importAndExport(firefox);
      await takeLesson(firefox);
      expect(await firefox.evaluate(() => faults)).toEqual([]);

      const chromium = new App(page);
      await page.goto(link);
      await chromium.ready();
      expect(await chromium.settled()).toEqual(drawn);
      await firefox.goto("about:blank");
      await firefox.goto(link);
      expect(await settled(firefox, 2)).toEqual(drawn);
    });
  });
}
