/** The playground: the frame loop, and the controls of time and of the scene. */

import init, { CrowdOrder, Group, Playground } from "../wasm/surefoot.js";
import { arrangeCards, showState } from "./cards";
import { Controls } from "./controls";
import { causeOf, find, say } from "./dom";
import { Edits } from "./edits";
import { handleFiles } from "./files";
import { Levels } from "./levels";
import { Panel } from "./panel";
import type { Frame } from "./reports";
import { View } from "./view";

const TICK = 1 / 60;

function controlScene(game: Playground): void {
  find("visit").onchange = () => {
    game.visit(find("visit").value);
    find("visit").value = "";
  };
  find("crowd").onchange = () => game.orderCrowd(CrowdOrder[find("crowd").value as keyof typeof CrowdOrder]);
  find("follow").onchange = () => game.setFollowing(find("follow").checked);
  find("root-motion").onchange = () => game.setRootMotion(find("root-motion").checked);
}

function run(game: Playground, view: View, controls: Controls): void {
  const advance = (seconds: number): void => game.advance(controls.input, ...controls.stick(), seconds);
  let paused = false;
  const pause = (on: boolean): void => {
    paused = on;
    find("pause").ariaPressed = String(on);
  };
  find("pause").onclick = () => pause(!paused);
  find("step").onclick = () => {
    pause(true);
    advance(TICK);
  };
  find("timeline").oninput = () => {
    pause(true);
    game.seek(find("timeline").valueAsNumber, controls.input);
  };

  let last = performance.now();
  const draw = (now: number): void => {
    const seconds = Math.min(Math.max(now - last, 0) / 1000, 0.25);
    last = now;
    controls.press();
    if (!paused) advance(seconds * Number(find("pace").value));
    const frame = JSON.parse(game.frame(seconds, ...controls.look(seconds), paused)) as Frame;
    view.draw(frame, find("debug").checked ? game.lines() : new Float32Array(), seconds);
    showState(frame);
    requestAnimationFrame(draw);
  };
  requestAnimationFrame(draw);
}

async function start(): Promise<void> {
  arrangeCards();
  await init().catch((error: unknown) => {
    throw new Error(`its WebAssembly did not load (${causeOf(error)}). Allow it for this page, and reload.`);
  });
  const canvas = find<HTMLCanvasElement>("view");
  const view = new View(canvas);
  const levels = new Levels(view);
  const course = await levels.open();
  if (!course) return;
  const game = new Playground(course.stage);
  levels.onlinks = (navmesh) => game.setNavmesh(navmesh);
  const panel = new Panel(game, new Edits(game));

  const toggle = (other: Group): void => panel.setView(panel.view === other ? Group.ThirdPerson : other);
  const shortcuts = {
    KeyV: () => toggle(Group.FirstPerson),
    KeyL: () => toggle(Group.LockOn),
    KeyR: () => game.visit("start"),
    KeyP: () => find("pause").click(),
  };
  const controls = new Controls(canvas, shortcuts, (event) => {
    if (panel.view === Group.FirstPerson) void canvas.requestPointerLock?.();
    else if (find("click").value === "spawn") game.moveSpawn(...view.ray(event));
    else {
      if (find("follow").checked) find("follow").click();
      game.send(...view.ray(event));
    }
  });
  handleFiles(game, controls.input, levels, panel);
  controlScene(game);
  run(game, view, controls);
}

start().catch((error: unknown) => {
  find("mode").textContent = "stopped";
  say(`The playground cannot start: ${causeOf(error)}`, true);
});
