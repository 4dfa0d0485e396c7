/** What lies over the view: the figures, and the cards that can be shown and hidden. */

import { find, make, spaced } from "./dom";
import type { Frame } from "./reports";
import { TAG_COLORS } from "./scenery";

/** A screen with room for every card at once. style.css has the same condition. */
const ROOMY = matchMedia("(min-width: 1000px) and (min-height: 600px)");
const CARDS = ["scene", "help", "tuning"];

function show(card: string, isShown: boolean): void {
  find(card).hidden = !isShown;
  find(`show-${card}`).ariaPressed = String(isShown);
}

export function arrangeCards(): void {
  for (const card of CARDS) {
    find(`show-${card}`).onclick = () => {
      const isShown = find(card).hidden === true;
      if (!ROOMY.matches) CARDS.forEach((other) => show(other, false));
      show(card, isShown);
    };
  }
  ROOMY.onchange = () => CARDS.forEach((card) => show(card, ROOMY.matches));
  CARDS.forEach((card) => show(card, ROOMY.matches));
  for (const [tag, color] of Object.entries(TAG_COLORS)) {
    find("legend").appendChild(make("span", {}, spaced(tag))).style.borderColor = color;
  }
}

function metres(value: number): string {
  return value.toFixed(2).replace("-0.00", "0.00");
}

export function showState({ actors: [player, scout, guard, ...crowd], slip, cursor, length }: Frame): void {
  if (!player) return;
  find("mode").textContent = spaced(player.mode);
  find("speed").value = player.speed.toFixed(1);
  find("height").value = metres(player.lift);
  find("place").value = player.position.map(metres).join(", ");
  find("scout").value = scout?.status ?? "absent";
  const there = crowd.filter(({ status }) => status === "arrived").length;
  find("crowd-state").value = `${there} of ${crowd.length} there`;
  find("guard").hidden = !guard;
  find("slip").value = (100 * slip).toFixed(0);
  find<HTMLMeterElement>("slip-bar").value = 100 * slip;
  Object.assign(find("timeline"), { max: length, value: cursor });
}
