// A link comes from a stranger. Whatever it holds must stay text.
import { expect, test, twoClasses } from "./helpers.js";

const markup = (name) => `"><b class=leak>${name}</b>`;

test("markup in a link's title, note, classes, names and formula stays text", async ({ app, page }) => {
  const data = {
    ...twoClasses(
      [
        [0, 0],
        [-1, 1],
      ],
      [
        [2, 1],
        [2, -1],
      ],
    ),
    classes: ["first", "second"].map(markup),
    names: ["a", "b", "c", "d"].map(markup),
    columns: ["x", "y"].map(markup),
    source: markup("source"),
  };
  await app.open({ scene: { data, machine: "banach", title: markup("title"), note: markup("note") } });
  const link = await app.link();
  await page.goto("about:blank");
  await page.goto(link);
  await app.ready();
  const leaks = await page.evaluateHandle(() => {
    const found = new Set(document.querySelectorAll(".leak"));
    const look = () =>
      document.querySelector(".leak") && found.add(document.querySelector(".leak").parentElement.outerHTML);
    new MutationObserver(look).observe(document, { childList: true, subtree: true });
    return found;
  });

  for (const name of ["title", "note", "first"]) await expect(page.locator("body")).toContainText(markup(name));
  await expect(page).toHaveTitle(/<b class=leak>title/);
  for (const summary of await page.locator("#sidebar details:not([open]) > summary").elementHandles())
    await summary.click();
  await app.click([0, 0]);
  for (const open of ["embedding", "compare", "watch"]) {
    await app.commit({ open });
    await expect(page.locator("#view svg[viewBox]:not(.icon)").first()).toBeVisible();
  }
  await app.commit({ open: undefined, metric: { metric: `|dx| + ${markup("formula")}` } });
  await expect(app.distance).toHaveAttribute("data-status", "error");
  expect(await leaks.evaluate((found) => [...found].map(String))).toEqual([]);
});
