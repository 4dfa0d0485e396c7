/** Opening levels. */

import { expect, test as plain } from "@playwright/test";
import { DECK, drop, place, restart, step, test } from "./page";

test("a level shows at once while paused, takes a new scale, and has a start that can be moved", async ({
  page,
}) => {
  await restart(page);
  await drop(page, ["deck.mtl", "newmtl wood\n"], ["deck.obj", DECK]);
  await expect(page.locator("#message")).toHaveText("Loaded deck.obj. deck.mtl is not needed.");
  await expect.poll(async () => (await place(page)).y).toBeCloseTo(1, 1);
  await page.locator("#scale").fill("2");
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await place(page)).y).toBeCloseTo(2, 1);

  const start = await place(page);
  await page.locator("#click").selectOption("spawn");
  await page.locator("#view").click({ position: { x: 360, y: 250 } });
  await expect.poll(async () => (await place(page)).x).toBeGreaterThan(start.x + 1);
  const moved = await place(page);
  await page.keyboard.down("s");
  await step(page, 20);
  await page.keyboard.press("r");
  await expect.poll(() => place(page)).toEqual(moved);
});

test("a bad level names its cause and its cure, and changes nothing", async ({ page }) => {
  await restart(page);
  const message = page.locator("#message");
  await drop(page, ["<b>cut.glb", "glTF\u0002"]);
  await expect(message).toContainText("<b>cut.glb: ");
  await drop(page, ["a.png", "\x89PNG"]);
  await expect(message).toContainText("a.png is a picture");
  await drop(page, ["lying.obj", "v -9 -9 1\nv 9 -9 1\nv 9 9 1\nv -9 9 1\nf 1 2 3 4\n"]);
  await expect(message).toContainText('choose "Z up"');
  expect(await place(page)).toEqual({ x: 0, y: 0, z: 4.5 });
  await page.locator("#up").selectOption("z");
  await expect(message).toHaveText("Loaded lying.obj with Z up.");
  await expect.poll(async () => (await place(page)).y).toBeCloseTo(1, 1);

  // There is no room for a guard on so small a floor.
  await page.locator("#scale").fill("0.1");
  await page.keyboard.press("Enter");
  await expect(page.locator("#guard")).toBeHidden();
});

test("a load shows its progress and can be cancelled", async ({ page }) => {
  await restart(page);
  // A worker that never arrives stands in for a level that takes long.
  await page.route(/baker/, () => {});
  await drop(page, ["deck.obj", DECK]);
  await expect(page.locator("#progress")).toBeVisible();
  await page.locator("#cancel").click();
  await expect(page.locator("#message")).toHaveText("Stopped loading deck.obj.");
  expect((await place(page)).z).toBe(4.5);
});

test("a GLB that is chosen becomes the level", async ({ page }) => {
  await page.locator("#level-file").setInputFiles("../../bevy_surefoot/assets/keep.glb");
  await expect(page.locator("#message")).toHaveText("Loaded keep.glb.");
  await expect(page.locator("#mode")).toHaveText("idle");
});

plain("without its WebAssembly the page says so", async ({ page }) => {
  await page.route(/\.wasm/, (route) => route.abort());
  await page.goto("/");
  await expect(page.locator("#mode")).toHaveText("stopped");
  await expect(page.locator("#message")).toContainText("WebAssembly did not load");
});
