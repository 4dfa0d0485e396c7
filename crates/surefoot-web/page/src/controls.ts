/** The keyboard, the mouse, touch and gamepads. */

import { type Button, Input } from "../wasm/surefoot.js";
import { Touch } from "./touch";

/** Each button's keys, and its place on a standard gamepad. */
const BINDINGS: [Button, string[], number][] = [
  ["jump", ["Space"], 0],
  ["crouch", ["KeyC"], 1],
  ["attack", ["KeyF"], 2],
  ["heavy_attack", ["KeyG"], 3],
  ["drop", ["KeyQ"], 4],
  ["fast_fall", ["KeyQ"], 4],
  ["dash", ["KeyE"], 5],
  ["sprint", ["ShiftLeft", "ShiftRight"], 7],
];

/** Radians for each pixel of the mouse, and for each second of a stick. */
const MOUSE_LOOK = 0.004;
const STICK_LOOK = 2.6;

type Pair = [number, number];

/** The axes of a wheel or a flight stick mean other things, and may rest at an end. */
function gamepads(): Gamepad[] {
  return (navigator.getGamepads?.() ?? []).filter((pad): pad is Gamepad => pad?.mapping === "standard");
}

export class Controls {
  readonly input = new Input();
  private readonly keys = new Set<string>();
  private readonly touch = new Touch(() => this.press());
  /** Whether the last key was an arrow that worked a control. */
  private isOperating = false;
  private moved: Pair = [0, 0];

  constructor(
    canvas: HTMLCanvasElement,
    shortcuts: Record<string, () => void>,
    click: (event: MouseEvent) => void,
  ) {
    addEventListener("keydown", (event) => {
      const within = (selector: string): boolean =>
        event.target instanceof Element && event.target.matches(selector);
      const typing = within("[type=number], [type=text], dialog *") || event.ctrlKey || event.metaKey;
      if (event.key === "Enter" && within("[type=number], [type=text]")) (event.target as HTMLElement).blur();
      // A control that was reached with Tab keeps its own keys.
      const own = within("[type=range]") ? /^Arrow/ : /^(Arrow|Space)/;
      const operating = own.test(event.code) && within(":is(input, select, button, summary):focus-visible");
      this.isOperating = operating && event.code.startsWith("Arrow");
      if (typing || operating) return;
      if (/^(Space|Arrow|Key)/.test(event.code)) event.preventDefault();
      if (!event.repeat) shortcuts[event.code]?.();
      this.keys.add(event.code);
      this.press();
    });
    addEventListener("keyup", (event) => {
      this.keys.delete(event.code);
      this.press();
    });
    addEventListener("blur", () => this.keys.clear());
    // After a click on a control, the keys go back to the game.
    addEventListener("pointerup", () =>
      document
        .querySelector<HTMLElement>(":focus:is(button, summary, [type=checkbox], [type=range])")
        ?.blur(),
    );
    // A list that is walked with the arrows changes at each press, and keeps them.
    addEventListener("change", ({ target }) => {
      if (target instanceof HTMLSelectElement && !this.isOperating) target.blur();
    });
    addEventListener("pointerdown", () => (this.isOperating = false));

    let dragged = 0;
    let last: Pair = [0, 0];
    canvas.addEventListener("pointerdown", (event) => {
      dragged = 0;
      last = [event.clientX, event.clientY];
      if (!document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!event.buttons && !document.pointerLockElement) return;
      // Safari gives a finger no movement, and a locked pointer has no place.
      const [x, y] = document.pointerLockElement
        ? [event.movementX, event.movementY]
        : [event.clientX - last[0], event.clientY - last[1]];
      last = [event.clientX, event.clientY];
      dragged += Math.hypot(x, y);
      this.moved = [this.moved[0] + x, this.moved[1] + y];
    });
    canvas.addEventListener("click", (event) => dragged < 5 && click(event));
  }

  /** Called for each key's event too, so that a tap within one frame is kept. */
  press(): void {
    const pads = gamepads();
    for (const [button, keys, index] of BINDINGS) {
      this.input.setButton(
        button,
        this.touch.held.has(button) ||
          keys.some((key) => this.keys.has(key)) ||
          pads.some((pad) => pad.buttons[index]?.pressed),
      );
    }
  }

  /** To the right, and away from the player. */
  stick(): Pair {
    if (this.touch.stick.some(Boolean)) return this.touch.stick;
    return this.axes(["KeyD", "KeyA", "KeyW", "KeyS"], 0);
  }

  /** The radians to the right and upward in a frame of `seconds`. */
  look(seconds: number): Pair {
    const [[right, up], [x, y]] = [
      this.axes(["ArrowRight", "ArrowLeft", "ArrowUp", "ArrowDown"], 2),
      this.moved,
    ];
    this.moved = [0, 0];
    return [right * STICK_LOOK * seconds + x * MOUSE_LOOK, up * STICK_LOOK * seconds - y * MOUSE_LOOK];
  }

  private axes(keys: string[], first: number): Pair {
    const [right = 0, left = 0, up = 0, down = 0] = keys.map((key) => Number(this.keys.has(key)));
    const tilts = gamepads().map(({ axes }): Pair => [axes[first] ?? 0, -(axes[first + 1] ?? 0)]);
    return tilts.find((tilt) => Math.hypot(...tilt) > 0.18) ?? [right - left, up - down];
  }
}
