/** The level's meshes. */

import * as THREE from "three";
import type { Part } from "./reports";

export const TAG_COLORS: Record<string, string> = {
  wall_run: "#f0703c",
  climb: "#56b35a",
  ledge: "#f2c14e",
  one_way: "#a07be0",
  water: "#2f9be0",
  ice: "#c8f4ff",
  belt: "#d8589c",
};

/** Metre squares, so that speed and distance can be seen. */
function squares(): THREE.Texture {
  const shades = [255, 236, 236, 255].flatMap((shade) => [shade, shade, shade, 255]);
  const texture = new THREE.DataTexture(new Uint8Array(shades), 2, 2);
  [texture.wrapS, texture.wrapT, texture.colorSpace] = [
    THREE.RepeatWrapping,
    THREE.RepeatWrapping,
    THREE.SRGBColorSpace,
  ];
  texture.needsUpdate = true;
  return texture;
}

function mesh(corners: Float32Array, tag: string, map: THREE.Texture): THREE.Mesh {
  const geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(corners, 3));
  geometry.computeVertexNormals();
  const [position, normal] = [geometry.getAttribute("position"), geometry.getAttribute("normal")];
  const [uv, shade] = [new Float32Array(2 * position.count), new Float32Array(3 * position.count)];
  for (let index = 0; index < position.count; index++) {
    const [x, y, z] = [position.getX(index), position.getY(index), position.getZ(index)];
    const [level, side] = [Math.abs(normal.getY(index)) > 0.6, Math.abs(normal.getX(index)) > 0.7];
    uv.set([(side ? z : x) / 2, (level ? z : y) / 2], 2 * index);
    shade.set(tag ? [1, 1, 1] : level ? [0.52, 0.57, 0.63] : [0.82, 0.79, 0.73], 3 * index);
  }
  geometry
    .setAttribute("uv", new THREE.BufferAttribute(uv, 2))
    .setAttribute("color", new THREE.BufferAttribute(shade, 3));
  const clear = tag === "water" || tag === "no_collision";
  const look = {
    map,
    color: TAG_COLORS[tag] ?? "#ffffff",
    vertexColors: true,
    transparent: clear,
    opacity: clear ? 0.6 : 1,
  };
  const sides = {
    side: THREE.DoubleSide,
    polygonOffset: clear,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -1,
  };
  return Object.assign(new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ ...look, ...sides })), {
    castShadow: !clear,
    receiveShadow: true,
  });
}

/** One mesh for each colour, however many parts there are. */
export function scenery(parts: Part[], corners: Float32Array): THREE.Mesh[] {
  const byTag = new Map<string, Float32Array[]>();
  let start = 0;
  for (const part of parts) {
    const tag = part.tags.find((tag) => tag in TAG_COLORS || tag === "no_collision") ?? "";
    if (!byTag.has(tag)) byTag.set(tag, []);
    byTag.get(tag)?.push(corners.subarray(start, (start += 3 * part.corners)));
  }
  const map = squares();
  return [...byTag].map(([tag, runs]) => {
    const joined = new Float32Array(runs.reduce((length, run) => length + run.length, 0));
    runs.reduce((at, run) => (joined.set(run, at), at + run.length), 0);
    return mesh(joined, tag, map);
  });
}
