/** The feel figures, and the arc of a jump. */

import { find, make, spaced } from "./dom";
import type { Feel } from "./reports";

function shape(tag: string, attributes: Record<string, number | string>, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.textContent = text;
  return element;
}

export function showFeel({ figures, arc }: Feel): void {
  const rows = figures.flatMap(({ name, value, unit }) => [
    make(
      "dt",
      { title: spaced(name) },
      spaced(name).replace("time to ", "to ").replace("max gap without", "gap, no"),
    ),
    make("dd", { id: name }, value === null ? "none" : `${value.toFixed(2)} ${unit}`),
  ]);
  find("feel").replaceChildren(...rows);

  // The scale changes only in doublings, so that the arc is seen to grow.
  const reach = Math.max(8, ...arc.map(([along, up]) => Math.max(along, 3.5 * up)));
  const metres = 2 ** Math.ceil(Math.log2(reach));
  const place = (along: number, up: number): [number, number] => [
    10 + (280 * along) / metres,
    84 - (280 * up) / metres,
  ];
  const grid = [0, 2, 4, 6, 8].flatMap((eighths) => {
    const [x] = place((metres * eighths) / 8, 0);
    const label = shape("text", { x, y: 93, "text-anchor": "middle" }, `${(metres * eighths) / 8} m`);
    return [shape("line", { x1: x, x2: x, y1: 4, y2: 84 }), label];
  });
  const levels = [84, 49, 14].map((y) => shape("line", { x1: 10, x2: 290, y1: y, y2: y }));
  const title = shape("text", { x: 286, y: 11, "text-anchor": "end" }, "running jump");
  find("arc").replaceChildren(
    ...grid,
    ...levels,
    title,
    shape("polyline", { points: arc.map((point) => place(...point)).join(" ") }),
  );
}
