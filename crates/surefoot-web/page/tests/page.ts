/** The words that the page's tests are written in. */

import { execFileSync } from "node:child_process";
import { type Page, expect, test as plain } from "@playwright/test";

export async function opened(page: Page): Promise<void> {
  await expect(page.locator("#mode")).toHaveText("idle", { timeout: 120_000 });
}

/** Every test opens the page, and fails on a console error or on a request to anywhere else. */
export const test = plain.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().includes(baseURL ?? "") || faults.push(request.url()));
    await page.goto("/");
    await opened(page);
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** A floor at y = 1. */
export const DECK = "o floor\nv -9 1 -9\nv 9 1 -9\nv 9 1 9\nv -9 1 9\nf 1 2 3 4\n";

/** Drops files on the page, each a name and its contents. */
export function drop(page: Page, ...files: [string, string | Buffer][]): Promise<void> {
  return page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    files.map(([name, contents]) => ({ name, bytes: [...Buffer.from(contents)] })),
  );
}

/** Plays exactly this many ticks, however slowly the machine draws. */
export function step(page: Page, ticks: number): Promise<void> {
  return page.locator("#step").evaluate(async (button: HTMLElement, ticks) => {
    for (let tick = 0; tick < ticks; tick++) button.click();
    await new Promise(requestAnimationFrame);
  }, ticks);
}

/** Pauses and begins the course afresh, so that the crowd is in the same places however long the page took to open. */
export async function restart(page: Page): Promise<void> {
  await step(page, 1);
  // A scout at the player's heels would get in the way of most tests.
  await page.locator("#follow").evaluate((box: HTMLInputElement) => box.checked && box.click());
  await page.locator("#course").dispatchEvent("click");
  await expect(page.locator("#timeline")).toHaveValue("0");
  await step(page, 1);
}

export async function type(page: Page, setting: string, text: string): Promise<void> {
  const box = page.locator(`[id="${setting}"]`);
  await box.fill(text);
  await box.press("Enter");
}

export async function download(page: Page, id: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator(id).click()]);
  return file.path();
}

export function surefoot(...words: string[]) {
  return JSON.parse(
    execFileSync(process.env.SUREFOOT ?? "surefoot", [...words, "--json"], { encoding: "utf8" }),
  );
}

export const number = async (page: Page, id: string) =>
  parseFloat((await page.locator(id).textContent()) ?? "");

export async function place(page: Page): Promise<{ x: number; y: number; z: number }> {
  const [x = NaN, y = NaN, z = NaN] = ((await page.locator("#place").textContent()) ?? "")
    .split(",")
    .map(Number);
  return { x, y, z };
}
