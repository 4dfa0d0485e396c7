/** Levels and tunings that come in, and tapes that go out. */

import { Playground } from "../wasm/surefoot.js";
import { attempt, find, save, say } from "./dom";
import type { Panel } from "./panel";
import type { Part } from "./reports";
import type { View } from "./view";

export function handleFiles(game: Playground, view: View, panel: Panel): void {
  const showLevel = (): void => view.setLevel(JSON.parse(game.parts()) as Part[], game.corners());
  const loadLevel = (file?: File): Promise<void> =>
    attempt(async () => {
      if (file && file.size > Playground.levelLimit()) {
        throw new Error(
          `${file.name}: it is larger than the limit of ${Playground.levelLimit() / 2 ** 20} MiB`,
        );
      }
      game.loadLevel(
        file && new Uint8Array(await file.arrayBuffer()),
        file?.name ?? "",
        find("scale").valueAsNumber,
      );
      showLevel();
      say(`Loaded ${file?.name ?? "the course"}`);
    });
  const onChosen = (id: string, load: (file: File) => Promise<void>): void => {
    find(id).onchange = async () => {
      await Promise.all([...(find(id).files ?? [])].map(load));
      find(id).value = "";
    };
  };

  onChosen("level-file", loadLevel);
  onChosen("tuning-file", (file) => panel.load(file));
  find("open-level").onclick = () => find("level-file").click();
  find("course").onclick = () => loadLevel();
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    for (const file of event.dataTransfer?.files ?? []) {
      void (/\.(toml|json)$/i.test(file.name) ? panel.load(file) : loadLevel(file));
    }
  });
  find("tape").onclick = () =>
    attempt(() => {
      const { bytes, hash } = game.tape();
      save("playground.tape", new Uint8Array(bytes));
      say(`Saved. "surefoot replay playground.tape" gives the hash ${hash}`);
    });
  showLevel();
}
