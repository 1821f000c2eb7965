// What a level is made of, as plain data that postMessage() can carry. Positions are in the level's
// output space.

import type { Bounds, Pose, Vec3 } from "./geometry.js";
import { readEntity, type Entity } from "./map.js";
import { layouts } from "./wasm/abi.js";
import { get, nameOf, orNull } from "./wasm/calls.js";
import { c } from "./wasm/instance.js";
import { copyOf, times } from "./wasm/memory.js";

/** An entity for the game to spawn. Editor groups are merged into the world, and are not listed. */
export interface LevelEntity extends Omit<Entity, "index"> {
  /** The entity's index in QuakeMap.entities, which diagnostics use. */
  mapEntity: number;
  /** The pose of the entity, or of its model's pivot, in output space. */
  pose: Pose;
  /** The unit vector along which the entity looks or moves. */
  direction: Vec3;
  /** The index in Level.models, or null if the entity has no model. */
  model: number | null;
  /** The properties such as `target`, each with its targets' indices in Level.entities. */
  links: { key: string; name: string; targets: number[] }[];
}

/** One draw call: an indexed triangle list in model space, with one texture and lightmap page. */
export interface Batch {
  /** An index in Level.textures. */
  texture: number;
  /** 12 floats for each vertex: position (3), normal (3), tangent (4) and UV (2). */
  vertices: Float32Array<ArrayBuffer>;
  /** Three vertex indices for each triangle. Front faces are anticlockwise by default. */
  indices: Uint32Array<ArrayBuffer>;
  /** One number for each triangle, for Level.sourceOf(). */
  sources: Uint32Array<ArrayBuffer>;
  /** U and V on the lightmap page for each vertex. Null for sky, and without `lightmapUvs`. */
  lightmapUvs: Float32Array<ArrayBuffer> | null;
  /** The index in BakedLight.lightmaps(), if the batch has lightmap UVs. */
  lightmapPage: number;
  /** The box around the vertices, in model space. */
  bounds: Bounds;
}

/** An entity's geometry, relative to its pivot. The entity's pose puts the model in place. */
export interface Model {
  /** An index in Level.entities. */
  entity: number;
  /** The box around all brushes and patches, drawn or not, in model space. */
  bounds: Bounds;
  /** The model's draw calls. */
  batches: Batch[];
}

/** A texture that the level draws, and how to draw it. */
export interface Texture {
  /** The name as first written in the map, for Level.readImage(). */
  name: string;
  /** The width in texels, or 64 if the texture is missing. */
  width: number;
  /** The height in texels, or 64 if the texture is missing. */
  height: number;
  /** "masked" is alpha-tested, and "translucent" is alpha-blended. */
  transparency: "opaque" | "masked" | "translucent";
  /** Whether the texture is the surface of water, slime or lava. */
  liquid: boolean;
  /** Whether the texture is sky. */
  sky: boolean;
  /** Whether to draw the texture without back-face culling. */
  twoSided: boolean;
}

/** A light as its entity describes it, in output space. */
export interface Light {
  /** A "sun" is directional, and "sky" shines from the whole upper half of the sky. */
  kind: "point" | "spot" | "sun" | "sky" | "ambient";
  /** How the light fades with distance. */
  falloff: "linear" | "inverse" | "inverse-square" | "none";
  /** An index in Level.entities. */
  entity: number;
  /** The position of a point or spot light. */
  position: Vec3;
  /** The unit vector along which a spot, a sun or the sky shines. */
  direction: Vec3;
  /** Red, green and blue, from 0 to 1. */
  color: [number, number, number];
  /** The strength, where 1 lights a texture fully. A negative light darkens. */
  brightness: number;
  /** The distance at which the light ends, in output units, or 0 if it does not fade. */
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
