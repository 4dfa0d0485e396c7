/** The designer's edits: kept over a reload, undone, and shared as a link. */

import { Group, type Playground } from "../wasm/surefoot.js";
import { attempt, causeOf, find, say } from "./dom";

/** What each group is called in a link, in the browser's storage and as a file. */
export const NAMES = new Map([
  [Group.Character, "character"],
  [Group.Agents, "agents"],
  [Group.ThirdPerson, "camera"],
  [Group.FirstPerson, "first-person"],
  [Group.LockOn, "lock-on"],
]);

const STORAGE_KEY = "surefoot-playground-edits";
const MOST_UNDOS = 100;

/** The TOML of each group that differs from the start, in the form of a URL's query. */
type Saved = string;

export class Edits {
  private readonly start = new Map<Group, string>();
  private undos: Saved[] = [];
  private redos: Saved[] = [];
  /** The slider that is being dragged. All of one drag is undone together. */
  private gesture = "";
  onchange = (): void => {};

  constructor(private readonly game: Playground) {
    for (const group of NAMES.keys()) this.start.set(group, game.exportToml(group));
    find("undo").onclick = () => this.travel(this.undos, this.redos);
    find("redo").onclick = () => this.travel(this.redos, this.undos);
    find("share").onclick = () => this.share();
    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof Element && event.target.matches("[type=number], [type=text]");
      if (event.code !== "KeyZ" || !(event.ctrlKey || event.metaKey) || isTyping) return;
      find(event.shiftKey ? "redo" : "undo").click();
    });
    addEventListener("hashchange", () => this.followLink());
    // Otherwise the next edit here would overwrite those of another tab.
    addEventListener("storage", (event) => event.key === STORAGE_KEY && this.recall());
    this.recall();
    this.followLink();
  }

  isEdited(group: Group): boolean {
    return this.game.exportToml(group) !== this.start.get(group);
  }

  /** Makes a change that can be undone. If `action` throws, nothing changes. */
  change(action: () => void, gesture = ""): void {
    const before = this.saved();
    try {
      action();
    } catch (error) {
      this.apply(before);
      throw error;
    } finally {
      this.onchange();
    }
    if (this.saved() === before) return;
    if (!gesture || gesture !== this.gesture) this.undos = [...this.undos, before].slice(-MOST_UNDOS);
    this.gesture = gesture;
    this.redos = [];
    this.store();
  }

  endGesture(): void {
    this.gesture = "";
  }

  /** Gives a group the settings in a file, or else those that the page starts with. */
  load(group: Group, toml = this.start.get(group)): void {
    this.game.importToml(group, new TextEncoder().encode(toml));
  }

  private saved(): Saved {
    const edited = [...NAMES].filter(([group]) => this.isEdited(group));
    return new URLSearchParams(edited.map(([group, name]) => [name, this.game.exportToml(group)])).toString();
  }

  private apply(saved: Saved): void {
    const files = new URLSearchParams(saved);
    for (const [group, name] of NAMES) this.load(group, files.get(name) ?? undefined);
  }

  private travel(from: Saved[], to: Saved[]): Promise<void> {
    return attempt(() => {
      const saved = from.pop();
      if (saved === undefined) return;
      const [before, after] = [this.saved(), saved].map((query) => new URLSearchParams(query));
      const changed = [...NAMES.values()].filter((name) => before?.get(name) !== after?.get(name));
      to.push(this.saved());
      this.apply(saved);
      say(`${from === this.undos ? "Undid" : "Redid"} a change to the ${changed.join(" and ")} settings.`);
      this.endGesture();
      this.onchange();
      this.store();
    });
  }

  private showButtons(): void {
    find("undo").disabled = this.undos.length === 0;
    find("redo").disabled = this.redos.length === 0;
  }

  private store(): void {
    this.showButtons();
    try {
      localStorage.setItem(STORAGE_KEY, [this.saved(), ...this.undos].join("\n"));
    } catch (error) {
      say(`This browser will not keep your edits (${causeOf(error)}). Export them, or copy a link.`, true);
    }
  }

  private recall(): void {
    try {
      const [saved = "", ...undos] = (localStorage.getItem(STORAGE_KEY) ?? "").split("\n");
      this.undos = undos;
      this.apply(saved);
    } catch (error) {
      say(`Your earlier edits cannot be read: ${causeOf(error)}`, true);
    }
    this.showButtons();
    this.onchange();
  }

  private followLink(): void {
    const saved = location.hash.slice(1);
    if (![...NAMES.values()].some((name) => new URLSearchParams(saved).has(name))) return;
    // A reload must not go back to the link's values.
    history.replaceState(null, "", location.pathname + location.search);
    void attempt(() => {
      this.change(() => this.apply(saved));
      say("These are the link's settings. Undo brings yours back.");
    }, "The link is damaged, so ask for it again: ");
  }

  private async share(): Promise<void> {
    // A link with no edits must still replace those of whoever opens it.
    const saved = this.saved() || new URLSearchParams({ character: this.game.exportToml(Group.Character) });
    const link = new URL(`#${saved}`, location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      say("Copied a link to these settings.");
    } catch {
      // There is no clipboard on a page that is not served securely.
      prompt("Copy this link:", link);
    }
  }
}
