/** The tuning panel: its tabs, presets and files, and the view whose camera it edits. */

import { Group, Playground } from "../wasm/surefoot.js";
import { ask, attempt, find, make, save, say, spaced } from "./dom";
import { type Edits, NAMES } from "./edits";
import { showFeel } from "./feel";
import { type Binding, settingRow } from "./inputs";
import type { Feel, Field, Schema } from "./reports";

const TABS = ["Character", "Camera", "Agents"] as const;
type Tab = (typeof TABS)[number];
const VIEWS = [Group.ThirdPerson, Group.FirstPerson, Group.LockOn];
/** These say which view a camera is, and the list of views chooses that. */
const HIDDEN = ["orbit.first_person", "lock.enabled"];
/** A file larger than any tuning is not read into memory. */
const TUNING_BYTES = 4 << 20;

function tabOf(group: Group): Tab {
  return VIEWS.includes(group) ? "Camera" : group === Group.Agents ? "Agents" : "Character";
}

export class Panel {
  view = Group.ThirdPerson;
  private tab: Tab = "Character";
  private refreshers: (() => void)[] = [];
  private isMeasuring = false;

  constructor(
    private readonly game: Playground,
    private readonly edits: Edits,
  ) {
    find("groups").append(...TABS.map((tab) => make("button", { onclick: () => this.open(tab) }, tab)));
    find("preset").onchange = () => attempt(() => this.usePreset(find("preset").value));
    find("camera").onchange = () => this.setView(Group[find("camera").value as keyof typeof Group]);
    find("export").onclick = () => this.export();
    edits.onchange = () => this.refresh();
    this.open("Character");
  }

  setView(view: Group): void {
    this.view = view;
    this.game.setView(view);
    find("camera").value = Group[view];
    if (view !== Group.FirstPerson) document.exitPointerLock?.();
    this.refresh();
  }

  /** Reads a tuning file into the group that it is for, and says which. It asks if that is not plain. */
  async load(file: File): Promise<string> {
    const bytes = new Uint8Array(await file.slice(0, TUNING_BYTES).arrayBuffer());
    const groups = Playground.groupsOf(bytes);
    const index = groups.length > 1 ? await ask(`What is ${file.name} for?`, groups.map(tabOf)) : 0;
    const group = index === undefined ? undefined : groups[index];
    if (group === undefined) return `Skipped ${file.name}.`;
    this.edits.change(() => this.game.importToml(group, bytes));
    if (VIEWS.includes(group)) this.setView(group);
    this.open(tabOf(group));
    return `Loaded ${file.name} as the ${NAMES.get(group)} settings.`;
  }

  private get group(): Group {
    return { Character: Group.Character, Camera: this.view, Agents: Group.Agents }[this.tab];
  }

  private usePreset(name: string): void {
    if (name === "start") return this.edits.change(() => this.edits.load(this.group));
    const toml = `format = 1\npreset = "${name}"`;
    if (this.tab === "Camera") {
      const groups = Playground.groupsOf(new TextEncoder().encode(toml));
      this.setView(groups.find((group) => VIEWS.includes(group)) ?? this.view);
    }
    this.edits.change(() => this.edits.load(this.group, toml));
  }

  /** The camera's tab saves the other views too, if they have been edited. */
  private export(): void {
    const others = VIEWS.filter((view) => this.tab === "Camera" && this.edits.isEdited(view));
    const groups = [...new Set([this.group, ...others])];
    for (const group of groups) save(`${NAMES.get(group)}.toml`, this.game.exportToml(group));
    say(`Saved ${groups.map((group) => `${NAMES.get(group)}.toml`).join(" and ")}.`);
  }

  /** Shows the values in use, which after a refusal are the old ones. */
  private refresh(): void {
    this.refreshers.forEach((refresh) => refresh());
    this.showPreset();
    if (this.isMeasuring) return;
    this.isMeasuring = true;
    requestAnimationFrame(() => {
      this.isMeasuring = false;
      showFeel(JSON.parse(this.game.feel()) as Feel);
    });
  }

  private showPreset(): void {
    const list = find<HTMLSelectElement>("preset");
    const toml = this.game.exportToml(this.group);
    const preset = /preset = "(\w+)"/.exec(toml)?.[1] ?? "";
    list.options[0] = Object.assign(new Option(`${spaced(preset)}, edited`, ""), { hidden: true });
    const differs = toml.includes("\n[");
    list.value = !differs ? preset : this.edits.isEdited(this.group) ? "" : "start";
  }

  private open(tab: Tab): void {
    this.tab = tab;
    this.refreshers = [];
    for (const button of find("groups").children) button.ariaPressed = String(button.textContent === tab);
    const { presets, tables } = JSON.parse(this.game.schema(this.group)) as Schema;
    const options = presets.map((name) => new Option(spaced(name), name));
    find("preset").replaceChildren(new Option(), new Option("starting values", "start"), ...options);
    // What is tuned most comes first, and is open.
    const first = tables.find((table) => table.name === "jump") ?? tables[0];
    const sections = tables
      .toSorted((a, b) => Number(b === first) - Number(a === first))
      .map((table) => {
        const summary = make("summary", { title: table.meaning }, spaced(table.name));
        const rows = table.fields
          .filter(({ name }) => !HIDDEN.includes(name))
          .map((field) => this.row(field));
        return make("details", { open: table === first }, summary, ...rows);
      });
    find("settings").replaceChildren(...sections);
    this.refresh();
  }

  private row(field: Field): HTMLElement {
    const binding: Binding = {
      get: () => this.game.get(this.group, field.name),
      set: (read, isDragging) => {
        const set = (): void => this.game.set(this.group, field.name, read());
        void attempt(() => this.edits.change(set, isDragging ? field.name : ""));
      },
      endDrag: () => this.edits.endGesture(),
    };
    const [row, refresh] = settingRow(field, binding);
    this.refreshers.push(refresh);
    return row;
  }
}
