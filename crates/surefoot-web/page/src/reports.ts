/** What the game tells the page, as `src/playground/reports.rs` writes it. */

import type { Baked } from "../wasm/surefoot.js";

export type Triple = [number, number, number];

export interface Field {
  name: string;
  kind: "number" | "count" | "flag" | "choice" | "curve";
  choices: string[];
  unit: string;
  meaning: string;
  min: number;
  max: number;
  /** The greatest size that a preset gives it. */
  usual: number;
}

export interface Schema {
  presets: string[];
  tables: { name: string; meaning: string; fields: Field[] }[];
}

export interface Feel {
  figures: { name: string; value: number | null; unit: string }[];
  arc: [number, number][];
}

export interface Part {
  tags: string[];
  corners: number;
}

export interface Actor {
  position: Triple;
  facing: Triple;
  height: number;
  mode: string;
  /** Level m/s, as they are and smoothed for the legs. */
  speed: number;
  pace: number;
  /** Metres over where it last stood. */
  lift: number;
  rising: number;
  turning: number;
  wallSide: number;
  stride: number;
  status: string;
  goal: Triple | null;
}

export interface Frame {
  /** The player, the scout, the guard and the crowd. */
  actors: Actor[];
  camera: {
    position: Triple;
    rotation: [...Triple, number];
    fov: number;
    near: number;
    distance: number;
  };
  /** Each box is a centre and a size. */
  lorry: { position: Triple; rotation: [...Triple, number]; boxes: [Triple, Triple][] } | null;
  /** The actor that the view is locked on to. */
  target: number | null;
  slip: number;
  cursor: number;
  length: number;
}

/** With no file, it is for the course. */
export interface LevelRequest {
  file?: File;
  scale: number;
  up?: string;
}

export type BakedLevel = Pick<Baked, "level" | "navmesh" | "spawn" | "parts" | "corners" | "warnings"> & {
  hasLinks?: boolean;
};

/** The share that is done, a refusal, the level, or after that its navmesh with links. */
export type BakerMessage = number | string | BakedLevel | Uint8Array;
