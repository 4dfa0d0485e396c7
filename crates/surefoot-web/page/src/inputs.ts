/** The controls for one setting, made from its description in the Rust source. */

import type { Setting } from "../wasm/surefoot.js";
import { make, spaced } from "./dom";
import type { Field } from "./reports";

/** How a control reaches its setting. */
export interface Binding {
  get(): Setting;
  /** `read` may throw, to refuse what was typed. */
  set(read: () => Setting, isDragging?: boolean): void;
  endDrag(): void;
}

/** Elements, and how to make them show the value in use. */
type Controls = [HTMLElement[], () => void];

function brief(number: number): string {
  return String(Number(number.toPrecision(6)));
}

function flag({ name }: Field, binding: Binding): Controls {
  const box = make("input", { id: name, type: "checkbox", onchange: () => binding.set(() => box.checked) });
  return [[box], () => (box.checked = binding.get() === true)];
}

function choice({ name, choices }: Field, binding: Binding): Controls {
  const list = make("select", { id: name }, ...choices.map((choice) => new Option(choice)));
  list.onchange = () => binding.set(() => list.value);
  return [[list], () => (list.value = String(binding.get()))];
}

function curve({ name }: Field, binding: Binding): Controls {
  const text = make("input", { id: name, type: "text", title: "Inputs and outputs in turn" });
  text.onchange = () =>
    binding.set(() =>
      text.value
        .split(/[\s,;[\]]+/)
        .filter(Boolean)
        .map(Number),
    );
  const spell = (value: number, index: number): string => brief(value) + (index % 2 ? "; " : ", ");
  return [
    [text],
    () =>
      (text.value = Array.from(binding.get() as ArrayLike<number>, spell)
        .join("")
        .slice(0, -2)),
  ];
}

function number(field: Field, binding: Binding): Controls {
  // The slider spans what games use, and the box beside it takes anything in range.
  const reach = field.unit === "degrees" ? Math.max(90, 2 * field.usual) : 3 * (field.usual || 1);
  const low = Math.max(field.min, -reach);
  const high = Math.min(field.max, reach);
  const step = field.kind === "count" ? "1" : "any";
  const slider = make("input", {
    type: "range",
    min: brief(low),
    max: brief(high),
    step,
    ariaLabel: field.name,
  });
  const slid = (): number => Math.min(Math.max(Number(slider.valueAsNumber.toPrecision(3)), low), high);
  slider.oninput = () => binding.set(slid, true);
  slider.onchange = () => binding.endDrag();

  const box = make("input", { id: field.name, type: "number", step });
  const typed = (): number => {
    if (!Number.isNaN(box.valueAsNumber)) return box.valueAsNumber;
    throw new Error(
      `${field.name} was left empty: type a number from ${brief(field.min)} to ${brief(field.max)}`,
    );
  };
  box.onchange = () => binding.set(typed);
  const unit = make("span", {}, field.unit.replace("degrees", "°"));
  return [[box, unit, slider], () => (slider.value = box.value = brief(Number(binding.get())))];
}

/** A setting's row, and how to make it show the value in use. */
export function settingRow(field: Field, binding: Binding): [HTMLElement, () => void] {
  const [controls, refresh] = { flag, choice, curve, number, count: number }[field.kind](field, binding);
  const range = field.min < field.max ? ` From ${brief(field.min)} to ${brief(field.max)}.` : "";
  const name = make("label", { htmlFor: field.name }, spaced(field.name.split(".")[1] ?? ""));
  const meaning = make("small", {}, field.meaning.replaceAll("`", "") + range);
  return [make("div", { className: "setting" }, name, ...controls, meaning), refresh];
}
