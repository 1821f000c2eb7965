// What a level is made of, as plain data that postMessage() can carry. Positions are in the level's
// output space.

import type { Bounds, Pose, Vec3 } from "./geometry.js";
import { readEntity, type Entity } from "./map.js";
import { layouts } from "./wasm/abi.js";
import { get, nameOf, orNull } from "./wasm/calls.js";
import { c } from "./wasm/instance.js";
import { copyOf, times } from "./wasm/memory.js";

/** An entity as a game sees it. Editor groups are merged into the world, and so are left out. */
export interface LevelEntity extends Omit<Entity, "index"> {
  /** Its index in QuakeMap.entities, which diagnostics use. */
  mapEntity: number;
  pose: Pose;
  /** The unit vector along which it looks or moves. */
  direction: Vec3;
  /** An index in Level.models. */
  model: number | null;
  /** Its properties such as `target`, with the indices in Level.entities that each names. */
  links: { key: string; name: string; targets: number[] }[];
}

/** One draw call. */
export interface Batch {
  /** An index in Level.textures. */
  texture: number;
  /** 12 floats for each vertex: position (3), normal (3), tangent (4) and UV (2). */
  vertices: Float32Array<ArrayBuffer>;
  /** Three for each triangle, anticlockwise seen from the front unless asked otherwise. */
  indices: Uint32Array<ArrayBuffer>;
  /** One for each triangle, for Level.sourceOf(). */
  sources: Uint32Array<ArrayBuffer>;
  /** Two for each vertex. Null for sky, or if they were not asked for. */
  lightmapUvs: Float32Array<ArrayBuffer> | null;
  lightmapPage: number;
  bounds: Bounds;
}

/** An entity's brushes and patches, about its pivot. The entity's pose puts them in place. */
export interface Model {
  /** An index in Level.entities. */
  entity: number;
  bounds: Bounds;
  batches: Batch[];
}

export interface Texture {
  name: string;
  /** In texels, as is `height`. Both are 64 if the texture is missing. */
  width: number;
  height: number;
  transparency: "opaque" | "masked" | "translucent";
  liquid: boolean;
  sky: boolean;
  /** Draw it without culling. */
  twoSided: boolean;
}

export interface Light {
  kind: "point" | "spot" | "sun" | "sky" | "ambient";
  falloff: "linear" | "inverse" | "inverse-square" | "none";
  /** An index in Level.entities. */
  entity: number;
  position: Vec3;
  /** The unit vector along which a spot, a sun or the sky shines. */
  direction: Vec3;
  /** Red, green and blue, from 0 to 1. */
  color: [number, number, number];
  /** 1 lights a texture fully. Below 0 it darkens. */
  brightness: number;
  /** Where it ends, or 0 if it never does. */
  range: number;
  /** A spot is at full strength within this many degrees of its axis. */
  innerAngle: number;
  /** A spot is dark beyond this many degrees from its axis. */
  outerAngle: number;
  /** Quake's flicker pattern. 0 is steady. */
  style: number;
}

/** @internal */
export function readLevelEntity(level: number, map: number, index: number): LevelEntity {
  const entity = get("qm_level_entity", (out) => c.qm_level_get_entity(level, index, out));
  const { origin, x_axis, y_axis, z_axis } = entity.pose;
  const { index: mapEntity, ...source } = readEntity(map, entity.map_entity);
  return {
    ...source,
    mapEntity,
    pose: { origin, xAxis: x_axis, yAxis: y_axis, zAxis: z_axis },
    direction: entity.direction,
    model: orNull(entity.model),
    links: times(entity.link_count, (i) => {
      const link = get("qm_link", (out) => c.qm_level_get_link(level, index, i, out));
      const targets = [...copyOf(Uint32Array, link.targets, link.target_count)];
      return { key: link.key, name: link.name, targets };
    }),
  };
}

/** @internal */
export function readModel(level: number, index: number): Model {
  const { entity, bounds, batch_count } = get("qm_model", (out) =>
    c.qm_level_get_model(level, index, out),
  );
  const batches = times(batch_count, (i): Batch => {
    const batch = get("qm_batch", (out) => c.qm_level_get_batch(level, index, i, out));
    const count = batch.vertex_count;
    return {
      texture: batch.texture,
      vertices: copyOf(Float32Array, batch.vertices, (count * layouts.qm_vertex.bytes) / 4),
      indices: copyOf(Uint32Array, batch.indices, batch.index_count),
      sources: copyOf(Uint32Array, batch.sources, batch.index_count / 3),
      lightmapUvs: batch.lightmap_uvs ? copyOf(Float32Array, batch.lightmap_uvs, count * 2) : null,
      lightmapPage: batch.lightmap_page,
      bounds: batch.bounds,
    };
  });
  return { entity, bounds, batches };
}

/** @internal */
export function readTexture(level: number, index: number): Texture {
  const texture = get("qm_texture", (out) => c.qm_level_get_texture(level, index, out));
  return {
    name: texture.name,
    width: texture.width,
    height: texture.height,
    transparency: nameOf(["opaque", "masked", "translucent"], texture.transparency),
    liquid: texture.liquid !== 0,
    sky: texture.sky !== 0,
    twoSided: texture.two_sided !== 0,
  };
}

/** @internal */
export function readLight(level: number, index: number): Light {
  const light = get("qm_light", (out) => c.qm_level_get_light(level, index, out));
  return {
    kind: nameOf(["point", "spot", "sun", "sky", "ambient"], light.kind),
    falloff: nameOf(["linear", "inverse", "inverse-square", "none"], light.falloff),
    entity: light.entity,
    position: light.position,
    direction: light.direction,
    color: [light.color.x, light.color.y, light.color.z],
    brightness: light.brightness,
    range: light.range,
    innerAngle: light.inner_angle,
    outerAngle: light.outer_angle,
    style: light.style,
  };
}
