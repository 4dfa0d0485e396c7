/** Levels and tunings that come in, and tapes that go out. */

import type { Input, Playground } from "../wasm/surefoot.js";
import { ask, attempt, causeOf, find, save, say } from "./dom";
import type { Levels } from "./levels";
import type { Panel } from "./panel";

const TUNING = /\.(toml|json)$/i;
/** What is exported beside a level, and is of no use to collision. */
const SIDECAR = /\.(mtl|png|jpe?g|webp|tga|ktx2?)$/i;

export function handleFiles(game: Playground, input: Input, levels: Levels, panel: Panel): void {
  const openLevel = async (file?: File): Promise<string> => {
    const name = file?.name ?? "the course";
    const opened = await levels.open(file);
    if (!opened) return `Stopped loading ${name}.`;
    game.setStage(opened.stage, input);
    // These stay as they were for the last level, which is easily forgotten.
    const scale = file && find("scale").value !== "1" ? ` at ${find("scale").value} m a unit` : "";
    const up = file && find("up").value ? " with Z up" : "";
    return [`Loaded ${name}${scale}${up}.`, ...opened.warnings].join("\n");
  };
  const reopen = (file?: File): Promise<void> => attempt(async () => say(await openLevel(file)));

  /** Every file is accounted for in one message, and one that is refused does not stop the others. */
  const openAll = async (files: File[]): Promise<void> => {
    const lines: string[] = [];
    let isRefused = false;
    const refuse = (why: string): void => {
      lines.push(why);
      isRefused = true;
    };
    for (const file of files.filter(({ name }) => TUNING.test(name))) {
      await panel.load(file).then(
        (line) => lines.push(line),
        (error) => refuse(`${file.name}: ${causeOf(error)}`),
      );
    }
    if (new Set(lines.map((line) => line.split(" as the ")[1] ?? line)).size < lines.length) {
      lines.push("The later replaced the earlier. Undo brings that back.");
    }
    const meshes = files.filter(({ name }) => !TUNING.test(name) && !SIDECAR.test(name));
    const index =
      meshes.length > 1
        ? await ask(
            "Which is the level?",
            meshes.map(({ name }) => name),
          )
        : 0;
    const level = index === undefined ? undefined : meshes[index];
    if (level)
      await openLevel(level).then(
        (line) => lines.push(line),
        (error) => refuse(causeOf(error)),
      );
    for (const { name } of files.filter(({ name }) => SIDECAR.test(name))) {
      if (level) lines.push(`${name} is not needed.`);
      else
        refuse(
          `${name} is a picture or a material. A level is an OBJ or GLB file, and a tuning is TOML or JSON.`,
        );
    }
    if (lines.length > 0) say(lines.join("\n"), isRefused);
  };

  for (const [button, id] of [
    ["open-level", "level-file"],
    ["import", "tuning-file"],
  ] as const) {
    find(button).onclick = () => find(id).click();
    find(id).onchange = () => {
      void openAll([...(find(id).files ?? [])]);
      find(id).value = "";
    };
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void openAll([...(event.dataTransfer?.files ?? [])]);
  });
  find("course").onclick = () => reopen();
  find("scale").onchange = find("up").onchange = () => levels.file && reopen(levels.file);
  find("tape").onclick = () =>
    attempt(() => {
      const { bytes, hash } = game.tape();
      save("playground.tape", new Uint8Array(bytes));
      say(`Saved. "surefoot replay playground.tape" gives the hash ${hash}`);
    });
}
