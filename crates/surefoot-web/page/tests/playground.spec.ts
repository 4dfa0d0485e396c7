import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Page, expect, test as plain } from "@playwright/test";

/** Every test opens the page, and fails on a console error or on a request to anywhere else. */
const test = plain.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().includes(baseURL ?? "") || faults.push(request.url()));
    await page.goto("/");
    await expect(page.locator("#mode")).toHaveText("idle");
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** A floor at y = 1. */
const DECK = "o floor\nv -9 1 -9\nv 9 1 -9\nv 9 1 9\nv -9 1 9\nf 1 2 3 4\n";

function choose(page: Page, id: string, name: string, text: string): Promise<void> {
  return page.locator(id).setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
}

/** Plays exactly this many ticks, however slowly the machine draws. */
function step(page: Page, ticks: number): Promise<void> {
  return page.locator("#step").evaluate(async (button: HTMLElement, ticks) => {
    for (let tick = 0; tick < ticks; tick++) button.click();
    await new Promise(requestAnimationFrame);
  }, ticks);
}

/** Pauses and begins the course afresh, so that the crowd is in the same places however long the page took to open. */
async function restart(page: Page): Promise<void> {
  await step(page, 1);
  await page.locator("#course").click();
  await expect(page.locator("#timeline")).toHaveValue("0");
  await step(page, 1);
}

async function download(page: Page, id: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), page.locator(id).click()]);
  return file.path();
}

function surefoot(...words: string[]) {
  return JSON.parse(
    execFileSync(process.env.SUREFOOT ?? "surefoot", [...words, "--json"], { encoding: "utf8" }),
  );
}

const number = async (page: Page, id: string) => parseFloat((await page.locator(id).textContent()) ?? "");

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

test("a slider changes the jump, and the command reads the same tuning", async ({ page }) => {
  const arc = await page.locator("#arc polyline").getAttribute("points");
  await page.getByRole("slider", { name: "jump.height" }).fill("3");
  await expect(page.locator("#jump_height")).toHaveText("3.00 m");
  expect(await page.locator("#arc polyline").getAttribute("points")).not.toBe(arc);
  await restart(page);
  await page.keyboard.down("Space");
  // Under a gravity of 15 m/s², a jump of 3 m peaks after 38 ticks.
  await step(page, 38);
  await expect(page.locator("#height")).toHaveText("3.00");

  const file = await download(page, "#export");
  expect(surefoot("feel", file).jump_height).toBeCloseTo(3, 2);
  await page.locator("#preset").selectOption("platformer");
  await expect(page.locator("#jump_height")).toHaveText("3.75 m");
  await choose(page, "#tuning-file", "mine.toml", readFileSync(file, "utf8"));
  await expect(page.locator("#jump_height")).toHaveText("3.00 m");
});

test("a level loads, and bad files change nothing", async ({ page }) => {
  await choose(page, "#level-file", "deck.obj", DECK);
  await expect(page.locator("#height")).toHaveText("1.00");
  await choose(page, "#level-file", "<b>cut.glb", "glTF\u0002");
  await expect(page.locator("#message")).toContainText("<b>cut.glb: ");
  await choose(page, "#tuning-file", "typo.toml", "format = 1\n[jump]\nhieght = 9\n");
  await expect(page.locator("#message")).toContainText("did you mean `height`?");
  await expect(page.locator("#height")).toHaveText("1.00");
  await expect(page.locator("#jump_height")).toHaveText("2.00 m");
});

test("a GLB that is dropped on the page becomes the level", async ({ page }) => {
  const corners = Buffer.from(new Float32Array([-9, 2, -9, 0, 2, 9, 9, 2, -9]).buffer);
  const scene = JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [-9, 2, -9], max: [9, 2, 9] },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36 }],
  }).padEnd(512);
  const word = (value: number) => Buffer.from(new Uint32Array([value]).buffer);
  const parts = ["glTF", word(2), word(576), word(512), "JSON", scene, word(36), "BIN\0", corners];
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "deck.glb"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    parts.flatMap((part) => [...Buffer.from(part)]),
  );
  await expect(page.locator("#message")).toHaveText("Loaded deck.glb");
  await expect(page.locator("#height")).toHaveText("2.00");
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
  await page.locator("#view").click({ position: { x: 420, y: 330 } });
  await step(page, 60);
  await expect(page.locator("#scout")).toHaveText("moving");
  await expect.poll(() => number(page, "#slip")).toBeGreaterThan(25);
  await step(page, 900);
  await expect(page.locator("#scout")).toHaveText("arrived");
});

test("a gamepad runs and jumps in first person", async ({ page }) => {
  await restart(page);
  await page.keyboard.press("v");
  await expect(page.locator("#first-person")).toBeChecked();
  const hold = (pressed: boolean) =>
    page.evaluate(async (pressed) => {
      navigator.getGamepads = () => [{ axes: [0, -1, 0, 0], buttons: [{ pressed }] } as unknown as Gamepad];
      await new Promise(requestAnimationFrame);
    }, pressed);
  await hold(false);
  await step(page, 40);
  await expect(page.locator("#speed")).toHaveText("6.0");
  await hold(true);
  await step(page, 5);
  await expect(page.locator("#mode")).toHaveText("jump");
});

for (const [width, height] of [
  [1280, 720],
  [1920, 1080],
] as const) {
  test(`the page fits at ${width} by ${height}`, async ({ page }) => {
    await step(page, 1);
    await page.keyboard.down("w");
    await step(page, 40);
    await page.keyboard.down("Space");
    await step(page, 10);
    await page.setViewportSize({ width, height });
    for (const id of ["#tape", "#course", "#help", "#feel"])
      await expect(page.locator(id)).toBeInViewport({ ratio: 1 });
    await page.waitForTimeout(3000);
    await page.screenshot({
      path: join(process.env.SCREENSHOTS ?? "test-results", `playground-${width}.png`),
    });
  });
}
