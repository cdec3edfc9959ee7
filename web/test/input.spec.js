// Input does what the user meant, and nothing else.
import { expect, test } from "./helpers.js";

test("a click outside a menu only closes it, and the keyboard works it", async ({ app, page }) => {
  await app.open();
  const { data } = await app.scene();
  const [opener, menu] = [app.button("Stage options"), page.getByRole("menu")];
  await opener.click();
  await expect(menu.getByRole("menuitemcheckbox", { name: "Snap to grid" })).toBeFocused();
  await app.click([-3, 0]);
  await expect(menu).toHaveCount(0);
  await expect(opener).toBeFocused();
  await expect(opener).toHaveAttribute("aria-expanded", "false");
  expect((await app.scene()).data).toEqual(data);

  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowUp");
  await expect(menu.getByRole("menuitem", { name: "How to use it" })).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(menu).toHaveCount(0);
  await expect(app.stage).toBeFocused();
});
