/** A worker that reads and bakes one level, so that the page stays alive and can stop it. */

import init, { Baked } from "../wasm/surefoot.js";
import type { BakedLevel, LevelRequest } from "./reports";

async function bake({ file, scale, up }: LevelRequest): Promise<BakedLevel> {
  await init();
  if (file && file.size > Baked.limit()) {
    throw new Error(`${file.name}: it is larger than the limit of ${Baked.limit() / 2 ** 20} MiB`);
  }
  const baked = file
    ? Baked.file(new Uint8Array(await file.arrayBuffer()), file.name, scale, up)
    : Baked.course();
  const { level, navmesh, spawn, parts, corners, warnings } = baked;
  return { level, navmesh, spawn, parts, corners, warnings };
}

onmessage = async ({ data }: MessageEvent<LevelRequest>) => {
  const answer = await bake(data).catch((error: Error) => error.message);
  postMessage(answer);
  if (typeof answer === "object") postMessage(Baked.findLinks(answer.level, answer.navmesh));
};
