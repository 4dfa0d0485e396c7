/** A stick and buttons on the screen. */

import { find } from "./dom";

export class Touch {
  /** To the right, and away from the player. */
  stick: [number, number] = [0, 0];
  readonly held = new Set<string>();

  /** `changed` is called at each press and release, so that a tap within one frame is kept. */
  constructor(changed: () => void) {
    const base = find<HTMLElement>("stick");
    const tilt = (x: number, y: number): void => {
      const excess = Math.max(Math.hypot(x, y), 1);
      this.stick = [x / excess, -y / excess];
      find("knob").style.translate = `${(60 * x) / excess}% ${(60 * y) / excess}%`;
    };
    base.onpointerdown = base.onpointermove = (event) => {
      if (event.type === "pointerdown") base.setPointerCapture(event.pointerId);
      if (!base.hasPointerCapture(event.pointerId)) return;
      const { left, top, width } = base.getBoundingClientRect();
      // The tilt is full a little inside the rim, which a thumb cannot feel.
      const radius = 0.35 * width;
      tilt((event.clientX - left - width / 2) / radius, (event.clientY - top - width / 2) / radius);
    };
    base.addEventListener("lostpointercapture", () => tilt(0, 0));

    for (const button of document.querySelectorAll<HTMLElement>("#pad button")) {
      const name = button.dataset.button ?? "";
      button.onpointerdown = (event) => {
        button.setPointerCapture(event.pointerId);
        this.held.add(name);
        changed();
      };
      button.onpointerup = button.onpointercancel = () => {
        this.held.delete(name);
        changed();
      };
    }
    // A long press would open the browser's menu.
    find("touch").oncontextmenu = (event) => event.preventDefault();
  }
}
