import type { Image, Pose } from "quakemap";
import { LevelGroup } from "quakemap/three";
import * as THREE from "three";
import { Line2 } from "three/addons/lines/Line2.js";
import { LineGeometry } from "three/addons/lines/LineGeometry.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { backdrop, standIn } from "./looks.js";
import { unit } from "./units.js";
import type { Opened } from "./worker/worker.js";

/** What lies under a point of the picture. */
export interface Picked {
  /** An index in the level's entities. */
  entity: number;
  face?: { texture: string; source: number };
}

const markerRadius = 5 * unit;
const markerColors: [RegExp, number][] = [
  [/light/, 0xffe08a],
  [/^info_player/, 0x7ee2a0],
  [/^monster/, 0xff7a6b],
  [/^(item|weapon|ammo)/, 0x72c4ff],
];

function toVector({ x, y, z }: THREE.Vector3Like): THREE.Vector3 {
  return new THREE.Vector3(x, y, z);
}

/** One level as it is drawn: its meshes, a marker for each point entity, and a leak's trail. */
export class Scenery extends THREE.Scene {
  readonly markers: THREE.InstancedMesh<THREE.BufferGeometry, THREE.Material>;
  readonly #group: LevelGroup;
  /** The entity of each marker. */
  readonly #marked: number[];
  readonly #chosen = new THREE.Box3Helper(new THREE.Box3(), 0x22d3ee);
  readonly #owned: { dispose: () => void }[];

  constructor(private readonly level: Opened) {
    super();
    const { entities, textures, leak } = level;
    const images = textures.map((texture, i) => level.images[i] ?? standIn(texture));
    // Large images are no pixel art.
    const pixelated =
      level.images.some(Boolean) &&
      images.filter(({ width }) => width > 128).length < images.length / 2;
    this.#group = new LevelGroup(level, { images, pixelated });
    this.background = backdrop(level.images[textures.findIndex(({ sky }) => sky)]);

    this.#marked = entities.flatMap(({ model, properties }, i) =>
      model === null && "origin" in properties ? [i] : [],
    );
    const gem = new THREE.OctahedronGeometry(markerRadius).scale(0.7, 1, 0.7);
    this.markers = new THREE.InstancedMesh(
      gem,
      new THREE.MeshLambertMaterial(),
      this.#marked.length,
    );
    for (const [i, index] of this.#marked.entries()) {
      const { name, position } = this.#objectOf(index);
      const color = markerColors.find(([pattern]) => pattern.test(name))?.[1] ?? 0xc9a8ff;
      this.markers.setMatrixAt(i, new THREE.Matrix4().setPosition(position));
      this.markers.setColorAt(i, new THREE.Color(color));
    }

    // Until there are lightmaps, these tell the walls from each other.
    const sun = new THREE.DirectionalLight(0xfff4e6, 1.5);
    sun.position.set(0.7, 0.8, 0.35);
    this.add(
      this.#group,
      this.markers,
      this.#chosen,
      sun,
      new THREE.HemisphereLight(0xffffff, 0x8a8580, 2.4),
    );
    (this.#chosen.material as THREE.Material).depthTest = false;
    this.#chosen.renderOrder = 1;
    this.#owned = [
      this.#group,
      this.background,
      this.markers,
      gem,
      this.markers.material,
      this.#chosen,
    ];

    if (leak) {
      const path = new LineGeometry().setFromPoints(leak.trail.map(toVector));
      // Bright where it is in sight, and faint through walls.
      for (const seen of [false, true]) {
        const ink = new LineMaterial({
          color: 0xff3b30,
          linewidth: seen ? 5 : 3,
          depthTest: seen,
          transparent: true,
          opacity: seen ? 1 : 0.4,
        });
        this.add(new Line2(path, ink));
        this.#owned.push(path, ink);
      }
    }
    this.setLightmaps([]);
    this.choose(null);
  }

  #objectOf(entity: number): THREE.Object3D {
    const object = this.#group.children[entity];
    if (!object) throw new RangeError(`There is no entity ${entity}`);
    return object;
  }

  setLightmaps(pages: Image[]): void {
    this.#group.setLightmaps(pages);
    this.#group.traverse((object) => {
      if (!(object instanceof THREE.Mesh)) return;
      const material = object.material as THREE.MeshBasicMaterial;
      if (material.map) material.map.anisotropy = 8;
      if (!material.userData.sky) return;
      // Sky is a hole through to the backdrop, which hides what lies behind it.
      material.colorWrite = false;
      object.renderOrder = -1;
    });
  }

  setPose(entity: number, { origin, xAxis, yAxis, zAxis }: Pose): void {
    const object = this.#objectOf(entity);
    object.position.copy(origin);
    object.setRotationFromMatrix(
      new THREE.Matrix4().makeBasis(toVector(xAxis), toVector(yAxis), toVector(zAxis)),
    );
  }

  /** Draws a box round an entity, unless that is the world. */
  choose(entity: number | null): void {
    const object = entity === null ? null : this.#objectOf(entity);
    this.#chosen.visible = object !== null && object.name !== "worldspawn";
    if (!object) return;
    const box = this.#chosen.box.setFromObject(object);
    if (box.isEmpty()) box.setFromPoints([object.position]).expandByScalar(markerRadius * 1.4);
  }

  pick(caster: THREE.Raycaster): Picked | null {
    const [hit] = caster.intersectObject(this.#group);
    // A marker is small, so a near miss counts.
    const ball = new THREE.Sphere(undefined, markerRadius * 2);
    let nearest = hit?.distance ?? Infinity;
    let marker: number | undefined;
    for (const entity of this.markers.visible ? this.#marked : []) {
      ball.center.copy(this.#objectOf(entity).position);
      const distance = ball.distanceToPoint(caster.ray.origin);
      if (distance > 0 && distance < nearest && caster.ray.intersectsSphere(ball))
        [nearest, marker] = [distance, entity];
    }
    if (marker !== undefined) return { entity: marker };

    const owner = hit?.object.parent;
    if (!hit || !owner) return null;
    const entity = this.#group.children.indexOf(owner);
    const batch =
      this.level.models[this.level.entities[entity]?.model ?? -1]?.batches[
        owner.children.indexOf(hit.object)
      ];
    const texture = this.level.textures[batch?.texture ?? -1]?.name;
    const source = batch?.sources[hit.faceIndex ?? -1];
    return texture === undefined || source === undefined
      ? { entity }
      : { entity, face: { texture, source } };
  }

  override dispose(): void {
    for (const part of this.#owned) part.dispose();
  }
}
