/** A control for every setting, made from the descriptions in the Rust source. */

import { Group, type Playground, type Setting } from "../wasm/surefoot.js";
import { attempt, find, make, save, say, spaced } from "./dom";
import { showFeel } from "./feel";
import type { Feel, Field, Schema } from "./reports";

const GROUPS = [Group.Character, Group.Camera, Group.Agents];
/** A file larger than any tuning is not read into memory. */
const TUNING_BYTES = 4 << 20;

function brief(number: number): string {
  return String(Number(number.toPrecision(6)));
}

export class Panel {
  private group = Group.Character;
  private refreshers: (() => void)[] = [];
  private measuring = false;

  constructor(private readonly game: Playground) {
    const tabs = GROUPS.map((group) => make("button", { onclick: () => this.open(group) }, Group[group]));
    find("groups").append(...tabs);
    const preset = find<HTMLSelectElement>("preset");
    preset.onchange = () => {
      void this.change(() => game.usePreset(this.group, preset.value));
      preset.blur();
    };
    find("export").onclick = () =>
      save(`${Group[this.group].toLowerCase()}.toml`, game.exportToml(this.group));
    find("import").onclick = () => find("tuning-file").click();
    this.open(Group.Character);
    this.refresh();
  }

  /** Reads a tuning file into the open group. */
  load(file: File): Promise<void> {
    return this.change(async () => {
      this.game.importToml(this.group, new Uint8Array(await file.slice(0, TUNING_BYTES).arrayBuffer()));
      say(`Loaded ${file.name}`);
    }, `${file.name}: `);
  }

  /** Shows the values in use, which after a refusal are the old ones. */
  refresh(): void {
    this.refreshers.forEach((refresh) => refresh());
    if (this.measuring) return;
    this.measuring = true;
    requestAnimationFrame(() => {
      this.measuring = false;
      void attempt(() => showFeel(JSON.parse(this.game.feel()) as Feel));
    });
  }

  private async change(action: () => void | Promise<void>, about = ""): Promise<void> {
    await attempt(action, about);
    find("preset").value = "";
    this.refresh();
  }

  private open(group: Group): void {
    [this.group, this.refreshers] = [group, []];
    [...find("groups").children].forEach((tab, index) => (tab.ariaPressed = String(GROUPS[index] === group)));
    const { presets, tables } = JSON.parse(this.game.schema(group)) as Schema;
    find("preset").replaceChildren(
      new Option("Presets…", ""),
      ...presets.map((name) => new Option(spaced(name), name)),
    );
    const opened = tables.find((table) => table.name === "jump") ?? tables[0];
    const sections = tables.map((table) => {
      const summary = make("summary", { title: table.meaning }, spaced(table.name));
      return make(
        "details",
        { open: table === opened },
        summary,
        ...table.fields.map((field) => this.row(field)),
      );
    });
    find("settings").replaceChildren(...sections);
    find("settings").scrollTop =
      (find("settings").querySelector<HTMLElement>("[open]")?.offsetTop ?? 0) - find("settings").offsetTop;
    this.refreshers.forEach((refresh) => refresh());
  }

  private row(field: Field): HTMLElement {
    const [get, set] = [
      (): Setting => this.game.get(this.group, field.name),
      (value: Setting): void => void this.change(() => this.game.set(this.group, field.name, value)),
    ];
    const range = field.min < field.max ? ` From ${brief(field.min)} to ${brief(field.max)}.` : "";
    const name = make("label", { htmlFor: field.name }, spaced(field.name.split(".")[1] ?? ""));
    return make(
      "div",
      { className: "setting" },
      name,
      ...this.inputs(field, get, set),
      make("small", {}, field.meaning.replaceAll("`", "") + range),
    );
  }

  private inputs(field: Field, get: () => Setting, set: (value: Setting) => void): HTMLElement[] {
    const id = field.name;
    if (field.kind === "flag") {
      const box = make("input", { id, type: "checkbox", onchange: () => set(box.checked) });
      this.refreshers.push(() => (box.checked = get() === true));
      return [box];
    }
    if (field.kind === "choice") {
      const list = make(
        "select",
        { id, onchange: () => set(list.value) },
        ...field.choices.map((name) => new Option(name)),
      );
      this.refreshers.push(() => (list.value = String(get())));
      return [list];
    }
    if (field.kind === "curve") {
      const text = make("input", { id, type: "text", title: "Inputs and outputs in turn" });
      text.onchange = () =>
        set(
          text.value
            .split(/[\s,;[\]]+/)
            .filter(Boolean)
            .map(Number),
        );
      const spell = (value: number, index: number): string => brief(value) + (index % 2 ? "; " : ", ");
      this.refreshers.push(
        () =>
          (text.value = Array.from(get() as ArrayLike<number>, spell)
            .join("")
            .slice(0, -2)),
      );
      return [text];
    }
    // The slider spans what games use, and the box beside it takes anything in range.
    const reach = field.unit === "degrees" ? Math.max(90, 2 * field.usual) : 3 * (field.usual || 1);
    const [low, high, step] = [
      Math.max(field.min, -reach),
      Math.min(field.max, reach),
      field.kind === "count" ? "1" : "any",
    ];
    const slider = make("input", {
      type: "range",
      min: brief(low),
      max: brief(high),
      step,
      ariaLabel: field.name,
    });
    const box = make("input", { id, type: "number", step, onchange: () => set(box.valueAsNumber) });
    slider.oninput = () => set(Math.min(Math.max(Number(slider.valueAsNumber.toPrecision(3)), low), high));
    this.refreshers.push(() => (slider.value = box.value = brief(Number(get()))));
    return [box, make("span", {}, field.unit.replace("degrees", "°")), slider];
  }
}
