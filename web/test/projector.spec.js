// Presentation mode on a small projector.
import { expect, test, twoClasses } from "./helpers.js";
import { expectLegible, inEachLessonStep, inEachSituation } from "./legibility.js";

test.use({ viewport: { width: 1280, height: 720 } });

const FOR_THE_ROOM = {
  least: 24,
  // The lecturer's own buttons.
  mayBeSmall: "#lesson footer, .view-buttons, .remedies, .row > .button, #toolbar [data-tool], #notices",
};

test("all that the room reads has 24 px and is on the screen, in every view", async ({ app }) => {
  await app.open({ scene: { present: true } });
  await inEachSituation(app, (name) =>
    // A formula's editor pushes the last of the lecturer's buttons under the side bar's cue.
    expectLegible(app, { ...FOR_THE_ROOM, ...(name === "a formula" && { mayScroll: ".view-buttons" }) }),
  );
});

test("a 4:3 projector shows the same, in type that takes the same share of its width", async ({ app, page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  await app.open({ scene: { present: true, open: "embedding", machine: "banach" } });
  await page.locator("#figure-difference").waitFor();
  await expectLegible(app, { ...FOR_THE_ROOM, least: (24 * 1024) / 1280 });
});

test("all is legible in every lesson step, before and after its task", async ({ app, page }) => {
  test.slow();
  await app.open();
  // The kernel's formula is in view, but not the distance that it induces.
  const limits = { ...FOR_THE_ROOM, mayScroll: ".metrics-induced" };
  await inEachLessonStep(app, async () => {
    await app.commit({ present: true });
    await expectLegible(app, limits);
    await app.button("Show me").click();
    await page.locator("#lesson[data-goal=met]").waitFor();
    await expectLegible(app, limits);
  });
});

test("Ebitengine's picture has the same large labels", async ({ app, page }) => {
  await app.open({ renderer: "ebiten", scene: { present: true } });
  await expect(page.locator("#stage .labels .tick").first()).toBeVisible();
  await expectLegible(app, FOR_THE_ROOM);
});

test("a long status waits for the end of a drag before it takes room from the stage", async ({ app, page }) => {
  await app.open({
    scene: {
      present: true,
      data: twoClasses(
        [
          [-2, 0],
          [0, 0],
        ],
        [
          [2, 0],
          [2, 1],
        ],
      ),
      snap: 1,
    },
  });
  const { height } = await app.stage.boundingBox();
  await app.hover([2, 0]);
  await page.mouse.down();
  await app.hover([-1, 0], 5);
  await expect(app.distance).toHaveAttribute("data-status", "overlap");
  expect((await app.stage.boundingBox()).height).toBeCloseTo(height, 1);
  await page.mouse.up();
  await expectLegible(app, FOR_THE_ROOM);
  expect((await app.stage.boundingBox()).height).toBeLessThan(height);
});
