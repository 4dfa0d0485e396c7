/** Opening levels, with progress and a way to cancel. */

import { Stage } from "../wasm/surefoot.js";
import { find } from "./dom";
import type { BakedLevel, BakerMessage, LevelRequest, Part } from "./reports";
import type { View } from "./view";

/** The library's messages give the command's cures. These are the page's. */
function inPageWords(message: string): string {
  return message
    .replace(/say so with `--up z`.*/, 'choose "Z up" under Scene')
    .replace(", or give a spawn", " under Scene");
}

export class Levels {
  /** The file that was last asked for, which a new scale or up applies to. */
  file?: File;
  private course?: BakedLevel;
  /** Told when the level in use has its links. */
  onlinks: (navmesh: Uint8Array) => void = () => {};
  private shown?: BakedLevel;
  /** The worker that is still looking for the links of a file. */
  private linker?: Worker;
  private cancel = (): void => {};

  constructor(private readonly view: View) {
    find("cancel").onclick = () => this.cancel();
  }

  /** Draws a file's level, or else the course, and gives its stage and warnings. If it is cancelled, nothing changes. */
  async open(file?: File): Promise<{ stage: Stage; warnings: string[] } | undefined> {
    this.cancel();
    this.file = file;
    const scale = find("scale").valueAsNumber;
    if (file && !(scale > 0))
      throw new Error("The scale must be a number above 0: type the metres to a unit.");
    const request = { file, scale, up: find("up").value || undefined };
    const baked = file ? await this.bake(request) : (this.course ??= await this.bake(request));
    if (!baked) return undefined;
    this.shown = baked;
    if (!file) this.linker?.terminate();
    find("links").hidden = baked.hasLinks === true;
    const stage = new Stage(baked.level, baked.navmesh, baked.spawn, !file);
    this.view.setLevel(JSON.parse(baked.parts) as Part[], baked.corners);
    for (const option of document.querySelectorAll<HTMLOptionElement>("option.course")) {
      option.disabled = file !== undefined;
    }
    return { stage, warnings: baked.warnings.map(inPageWords) };
  }

  private addLinks(baked: BakedLevel | undefined, navmesh: Uint8Array): void {
    if (!baked) return;
    baked.navmesh = navmesh;
    baked.hasLinks = true;
    if (baked !== this.shown) return;
    find("links").hidden = true;
    this.onlinks(navmesh);
  }

  private bake(request: LevelRequest): Promise<BakedLevel | undefined> {
    const worker = new Worker(new URL("./baker.ts", import.meta.url), { type: "module" });
    find("loading-name").textContent = request.file?.name ?? "The course";
    find("progress").removeAttribute("value");
    find("loading").hidden = false;
    // Without the course there is nothing to go back to.
    find("cancel").hidden = !request.file;
    return new Promise((resolve, reject) => {
      let baked: BakedLevel | undefined;
      const stop = (): void => {
        if (!baked) worker.terminate();
        find("loading").hidden = true;
        this.cancel = () => {};
      };
      this.cancel = () => {
        stop();
        resolve(undefined);
      };
      worker.onerror = (event) => {
        stop();
        reject(new Error(event.message || "the level's worker could not be fetched: reload the page"));
      };
      worker.onmessage = ({ data }: MessageEvent<BakerMessage>) => {
        if (typeof data === "number") return void (find<HTMLProgressElement>("progress").value = data);
        if (data instanceof Uint8Array) {
          worker.terminate();
          return this.addLinks(baked, data);
        }
        if (typeof data === "string") {
          stop();
          return reject(new Error(inPageWords(data)));
        }
        baked = data;
        stop();
        this.linker?.terminate();
        this.linker = request.file && worker;
        resolve(data);
      };
      worker.postMessage(request);
    });
  }
}
