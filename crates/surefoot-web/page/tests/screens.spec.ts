/** The page on screens of every shape, and under fingers. */

import { join } from "node:path";
import { type Page, expect } from "@playwright/test";
import { restart, step, test } from "./page";

/** Whatever is clipped by the screen, or lies over something else. */
function clashes(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const shown = [...document.querySelectorAll(".card, #top button, #stick, #pad, aside")]
      .map((element) => ({ name: element.id || element.tagName, box: element.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 0);
    return shown.flatMap(({ name, box }, index) => {
      const isClipped =
        box.left < 0 || box.top < 0 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
      const met = shown.slice(index + 1).filter(({ box: other }) => {
        return (
          box.left < other.right - 1 &&
          other.left < box.right - 1 &&
          box.top < other.bottom - 1 &&
          other.top < box.bottom - 1
        );
      });
      return [
        ...(isClipped ? [`${name} is clipped`] : []),
        ...met.map((other) => `${name} is over ${other.name}`),
      ];
    });
  });
}

test.use({ deviceScaleFactor: 1 });

test("the page fits every screen, whichever card is shown", async ({ page }) => {
  await restart(page);
  await page.keyboard.down("w");
  await step(page, 40);
  await page.keyboard.down("Space");
  await step(page, 10);
  for (const [width, height] of [
    [390, 720],
    [844, 390],
    [820, 1180],
    [1280, 720],
    [1920, 1080],
  ] as const) {
    await page.setViewportSize({ width, height });
    await step(page, 0);
    for (const card of width < 1000 ? ["", "scene", "help", "tuning"] : [""]) {
      if (card) await page.locator(`#show-${card}`).dispatchEvent("click");
      await step(page, 0);
      expect(await clashes(page), `${width} by ${height} ${card}`).toEqual([]);
      await page.screenshot({
        path: join(process.env.SCREENSHOTS ?? "test-results", `playground-${width}${card}.png`),
      });
    }
    if (width < 1000) await page.locator("#show-tuning").dispatchEvent("click");
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });

  test("one thumb runs while the other jumps", async ({ page, context }) => {
    await restart(page);
    const finger = async (id: number, selector: string, up: number) => {
      const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator(selector).boundingBox()) ?? {};
      return { id, x: x + width / 2, y: y + height / 2 - up };
    };
    const [left, right] = [await finger(0, "#stick", 55), await finger(1, "[data-button=jump]", 0)];
    const screen = await context.newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [left] });
    await step(page, 40);
    await expect(page.locator("#speed")).toHaveText("6.0");
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [left, right] });
    await step(page, 5);
    await expect(page.locator("#mode")).toHaveText("jump");
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await step(page, 120);
    await expect(page.locator("#mode")).toHaveText("idle");
  });
});
