/** The keyboard, the mouse and gamepads. */

import { type Button, Input } from "../wasm/surefoot.js";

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

function gamepads(): Gamepad[] {
  return (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
}

export class Controls {
  readonly input = new Input();
  private readonly keys = new Set<string>();
  private moved: Pair = [0, 0];

  constructor(
    canvas: HTMLCanvasElement,
    shortcuts: Record<string, () => void>,
    click: (event: MouseEvent) => void,
  ) {
    addEventListener("keydown", (event) => {
      const within = (selector: string): boolean =>
        event.target instanceof Element && event.target.matches(selector);
      const typing = within("input[type=number], input[type=text]") || event.ctrlKey || event.metaKey;
      // A control that was reached with Tab keeps its own keys.
      const own = within("[type=range]") ? /^Arrow/ : /^(Arrow|Space)/;
      const operating = own.test(event.code) && within("aside :focus-visible, footer :focus-visible");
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

    let dragged = 0;
    canvas.addEventListener("pointerdown", (event) => {
      dragged = 0;
      if (!document.pointerLockElement) canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!event.buttons && !document.pointerLockElement) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      this.moved = [this.moved[0] + event.movementX, this.moved[1] + event.movementY];
    });
    canvas.addEventListener("click", (event) => dragged < 5 && click(event));
  }

  /** Called for each key's event too, so that a tap within one frame is kept. */
  press(): void {
    const pads = gamepads();
    for (const [button, keys, index] of BINDINGS) {
      this.input.setButton(
        button,
        keys.some((key) => this.keys.has(key)) || pads.some((pad) => pad.buttons[index]?.pressed),
      );
    }
  }

  /** To the right, and away from the player. */
  stick(): Pair {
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
