// The oldest browsers: the linter that keeps the page within them, and what still older ones see.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beyondFloor } from "./floor/index.js";
import { expect, test } from "./helpers.js";

/** A file, a line of it, and what the linter must name there. */
const LINES = [
  ["a.css", "a { color: light-dark(red, blue) }", "css.types.color.light-dark"],
  ["a.css", ":root { --ink: light-dark(red, blue) }", "css.types.color.light-dark"],
  ["a.css", "a { color: var(--ink, color-mix(in srgb, red, blue)) }", "css.types.color.color-mix"],
  ["a.css", "a { & b { top: 0 } }", "css.selectors.nesting"],
  ["a.css", "a { .b { top: 0 } }", "css.selectors.nesting"],
  ["a.css", "a:has(b) { top: 0 }", "css.selectors.has"],
  ["a.css", "a { display: grid; grid-template-rows: subgrid }", "css.properties.grid-template-rows.subgrid"],
  ["a.css", "a { top: 1lh }", "css.types.length.lh"],
  ["a.css", "@starting-style { a { top: 0 } }", "css.at-rules.starting-style"],
  ["a.css", "@media (width < 1rem) { a:is(b) { height: 1dvh } }", null],
  ["a.html", '<div id="a" popover="auto">', "html.global_attributes.popover"],
  ["a.html", '<dialog title="popover">', null],
  ["a.js", "document.body.showPopover();", "api.HTMLElement.showPopover"],
  ["a.js", 'export const attributes = { popover: "auto" };', "html.global_attributes.popover"],
  ["a.js", 'document.querySelector(":popover-open");', "css.selectors.popover-open"],
  ["a.js", "[1].with(0, 2);", "javascript.builtins.Array.with"],
  ["a.js", "new Float64Array(1).toSorted();", "javascript.builtins.TypedArray.toSorted"],
  ["a.js", "Promise.withResolvers();", "javascript.builtins.Promise.withResolvers"],
  ["a.js", 'URL.canParse("");', "api.URL.canParse_static"],
  ["a.js", 'document.querySelector("a")?.ariaHidden;', "api.Element.ariaHidden"],
  ["a.js", "requestIdleCallback(() => {});", "api.Window.requestIdleCallback"],
  ["a.js", "({ with: () => [1].at(-1) }).with();", null],
  ["b.js", "/[a--b]/v;", "the syntax is not that of ES2022"],
  ["floor.js", "let a;", "the syntax is not that of ES5"],
];

test("the linter names each line that the oldest browsers would fail on, and no other", () => {
  const site = test.info().outputPath("site");
  mkdirSync(site);
  const files = {};
  const expected = LINES.flatMap(([file, line, named]) => {
    files[file] = [...(files[file] ?? []), line];
    return named ? `${file}:${files[file].length}: ${named}` : [];
  });
  for (const [file, lines] of Object.entries(files)) writeFileSync(join(site, file), lines.join("\n"));
  const found = new Set(beyondFloor(site).map((fault) => fault.split(" is not in ")[0]));
  expect([...found].sort()).toEqual(expected.sort());
});

for (const [name, lack] of Object.entries({
  MathML: () => delete window.MathMLElement,
  "ranges in media queries": () =>
    Object.assign(window, { matchMedia: () => Object.assign(new EventTarget(), { matches: false }) }),
  "module workers": () =>
    Object.assign(window, {
      Worker: class {
        terminate() {}
      },
    }),
})) {
  test(`a browser without ${name} shows one sentence, in both languages`, async ({ page }) => {
    await page.addInitScript(lack);
    await page.goto(".");
    const sentence = /^This page needs a newer browser[^\n]*later\.\s+本页面需要[^\n]*版本。$/;
    await expect(page.locator("body")).toHaveText(sentence, { useInnerText: true });
  });
}
