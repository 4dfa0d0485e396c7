/** The binding alone, as a web game uses it. */

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import * as agents from "../../pkg/agents/surefoot.js";
import { Camera, Character, Input, LevelBuilder, Tuning, initSync } from "../../pkg/surefoot.js";
import { surefoot } from "./page";

initSync({ module: readFileSync(new URL("../../pkg/surefoot_bg.wasm", import.meta.url)) });
agents.initSync({ module: readFileSync(new URL("../../pkg/agents/surefoot_bg.wasm", import.meta.url)) });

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

/** Bakes a floor 40 m wide, and any more OBJ lines, into the test's own folder. */
function bake(more = ""): { level: Buffer; navmesh: Buffer } {
  const [source = "", level = "", navmesh = ""] = ["obj", "level", "navmesh"].map((end) =>
    test.info().outputPath(`yard.${end}`),
  );
  writeFileSync(source, `v -20 0 -20\nv 20 0 -20\nv 20 0 20\nv -20 0 20\nf 1 2 3 4\n${more}`);
  surefoot("bake", source, "--level", level, "--navmesh", navmesh);
  return { level: readFileSync(level), navmesh: readFileSync(navmesh) };
}

test("a belt carries a character, which knows what it stands on", () => {
  const [{ tuning, hero, input }, builder] = [stage(), new LevelBuilder()];
  builder.setSurface({ velocity: [2, 0, 0], material: 7 });
  builder.addBox(0, -0.5, 0, 40, 1, 40);
  const level = builder.build();
  for (let tick = 0; tick < 120; tick++) hero.step(tuning, input, level, 1 / 60);
  expect(hero.position[0]).toBeCloseTo(4, 0);
  expect(hero.material).toBe(7);
  expect(() => builder.setSurface({ grip: -1 })).toThrow("from 0 to 100");
  expect(() => builder.setSurface({ speed_scale: 0.5 } as object)).toThrow("speedScale");
});

test("two agents change places round a wall", () => {
  const { Character, Crowd, Level, NavMesh, Tuning } = agents;
  const baked = bake("v 0 0 -5\nv 0 0 5\nv 0 4 5\nv 0 4 -5\nf 5 6 7 8\n");
  const [level, navmesh] = [Level.fromBytes(baked.level), new NavMesh(baked.navmesh)];
  expect(navmesh.route(-4, 0, 1, 4, 0, 1)?.[2]).toBeGreaterThan(5);
  const [crowd, body] = [new Crowd(new Tuning()), new Character(0, 0, 0)];
  for (const x of [-4, 4]) crowd.goTo(crowd.add(x, 0, 1), -x, 0, 1);
  for (let tick = 0; tick < 600; tick++) crowd.step(level, navmesh, 1 / 60);
  expect([crowd.status(0), crowd.status(1)]).toEqual(["arrived", "arrived"]);
  crowd.read(0, body);
  expect(body.position[0]).toBeCloseTo(4, 1);
  expect(() => crowd.rest(2)).toThrow("no such agent");
  expect(() => crowd.remove(undefined as unknown as number)).toThrow("no such agent");
  expect(() => new NavMesh(baked.level)).toThrow("not a baked Surefoot navmesh");
});

test("the manual's example runs on the installed package, and its guard catches up", () => {
  const folder = test.info().outputPath();
  bake();
  cpSync(new URL("../../pkg", import.meta.url), `${folder}/node_modules/surefoot`, { recursive: true });
  const manual = readFileSync(new URL("../../../../docs/web.md", import.meta.url), "utf8");
  writeFileSync(`${folder}/game.mjs`, /```js\n(.*?)```/s.exec(manual)?.[1] ?? "");
  const player = `
    import { readFileSync } from "node:fs";
    globalThis.fetch = async (file) => {
      const bytes = readFileSync(file);
      const headers = { "Content-Type": "application/wasm" };
      return Object.assign(new Response(bytes, { headers }), { bytes: async () => bytes });
    };
    const { frame } = await import("./game.mjs");
    for (let nth = 0; nth < 400; nth++) frame(1 / 50, { x: 0, y: nth < 25 ? 1 : 0 }, false);
    const { hero, guard } = frame(1 / 50, { x: 0, y: 0 }, false);
    console.log(JSON.stringify([-hero[2], Math.hypot(hero[0] - guard[0], hero[2] - guard[2])]));`;
  const output = execFileSync("node", ["--input-type=module", "-e", player], {
    cwd: folder,
    encoding: "utf8",
  });
  const [way, gap] = JSON.parse(output);
  // Half a second at 10 m/s, less a metre lost in speeding up, and 1.25 m to stop.
  expect(way).toBeCloseTo(5.25, 0);
  expect(gap).toBeCloseTo(2, 1);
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
