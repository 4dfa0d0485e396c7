/** The playground: the frame loop, and the controls of time and view. */

import init, { Group, Playground } from "../wasm/surefoot.js";
import { Controls } from "./controls";
import { attempt, find, make, spaced } from "./dom";
import { handleFiles } from "./files";
import { Panel } from "./panel";
import type { Frame } from "./reports";
import { TAG_COLORS } from "./scenery";
import { View } from "./view";

const TICK = 1 / 60;

function showState({ actors: [player, scout], slip, cursor, length }: Frame): void {
  if (!player) return;
  find("mode").textContent = spaced(player.mode);
  find("speed").value = player.speed.toFixed(1);
  find("height").value = player.position[1].toFixed(2).replace("-0.00", "0.00");
  find("scout").value = scout?.status ?? "absent";
  find("slip").value = (100 * slip).toFixed(0);
  find<HTMLMeterElement>("slip-bar").value = 100 * slip;
  Object.assign(find("timeline"), { max: length, value: cursor });
}

async function start(): Promise<void> {
  await init();
  const [game, canvas] = [new Playground(), find<HTMLCanvasElement>("view")];
  const [view, panel, firstPerson] = [new View(canvas), new Panel(game), find("first-person")];
  handleFiles(game, view, panel);
  for (const [tag, color] of Object.entries(TAG_COLORS)) {
    find("legend").appendChild(make("span", {}, spaced(tag))).style.borderColor = color;
  }

  const shortcuts = {
    KeyV: () => firstPerson.click(),
    KeyR: () => game.respawn(),
    KeyP: () => find("pause").click(),
  };
  const controls = new Controls(canvas, shortcuts, (event) => {
    if (firstPerson.checked) void canvas.requestPointerLock();
    else game.send(...view.ray(event));
  });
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
    game.seek(find("timeline").valueAsNumber);
  };
  find("pace").onchange = () => find("pace").blur();
  find("root-motion").onchange = () => game.setRootMotion(find("root-motion").checked);
  let thirdPerson = "";
  firstPerson.onchange = () => {
    if (firstPerson.checked) {
      thirdPerson = game.exportToml(Group.Camera);
      game.usePreset(Group.Camera, "first_person");
    } else {
      game.importToml(Group.Camera, new TextEncoder().encode(thirdPerson));
      document.exitPointerLock();
    }
    panel.refresh();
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

void attempt(start, "The playground cannot start: ");
