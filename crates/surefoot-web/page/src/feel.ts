/** The feel figures, and the arc of a jump. */

import { find, make, spaced } from "./dom";
import type { Feel } from "./reports";

function shape(tag: string, attributes: Record<string, number | string>, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  element.textContent = text;
  return element;
}

/** The plot's box in the SVG, and the metres along and up that it spans while a jump fits. */
const BOX = { left: 30, right: 284, top: 8, bottom: 88 };
const SPAN = [16, 6] as const;

/** The arc that the page started with, to compare with. */
let first: Feel["arc"] | undefined;

/** Each axis keeps its span until the arc leaves it, so that a higher jump is drawn higher. */
function showArc(arc: Feel["arc"]): void {
  const span = (axis: 0 | 1): number => {
    const most = Math.max(SPAN[axis], ...arc.map((point) => point[axis]));
    return SPAN[axis] * 2 ** Math.ceil(Math.log2(most / SPAN[axis]));
  };
  const [length, height] = [span(0), span(1)];
  const x = (along: number): number => BOX.left + ((BOX.right - BOX.left) * along) / length;
  const y = (up: number): number => BOX.bottom - ((BOX.bottom - BOX.top) * up) / height;
  const columns = [0, 1, 2, 3, 4]
    .map((nth) => (nth * length) / 4)
    .flatMap((along) => [
      shape("line", { x1: x(along), x2: x(along), y1: BOX.top, y2: BOX.bottom }),
      shape("text", { x: x(along), y: BOX.bottom + 12, "text-anchor": "middle" }, `${along} m`),
    ]);
  const rows = [0, 1, 2, 3]
    .map((nth) => (nth * height) / 3)
    .flatMap((up) => [
      shape("line", { x1: BOX.left, x2: BOX.right, y1: y(up), y2: y(up) }),
      shape("text", { x: BOX.left - 4, y: y(up) + 3, "text-anchor": "end" }, up ? `${up} m` : ""),
    ]);
  const line = (id: string, points: Feel["arc"]): SVGElement =>
    shape("polyline", { id, points: points.map(([along, up]) => [x(along), y(up)]).join(" ") });
  const title = shape("text", { x: BOX.right - 4, y: BOX.top + 12, "text-anchor": "end" }, "running jump");
  find("arc").replaceChildren(
    ...columns,
    ...rows,
    title,
    line("arc-first", (first ??= arc)),
    line("arc-now", arc),
  );
}

export function showFeel({ figures, arc }: Feel): void {
  const rows = figures.flatMap(({ name, value, unit }) => {
    if (value === null) return [];
    const label = spaced(name).replace("time to ", "to ").replace("max gap without", "gap, no");
    const figure = make("dd", { id: name }, `${value.toFixed(2)} ${unit}`);
    return [make("div", {}, make("dt", { title: spaced(name) }, label), figure)];
  });
  find("feel").replaceChildren(...rows);
  showArc(arc);
}
