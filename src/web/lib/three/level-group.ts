import * as THREE from "three";
import type { Diagnostic } from "../diagnostic.js";
import type { Image, Vec3 } from "../geometry.js";
import type { Batch, LevelEntity, Light, Model, Texture } from "../level-parts.js";
import type { World } from "../world.js";
import { toThreeLight } from "./lights.js";
import { toColorMap, toLightMap, toMaterial, type LevelMaterial } from "./materials.js";

/** The data that a LevelGroup needs: a Level, or these four lists posted from a worker. */
export interface LevelData {
  readonly entities: LevelEntity[];
  readonly models: Model[];
  readonly textures: Texture[];
  readonly lights: Light[];
}

/** Options for a LevelGroup's constructor. */
export interface GroupOptions {
  /** An image for each of the level's textures. Without one, the material is plain white. */
  images?: (Image | null)[];
  /** Magnifies textures with nearest-neighbour filtering, as Quake did. */
  pixelated?: boolean;
  /** Adds a three.js light for each of the map's lights. WebGL can draw only a few dozen. */
  lights?: boolean;
  /** The `scale` that the level was built with, for lights without a range. Default 1/32. */
  scale?: number;
}

export const defaultScale = 1 / 32;

function toVector({ x, y, z }: Vec3): THREE.Vector3 {
  return new THREE.Vector3(x, y, z);
}

function toGeometry(batch: Batch): THREE.BufferGeometry {
  const vertices = new THREE.InterleavedBuffer(batch.vertices, 12);
  const geometry = new THREE.BufferGeometry()
    .setIndex(new THREE.BufferAttribute(batch.indices, 1))
    .setAttribute("position", new THREE.InterleavedBufferAttribute(vertices, 3, 0))
    .setAttribute("normal", new THREE.InterleavedBufferAttribute(vertices, 3, 3))
    .setAttribute("tangent", new THREE.InterleavedBufferAttribute(vertices, 4, 6))
    .setAttribute("uv", new THREE.InterleavedBufferAttribute(vertices, 2, 10));
  if (batch.lightmapUvs)
    geometry.setAttribute("uv1", new THREE.BufferAttribute(batch.lightmapUvs, 2));
  return geometry;
}

/**
 * A level as three.js objects. Its first children are the entities, in the level's order, each
 * named by its class and with its properties in `userData`. An entity looks along its own +X, and
 * its children are indexed meshes, one for each batch.
 */
export class LevelGroup extends THREE.Group {
  /** The warnings from loading, if a MapLoader made the group. */
  diagnostics: Diagnostic[] = [];
  /** The collision world, if a MapLoader made the group with `collision`. */
  world: World | null = null;
  readonly #parts: { mesh: THREE.Mesh; batch: Batch }[] = [];
  readonly #textures: Texture[];
  readonly #colorMaps: (THREE.Texture | null)[];
  #lightMaps: THREE.Texture[] = [];
  readonly #materials = new Map<string, LevelMaterial>();

  /**
   * Makes the objects for a level that was built with `up: "y"`. Without a level the group is
   * empty, as clone() needs.
   */
  constructor(level?: LevelData, options: GroupOptions = {}) {
    super();
    this.#textures = level?.textures ?? [];
    this.#colorMaps = this.#textures.map(({ name }, i) => {
      const image = options.images?.[i];
      return image ? toColorMap(image, name, options.pixelated ?? false) : null;
    });
    if (!level) return;
    for (const entity of level.entities) {
      this.add(
        this.#toObject(entity, entity.model === null ? undefined : level.models[entity.model]),
      );
    }
    for (const light of options.lights ? level.lights : []) {
      const made = toThreeLight(light, options.scale ?? defaultScale);
      if (made) this.add(made);
    }
    this.setLightmaps([]);
  }

  #toObject(
    { classname, properties, pose }: LevelEntity,
    model: Model | undefined,
  ): THREE.Object3D {
    const object = model ? new THREE.Group() : new THREE.Object3D();
    object.name = classname;
    object.userData = { ...properties };
    object.position.copy(pose.origin);
    object.quaternion.setFromRotationMatrix(
      new THREE.Matrix4().makeBasis(
        toVector(pose.xAxis),
        toVector(pose.yAxis),
        toVector(pose.zAxis),
      ),
    );
    for (const batch of model?.batches ?? []) {
      const mesh = new THREE.Mesh(toGeometry(batch));
      this.#parts.push({ mesh, batch });
      object.add(mesh);
    }
    return object;
  }

  /**
   * Replaces each mesh's material with one that shows these pages from BakedLight.lightmaps(). With
   * no pages, the scene's lights light the meshes. Leave the renderer's `antialias` off when using
   * lightmaps.
   */
  setLightmaps(pages: Image[]): void {
    for (const old of [...this.#materials.values(), ...this.#lightMaps]) old.dispose();
    this.#materials.clear();
    this.#lightMaps = pages.map(toLightMap);
    for (const { mesh, batch } of this.#parts) {
      const texture = this.#textures[batch.texture];
      if (!texture) throw new RangeError("quakemap: a batch's texture is not among the level's");
      const lightMap = batch.lightmapUvs && this.#lightMaps[batch.lightmapPage];
      const key = lightMap ? `${batch.texture} ${batch.lightmapPage}` : `${batch.texture}`;
      const material =
        this.#materials.get(key) ??
        toMaterial(texture, this.#colorMaps[batch.texture] ?? null, lightMap ?? null);
      this.#materials.set(key, material);
      mesh.material = material;
    }
  }

  /** Frees the group's geometries, materials and textures, and its `world`. */
  override dispose(): void {
    for (const { mesh } of this.#parts) mesh.geometry.dispose();
    for (const it of [...this.#materials.values(), ...this.#colorMaps, ...this.#lightMaps])
      it?.dispose();
    this.world?.free();
  }
}
