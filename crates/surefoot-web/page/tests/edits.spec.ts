/** A designer's work is never lost. */

import { readFileSync } from "node:fs";
import { type Page, expect } from "@playwright/test";
import { download, drop, opened, restart, step, surefoot, test, type } from "./page";

const tab = (page: Page, name: string) => page.locator("#groups").getByText(name).click();

test("a slider changes the jump, and the command reads the same tuning", async ({ page }) => {
  const top = () => page.locator("#arc-now").evaluate((arc: SVGPolylineElement) => arc.getBBox().height);
  await expect(page.locator("#jump_height")).toHaveText("2.00 m");
  const before = await top();
  await page.getByRole("slider", { name: "jump.height" }).fill("3");
  await expect(page.locator("#jump_height")).toHaveText("3.00 m");
  expect((await top()) / before).toBeCloseTo(1.5, 1);
  await restart(page);
  await page.keyboard.down("Space");
  // Under a gravity of 15 m/s², a jump of 3 m peaks after 38 ticks.
  await step(page, 38);
  await expect(page.locator("#height")).toHaveText("3.00");
  expect(surefoot("feel", await download(page, "#export")).jump_height).toBeCloseTo(3, 2);
});

test("edits outlast a reload and a preset, and a link shares them", async ({ page, context }) => {
  const height = page.locator("#jump_height");
  await type(page, "jump.height", "2.75");
  await page.locator("#preset").selectOption("precision");
  await expect(height).toHaveText("3.00 m");
  await expect(page.locator("#preset")).toHaveValue("precision");
  await page.reload();
  await opened(page);
  await expect(height).toHaveText("3.00 m");
  await page.locator("#undo").click();
  await expect(height).toHaveText("2.75 m");

  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.locator("#share").click();
  await expect(page.locator("#message")).toContainText("Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.locator("#preset").selectOption("start");
  await expect(height).toHaveText("2.00 m");
  await page.goto(link);
  await expect(height).toHaveText("2.75 m");
  await page.keyboard.press("Control+z");
  await expect(height).toHaveText("2.00 m");
  await page.goto(link.replace("height", "hieght"));
  await expect(page.locator("#message")).toContainText("The link is damaged");
  await expect(height).toHaveText("2.00 m");
});

test("the keys play after Enter, and an empty box says so until it is cured", async ({ page }) => {
  await restart(page);
  await type(page, "jump.height", "");
  await expect(page.locator("#message")).toContainText("jump.height was left empty");
  await type(page, "jump.height", "2.5");
  await expect(page.locator("#message")).toBeHidden();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.down("w");
  await step(page, 20);
  await expect(page.locator("#mode")).toHaveText("run");
  await expect(page.locator("#jump_height")).toHaveText("2.50 m");
  await page.keyboard.up("w");

  await page.locator("#debug").focus();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Space");
  await step(page, 20);
  await expect(page.locator("#root-motion")).not.toBeChecked();
  await expect(page.locator("#mode")).toHaveText("idle");
});

test("each view keeps its own camera, and files go where they belong", async ({ page }) => {
  const behind = page.locator('[id="orbit.behind"]');
  await tab(page, "Camera");
  await type(page, "orbit.behind", "5.5");
  await page.locator("#preset").selectOption("first_person");
  await expect(page.locator("#camera")).toHaveValue("FirstPerson");
  await type(page, "orbit.behind", "0.25");
  await page.keyboard.press("v");
  await expect(behind).toHaveValue("5.5");
  const saved: Promise<string>[] = [];
  page.on("download", (file) => saved.push(file.path()));
  await page.locator("#export").click();
  await expect.poll(() => saved.length).toBe(2);
  expect((await Promise.all(saved)).map((file) => readFileSync(file, "utf8")).join()).toMatch(/0\.25/);

  await tab(page, "Character");
  await drop(
    page,
    ["a.toml", "format = 1\n[orbit]\nbehind = 3.25\n"],
    ["b.toml", "format = 1\n[jump]\nheight = 1.5\n"],
  );
  await expect(page.locator("#jump_height")).toHaveText("1.50 m");
  await drop(page, ["either.toml", 'format = 1\npreset = "parkour"\n']);
  await page.getByRole("dialog").getByText("Character").click();
  await expect(page.locator("#top_speed")).toHaveText("20.00 m/s");
  await tab(page, "Camera");
  await expect(behind).toHaveValue("3.25");
  await drop(page, ["typo.toml", "format = 1\n[jump]\nhieght = 9\n"]);
  await expect(page.locator("#message")).toContainText("did you mean `height`?");
});
