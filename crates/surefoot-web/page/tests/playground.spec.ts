/** Playing on the course. */

import { expect } from "@playwright/test";
import { download, number, place, restart, step, surefoot, test, type } from "./page";

test("keys run, jump and wall-run on the course, and the tape replays natively after a rewind", async ({
  page,
}) => {
  await expect(page.locator("#timeline")).toHaveValue(/\d\d/);
  await restart(page);
  await expect(page.locator("#mode")).toHaveText("idle");
  await page.keyboard.down("w");
  await step(page, 40);
  await expect(page.locator("#mode")).toHaveText("run");
  await expect(page.locator("#speed")).toHaveText("6.0");
  // Along the front of the yard, to the foot of the orange wall.
  await step(page, 480);
  await page.keyboard.down("d");
  await step(page, 15);
  await page.keyboard.down("Space");
  await step(page, 1);
  await expect(page.locator("#mode")).toHaveText("jump");
  await step(page, 30);
  await expect(page.locator("#mode")).toHaveText("wall run");

  const now = Number(await page.locator("#timeline").inputValue());
  await page.locator("#timeline").fill(String(now - 35));
  await expect(page.locator("#mode")).toHaveText("run");
  await step(page, 20);
  const replayed = surefoot("replay", await download(page, "#tape"));
  expect(replayed.mismatch).toBeNull();
  expect(replayed.ticks).toBeGreaterThan(550);
  await expect(page.locator("#message")).toContainText(`hash ${replayed.hash}`);
});

test("after a rewind, Step walks the recording, and only new input branches it", async ({ page }) => {
  await restart(page);
  await step(page, 19);
  await page.keyboard.down("Space");
  await step(page, 20);
  await page.keyboard.up("Space");
  const height = await page.locator("#height").textContent();
  await page.locator("#timeline").fill("5");
  await step(page, 5);
  await expect(page.locator("#mode")).toHaveText("idle");
  await expect(page.locator("#timeline")).toHaveAttribute("max", "40");
  await step(page, 30);
  await expect(page.locator("#height")).toHaveText(height ?? "");

  await page.locator("#timeline").fill("5");
  await page.keyboard.down("w");
  await step(page, 10);
  await expect(page.locator("#mode")).toHaveText("run");
  await expect(page.locator("#timeline")).toHaveAttribute("max", "15");
});

test("the ice, the belt and the lorry do what they should, and the speed is the true one", async ({
  page,
}) => {
  await restart(page);
  // The dash is 5 m in 0.2 s.
  await page.keyboard.press("e");
  await step(page, 2);
  await expect(page.locator("#speed")).toHaveText("25.0");
  await page.locator("#visit").selectOption("ice");
  await step(page, 1);
  await page.keyboard.down("w");
  // A tenth of 40 m/s², for half a second.
  await step(page, 30);
  await expect(page.locator("#speed")).toHaveText("2.0");
  await page.keyboard.up("w");
  await page.locator("#visit").selectOption("belt");
  await step(page, 120);
  expect((await place(page)).x).toBeCloseTo(-0.5, 0);
  await page.locator("#visit").selectOption("lorry");
  await step(page, 1);
  const aboard = await place(page);
  // Half of its circle, 0.8 m behind a point that is 3.2 m from the middle.
  await step(page, 314);
  const across = await place(page);
  expect(Math.hypot(across.x - aboard.x, across.z - aboard.z)).toBeCloseTo(2 * Math.hypot(3.2, 0.8), 1);
  await expect(page.locator("#height")).toHaveText("0.00");
  expect(surefoot("replay", await download(page, "#tape")).mismatch).toBeNull();
});

test("the crowd goes through the door, gathers round the player, and can be locked on to", async ({
  page,
}) => {
  await restart(page);
  await page.locator("#visit").selectOption("door");
  await page.locator("#crowd").selectOption("Queue");
  await step(page, 600);
  await page.screenshot({ path: `${process.env.SCREENSHOTS ?? "test-results"}/playground-queue.png` });
  await step(page, 2400);
  await expect(page.locator("#crowd-state")).toHaveText("14 of 14 there");
  await page.locator("#visit").selectOption("start");
  await page.locator("#crowd").selectOption("Gather");
  await step(page, 60);
  await expect(page.locator("#crowd-state")).toHaveText("0 of 14 there");
  await step(page, 2400);
  await expect(page.locator("#crowd-state")).toHaveText("14 of 14 there");

  await page.keyboard.press("l");
  await expect(page.locator("#camera")).toHaveValue("LockOn");
  await step(page, 30);
  await page.screenshot({ path: `${process.env.SCREENSHOTS ?? "test-results"}/playground-gather.png` });
});

test("the scout follows the player up the tower", async ({ page }) => {
  await expect(page.locator("#links")).toBeHidden({ timeout: 120_000 });
  await restart(page);
  await page.locator("#follow").check();
  await page.locator("#visit").selectOption("tower");
  await step(page, 1200);
  await expect(page.locator("#scout")).toHaveText("arrived");
});

test("a quarter of the pace plays 15 ticks a second", async ({ page }) => {
  await page.locator("#debug").check();
  await page.locator("#pace").selectOption("0.25");
  const missed = await page.locator("#timeline").evaluate(async (timeline: HTMLInputElement) => {
    let last = await new Promise(requestAnimationFrame);
    let seconds = 0;
    const before = timeline.valueAsNumber;
    while (seconds < 2) {
      const now = await new Promise(requestAnimationFrame);
      // The page drops what is over a quarter of a second in one frame.
      seconds += Math.min((now - last) / 1000, 0.25);
      last = now;
    }
    return timeline.valueAsNumber - before - 15 * seconds;
  });
  expect(Math.abs(missed)).toBeLessThan(1.5);
});

test("a click sends the scout, and the guard's feet slip only at a fixed speed", async ({ page }) => {
  await restart(page);
  await step(page, 200);
  await expect.poll(() => number(page, "#slip")).toBeLessThan(3);
  await page.locator("#root-motion").uncheck();
  await page.locator("#view").click({ position: { x: 360, y: 250 } });
  await step(page, 60);
  await expect(page.locator("#scout")).toHaveText("moving");
  await expect.poll(() => number(page, "#slip")).toBeGreaterThan(25);
  await step(page, 900);
  await expect(page.locator("#scout")).toHaveText("arrived");

  // The guard heeds the agents' settings: at twice the speed, its feet slip far more.
  const before = await number(page, "#slip");
  await page.locator("#groups").getByText("Agents").click();
  await type(page, "travel.speed", "5");
  await step(page, 100);
  expect(await number(page, "#slip")).toBeGreaterThan(before + 30);
});

test("a standard gamepad runs and jumps in first person, and a wheel is ignored", async ({ page }) => {
  await restart(page);
  await page.keyboard.press("v");
  await expect(page.locator("#camera")).toHaveValue("FirstPerson");
  const hold = (pressed: boolean, mapping = "standard") =>
    page.evaluate(
      async (pad) => {
        navigator.getGamepads = () => [pad as unknown as Gamepad];
        await new Promise(requestAnimationFrame);
      },
      { mapping, axes: [0, -1, 0, 0], buttons: [{ pressed }] },
    );
  await hold(false, "");
  await step(page, 40);
  await expect(page.locator("#speed")).toHaveText("0.0");
  await hold(false);
  await step(page, 40);
  await expect(page.locator("#speed")).toHaveText("6.0");
  await hold(true);
  await step(page, 5);
  await expect(page.locator("#mode")).toHaveText("jump");
});
