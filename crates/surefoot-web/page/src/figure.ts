/** A jointed figure, posed from a character's animation values. */

import * as THREE from "three";
import type { Actor } from "./reports";

/** Radians: the forward lean, the stride's swing, and how far the arms and the knees are raised. */
type Stance = [lean: number, swing: number, arms: number, knees: number];

const STANCES: Record<string, Stance> = {
  jump: [0.1, 0.2, 2.2, 0.7],
  fall: [0, 0.2, 1.2, 0.3],
  crouch: [0.6, 0.4, 0.6, 1.3],
  slide: [-0.9, 0, 0.4, 0.8],
  dash: [0.7, 0, -1, 0.3],
  hang: [0, 0, 3, 0.1],
  mantle: [0.6, 0, 1.3, 1.2],
  vault: [0.5, 0, 0.9, 1.4],
  wall_slide: [-0.1, 0, 2.4, 0.5],
  slip: [-0.4, 0, 1.3, 0.5],
  climb: [0.05, 0.5, 2.5, 0.7],
  swim: [1.1, 0.5, 2.4, 0],
  attack: [0.4, 0, 1.7, 0.4],
  stunned: [-0.5, 0, 0.8, 0.3],
  launched: [-0.9, 0, 1.8, 0.6],
};

function capsule(radius: number, length: number, material: THREE.Material, y: number): THREE.Mesh {
  const mesh = new THREE.Mesh(new THREE.CapsuleGeometry(radius, length, 4, 10).translate(0, y, 0), material);
  mesh.castShadow = true;
  return mesh;
}

export class Figure extends THREE.Group {
  private readonly hips = new THREE.Group();
  private readonly sides: { side: number; arm: THREE.Mesh; thigh: THREE.Mesh; shin: THREE.Mesh }[];
  private stance: Stance = [0, 0, 0, 0];

  constructor(color: number) {
    super();
    const paint = (color: number): THREE.Material => new THREE.MeshLambertMaterial({ color });
    const [cloth, dark] = [paint(color), paint(0x2b3442)];
    const visor = new THREE.Mesh(new THREE.BoxGeometry(0.22, 0.07, 0.1).translate(0, 0.77, 0.11), dark);
    this.add(
      this.hips.add(capsule(0.19, 0.26, cloth, 0.29), capsule(0.145, 0.02, paint(0xf3dcc3), 0.75), visor),
    );
    this.sides = [1, -1].map((side) => {
      const [arm, thigh, shin] = [
        capsule(0.06, 0.5, cloth, -0.27),
        capsule(0.085, 0.36, dark, -0.22),
        capsule(0.07, 0.36, dark, -0.2),
      ];
      arm.position.set(0.25 * side, 0.5, 0);
      thigh.position.x = 0.1 * side;
      shin.position.y = -0.44;
      this.hips.add(arm, thigh.add(shin));
      return { side, arm, thigh, shin };
    });
  }

  pose(actor: Actor, seconds: number): void {
    const pace = Math.min(actor.pace / 6, 1.3);
    const wanted = STANCES[actor.mode] ?? [0.22 * pace, 0.85 * Math.sqrt(pace), 0.1 * pace, 0.12 * pace];
    const share = 1 - Math.exp(-18 * seconds);
    this.stance = this.stance.map((now, part) => now + ((wanted[part] ?? 0) - now) * share) as Stance;
    const [lean, swing, arms, knees] = this.stance;

    this.position.set(...actor.position);
    this.rotation.y = Math.atan2(actor.facing[0], actor.facing[2]);
    this.hips.position.y = actor.height * 0.5 - 0.06 * swing * Math.sin(2 * Math.PI * actor.stride) ** 2;
    this.hips.rotation.set(
      lean,
      0,
      -0.45 * actor.wallSide - THREE.MathUtils.clamp(0.05 * actor.turning * pace, -0.3, 0.3),
    );
    for (const { side, arm, thigh, shin } of this.sides) {
      const phase = 2 * Math.PI * actor.stride;
      thigh.rotation.x = -knees - side * swing * Math.sin(phase) - (actor.mode === "crouch" ? lean : 0);
      shin.rotation.x =
        (actor.mode === "slide" ? 0.3 : 1.7) * knees + 1.4 * swing * Math.max(side * Math.cos(phase), 0);
      arm.rotation.set(
        side * swing * Math.sin(phase) - arms,
        0,
        side * (0.1 + 0.02 * Math.abs(actor.rising)),
      );
    }
  }
}
