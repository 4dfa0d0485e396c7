/** Drawing a frame. */

import * as THREE from "three";
import { Figure } from "./figure";
import type { Actor, Frame, Part } from "./reports";
import { scenery } from "./scenery";

const SKY = 0xbcd9f2;
const SCOUT = 0x16c2a3;
/** Of the player, the scout and the guard. The crowd is paler. */
const COLORS = [0x1f6feb, SCOUT, 0xe5383b];
const CROWD = [0xe8e2d4, 0xc9b8e8, 0xf0b9a6];

/** A pointer to hang over a head, seen through walls. */
function marker(color: THREE.ColorRepresentation): THREE.Mesh {
  const cone = new THREE.ConeGeometry(0.14, 0.3).rotateX(Math.PI);
  return Object.assign(new THREE.Mesh(cone, new THREE.MeshBasicMaterial({ color, depthTest: false })), {
    renderOrder: 1,
  });
}

function hang(pointer: THREE.Mesh, actor: Actor | undefined, over: number): void {
  pointer.visible = actor !== undefined;
  if (actor) pointer.position.set(...actor.position).y += actor.height + over;
}

export class View {
  private readonly renderer: THREE.WebGLRenderer;
  private readonly scene = new THREE.Scene();
  private readonly camera = new THREE.PerspectiveCamera(60, 1, 0.1, 600);
  private readonly sun = new THREE.DirectionalLight(0xfff1dc, 2.1);
  private readonly lines = new THREE.LineSegments(
    new THREE.BufferGeometry(),
    new THREE.LineBasicMaterial({ vertexColors: true, depthTest: false }),
  );
  private readonly flag = new THREE.Mesh(
    new THREE.TorusGeometry(0.5, 0.05).rotateX(Math.PI / 2),
    new THREE.MeshBasicMaterial({ color: SCOUT }),
  );
  private readonly scoutMarker = marker(SCOUT);
  private readonly targetMarker = marker(0xffab40);
  private readonly lorry = new THREE.Group();
  private readonly figures: Figure[] = [];
  private level: THREE.Mesh[] = [];

  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    [this.scene.background, this.scene.fog] = [new THREE.Color(SKY), new THREE.Fog(SKY, 30, 220)];
    Object.assign(this.sun.shadow.camera, { left: -36, right: 36, top: 36, bottom: -36, far: 160 });
    this.sun.shadow.mapSize.set(2048, 2048);
    [this.sun.castShadow, this.sun.shadow.normalBias, this.sun.shadow.bias] = [true, 0.05, -0.0004];
    [this.lines.frustumCulled, this.lines.renderOrder] = [false, 1];
    this.scene.add(
      this.sun,
      this.sun.target,
      new THREE.HemisphereLight(0xd6e8ff, 0x9c9488, 1.5),
      this.lines,
      this.flag,
      this.scoutMarker,
      this.targetMarker,
      this.lorry,
    );
    new ResizeObserver(() => {
      this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
      this.renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
    }).observe(canvas);
  }

  setLevel(parts: Part[], corners: Float32Array): void {
    this.level.forEach((mesh) => mesh.removeFromParent().geometry.dispose());
    this.level = scenery(parts, corners);
    this.scene.add(...this.level);
  }

  /** The origin and the direction of the ray under the pointer. */
  ray({ offsetX, offsetY }: MouseEvent): [Float32Array, Float32Array] {
    const [caster, { clientWidth, clientHeight }] = [new THREE.Raycaster(), this.canvas];
    caster.setFromCamera(
      new THREE.Vector2((2 * offsetX) / clientWidth - 1, 1 - (2 * offsetY) / clientHeight),
      this.camera,
    );
    return [Float32Array.from(caster.ray.origin), Float32Array.from(caster.ray.direction)];
  }

  private drawLorry(lorry: Frame["lorry"]): void {
    this.lorry.visible = lorry !== null;
    if (!lorry) return;
    for (const [centre, size] of lorry.boxes.slice(this.lorry.children.length)) {
      const box = new THREE.BoxGeometry(...size).translate(...centre);
      const mesh = new THREE.Mesh(box, new THREE.MeshLambertMaterial({ color: 0x3d7f8c }));
      this.lorry.add(Object.assign(mesh, { castShadow: true, receiveShadow: true }));
    }
    this.lorry.position.set(...lorry.position);
    this.lorry.quaternion.set(...lorry.rotation);
  }

  draw({ actors, camera, lorry, target }: Frame, lines: Float32Array, seconds: number): void {
    this.drawLorry(lorry);
    hang(this.scoutMarker, actors[1], 0.35);
    hang(this.targetMarker, actors[target ?? -1], 0.7);
    for (let index = this.figures.length; index < actors.length; index++) {
      const figure = new Figure(COLORS[index] ?? CROWD[index % CROWD.length] ?? 0);
      this.figures.push(figure);
      this.scene.add(figure);
    }
    this.figures.forEach((figure, index) => {
      const actor = actors[index];
      figure.visible = actor !== undefined && (index > 0 || camera.distance > 0.9);
      if (actor) figure.pose(actor, seconds);
    });
    const goal = actors[1]?.status === "arrived" ? null : actors[1]?.goal;
    this.flag.visible = Boolean(goal);
    if (goal) this.flag.position.set(...goal);

    const ends = new THREE.InterleavedBuffer(lines, 6);
    this.lines.geometry.dispose();
    this.lines.geometry.setAttribute("position", new THREE.InterleavedBufferAttribute(ends, 3, 0));
    this.lines.geometry.setAttribute("color", new THREE.InterleavedBufferAttribute(ends, 3, 3));
    this.lines.visible = lines.length > 0;

    this.camera.position.set(...camera.position);
    this.camera.quaternion.set(...camera.rotation);
    Object.assign(this.camera, {
      fov: camera.fov,
      near: camera.near,
      aspect: this.canvas.width / this.canvas.height,
    });
    this.camera.updateProjectionMatrix();
    // The shadows' window follows in strides, so that their edges do not crawl.
    this.sun.target.position.copy(this.camera.position).divideScalar(8).round().multiplyScalar(8);
    this.sun.position.set(-28, 52, -34).add(this.sun.target.position);
    this.renderer.render(this.scene, this.camera);
  }
}
