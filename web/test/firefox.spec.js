// The main job in the system's Firefox. Playwright drives only its own build, so Puppeteer does this.
import { expect, test } from "@playwright/test";
import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "./browsers.js";
import { App } from "./helpers.js";

/** The number on screen, once the picture, the link and the count of points agree with it. */
async function settled(page, points) {
  await page.waitForSelector(`#hull-distance${points === undefined ? "" : `[data-points="${points}"]`}`);
  await page.waitForSelector("html[data-ready][data-saved] #stage[data-current=true]");
  return page.$eval("#hull-distance", ({ dataset }) => ({
    status: dataset.status,
    value: Number(dataset.value),
    points: Number(dataset.points),
  }));
}

test("Firefox: click points, choose a metric, drag, and share the link with Chromium", async ({ page, baseURL }) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: firefoxPath(),
    // Puppeteer sets a viewport with commands that older ESR releases lack, so the window has the size.
    defaultViewport: null,
    args: ["--width=1200", "--height=900"],
    // Firefox then looks up no host name, so it makes none of its background requests.
    extraPrefsFirefox: { "network.dns.disabled": true, "intl.accept_languages": "en" },
  });
  try {
    const firefox = await browser.newPage();
    const faults = [];
    firefox.on("pageerror", (error) => faults.push(error.message));
    await firefox.goto(baseURL);
    expect((await settled(firefox)).status).toBe("separated");

    await firefox.click('#toolbar [title="Clear all points"]');
    await settled(firefox, 0);
    const { x, y } = await (await firefox.$("#stage")).boundingBox();
    await firefox.click('[aria-label="Class A"]');
    await firefox.mouse.click(x + 200, y + 100);
    await firefox.click('[aria-label="Class B"]');
    await firefox.mouse.click(x + 380, y + 340);
    const euclidean = await settled(firefox, 2);

    await firefox.click("label:has(input[value=l1])");
    await firefox.waitForSelector("input[value=l1]:checked");
    // The points span a 3-4-5 triangle.
    await expect.poll(async () => (await settled(firefox, 2)).value / euclidean.value).toBeCloseTo(7 / 5, 1);
    await firefox.mouse.move(x + 380, y + 340);
    await firefox.mouse.down();
    await firefox.mouse.move(x + 260, y + 340, { steps: 5 });
    await firefox.mouse.up();
    const dragged = await settled(firefox, 2);
    expect(dragged.value / euclidean.value).toBeCloseTo(1, 1);

    const shot = PNG.sync.read(Buffer.from(await firefox.screenshot()));
    const [red, , blue] = shot.data.subarray(4 * (Math.round(y + 100) * shot.width + Math.round(x + 200)));
    expect(blue - red).toBeGreaterThan(100);

    const chromium = new App(page);
    await page.goto(await firefox.evaluate(() => location.href));
    await chromium.ready();
    expect(await chromium.settled()).toEqual(dragged);
    await firefox.reload();
    expect(await settled(firefox, 2)).toEqual(dragged);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
  }
});
