/** The binding alone, as a web game uses it. */

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { Camera, Character, Input, LevelBuilder, Tuning, initSync } from "../../pkg/surefoot.js";

initSync({ module: readFileSync(new URL("../../pkg/surefoot_bg.wasm", import.meta.url)) });

function stage() {
  const builder = new LevelBuilder();
  builder.addBox(0, -0.5, 0, 40, 1, 40);
  builder.addMesh(new Float32Array([3, 0, -9, 3, 0, 9, 3, 9, 0]), undefined, "wall_run ledge");
  return { level: builder.build(), tuning: new Tuning(), hero: new Character(0, 0, 0), input: new Input() };
}

test("a character jumps to its tuned height, stops at a wall and is followed", () => {
  const [{ level, tuning, hero, input }, camera] = [stage(), new Camera()];
  tuning.set("jump.height", 1.25);
  input.setStick(1, 0, 0);
  input.setButton("jump", true);
  const heights = Array.from({ length: 300 }, () => {
    hero.step(tuning, input, level, 1 / 60);
    camera.step(hero, level, 1 / 60, 1, 0, 0);
    return hero.position[1] ?? 0;
  });
  expect(Math.max(...heights)).toBeCloseTo(1.25, 2);
  expect(hero.position[0]).toBeCloseTo(2.6, 2);
  expect(Math.hypot(...camera.position.map((part, axis) => part - (hero.position[axis] ?? 0)))).toBeLessThan(
    5,
  );
});

test("a platform carries a character, and a snapshot brings it back", () => {
  const { level, tuning, hero, input } = stage();
  const lift = level.addPlatform(0, -0.1, 0, 2, 0.2, 2);
  hero.step(tuning, input, level, 1 / 60);
  const [saved, hash] = [hero.snapshot(), hero.hash];
  for (let tick = 1; tick <= 60; tick++) {
    level.movePlatform(lift, 0, tick / 30 - 0.1, 0, 0, 1 / 60);
    hero.step(tuning, input, level, 1 / 60);
  }
  expect(hero.position[1]).toBeCloseTo(2, 2);
  hero.restore(saved);
  expect(hero.hash).toBe(hash);
});

test("bad input is refused by name", () => {
  const { tuning, hero } = stage();
  expect(() => tuning.set("jump.height", -1)).toThrow("jump.height is -1");
  expect(() => tuning.set("stick.response", [1, 1, 0, 0])).toThrow("rising inputs");
  expect(() => new Tuning("heroic")).toThrow("adventure, platformer, parkour");
  expect(() => new LevelBuilder().addMesh(new Float32Array(9), new Uint32Array([0, 1, 3]))).toThrow(
    "three of its corners",
  );
  expect(() => hero.restore(new Uint8Array(9))).toThrow("snapshot");
  expect(tuning.get("jump.height")).toBe(2);
});
