import type { Bounds, Pose, Vec3 } from "./geometry.js";
import { Handle } from "./handle.js";
import type { Level } from "./level.js";
import * as abi from "./wasm/abi.js";
import { check, create, get, getNumber, orNull } from "./wasm/calls.js";
import { c } from "./wasm/instance.js";
import { allocate, put, readArray, scoped } from "./wasm/memory.js";
import { putPose } from "./wasm/pose.js";

/** Bits that say what fills a collision hull. Combine them with `|` to make a mask. */
export const Contents: Readonly<
  Record<
    "solid" | "playerClip" | "monsterClip" | "water" | "slime" | "lava" | "trigger" | "sky",
    number
  >
> = {
  solid: abi.QM_CONTENTS_SOLID,
  playerClip: abi.QM_CONTENTS_PLAYER_CLIP,
  monsterClip: abi.QM_CONTENTS_MONSTER_CLIP,
  water: abi.QM_CONTENTS_WATER,
  slime: abi.QM_CONTENTS_SLIME,
  lava: abi.QM_CONTENTS_LAVA,
  trigger: abi.QM_CONTENTS_TRIGGER,
  sky: abi.QM_CONTENTS_SKY,
};

/** A capsule around the line from `bottom` to `top`, or a sphere if they are equal. */
export interface Capsule {
  /** The centre of the bottom end. */
  bottom: Vec3;
  /** The centre of the top end. */
  top: Vec3;
  /** The radius, in output units. */
  radius: number;
}

/** A box or a capsule, relative to its position. */
export type Shape = Bounds | Capsule;

/** Which hulls a collision query can hit. */
export interface Query {
  /**
   * The Contents bits to hit. By default a ray hits solids, a moving shape also hits player clip,
   * and overlaps() finds everything.
   */
  mask?: number;
  /** The index in Level.models of a model to ignore. */
  ownModel?: number;
}

/** Options for World.slideShape(). */
export interface SlideOptions extends Query {
  /**
   * The highest step, in output units. The default equals 18 map units, and a negative value
   * disables stepping.
   */
  stepHeight?: number;
  /** The cosine of the steepest slope that is ground. Default 0.7. */
  minGroundCosine?: number;
  /** Treats nothing as ground, as when flying or swimming. */
  flying?: boolean;
}

/** The surface that stopped a raycast or sweep. */
export interface Hit {
  /** The outward unit normal. From inside a hull, the direction of the shortest way out. */
  normal: Vec3;
  /** The hull's Contents bits. */
  contents: number;
  /** Whether the trace started inside the hull. */
  startedInside: boolean;
  /** An index in Level.models. */
  model: number;
  /** An index in QuakeMap.entities. */
  mapEntity: number;
  /** The name of the texture that was hit. */
  texture: string;
  /** The tag that the game's rules give the surface, or "". */
  tag: string;
}

/** The result of a raycast or sweep. */
export interface Trace {
  /** The part of the way that was travelled, from 0 to 1. */
  fraction: number;
  /** Where the ray or shape stopped. */
  position: Vec3;
  /** What was hit, or null for a miss. */
  hit: Hit | null;
}

/** The result of World.slideShape(). */
export interface Slide {
  /** The position after the move. */
  position: Vec3;
  /** The velocity after the move, without the parts that surfaces blocked. */
  velocity: Vec3;
  /** The surface that the shape stands on, or null. `model` is an index in Level.models. */
  ground: { normal: Vec3; model: number; tag: string } | null;
  /** The index of the model that last deflected the shape or holds it stuck, or null. */
  obstacle: number | null;
  /** True if the shape did not move: it began too deep in a hull, or the input is invalid. */
  stuck: boolean;
}

/** A collision hull that a shape overlaps. */
export interface Overlap {
  /** An index in Level.models. */
  model: number;
  /** An index in Level.entities. */
  entity: number;
  /** The hull's Contents bits. */
  contents: number;
}

function putShape(shape: Shape | null): number {
  if (!shape) return 0;
  return "radius" in shape
    ? put("qm_shape", { low: shape.bottom, high: shape.top, radius: shape.radius })
    : put("qm_shape", { low: shape.min, high: shape.max });
}

function putQuery(options: SlideOptions): number {
  return put("qm_query", {
    mask: options.mask,
    has_own_model: options.ownModel !== undefined,
    own_model: options.ownModel,
    step_height: options.stepHeight,
    min_ground_cosine: options.minGroundCosine,
    flying: options.flying,
  });
}

/** A collision world: a level's models at their current poses. Everything is in output space. */
export class World extends Handle {
  /** Puts every model at its position in the map. The level may be freed afterwards. */
  constructor(level: Level) {
    const { address } = create(
      (handle) => c.qm_world_create(level.address, handle),
      c.qm_world_free,
    );
    super(address, c.qm_world_free);
  }

  /** Teleports a model, given by its index in Level.models. Null takes it out of the world. */
  setPose(model: number, pose: Pose | null): void {
    check(scoped(() => c.qm_world_set_pose(this.address, model, putPose(pose))));
  }

  /** Casts a ray from `start` to `end`, and returns the first hit. */
  traceRay(start: Vec3, end: Vec3, query: Query = {}): Trace {
    return this.#trace(null, start, end, query);
  }

  /** Sweeps a box or capsule from `start` to `end`, and returns the first hit. */
  traceShape(shape: Shape, start: Vec3, end: Vec3, query: Query = {}): Trace {
    return this.#trace(shape, start, end, query);
  }

  #trace(shape: Shape | null, start: Vec3, end: Vec3, query: Query): Trace {
    const trace = get("qm_trace", (out) =>
      c.qm_world_trace_shape(
        this.address,
        putShape(shape),
        put("qm_vec3", start),
        put("qm_vec3", end),
        putQuery(query),
        out,
      ),
    );
    const { fraction, position, normal, contents, model, texture, tag } = trace;
    if (!trace.hit) return { fraction, position, hit: null };
    const startedInside = trace.started_inside !== 0;
    const hit = {
      normal,
      contents,
      startedInside,
      model,
      mapEntity: trace.map_entity,
      texture,
      tag,
    };
    return { fraction, position, hit };
  }

  /**
   * Moves a shape for `seconds`, sliding along walls and walking up and down steps. `velocity` is
   * in output units a second, and the caller applies gravity, friction and jumps to it.
   */
  slideShape(
    shape: Shape,
    start: Vec3,
    velocity: Vec3,
    seconds: number,
    options: SlideOptions = {},
  ): Slide {
    const slide = get("qm_slide", (out) =>
      c.qm_world_slide_shape(
        this.address,
        putShape(shape),
        put("qm_vec3", start),
        put("qm_vec3", velocity),
        seconds,
        putQuery(options),
        out,
      ),
    );
    return {
      position: slide.position,
      velocity: slide.velocity,
      ground: slide.on_ground
        ? { normal: slide.ground_normal, model: slide.ground_model, tag: slide.ground_tag }
        : null,
      obstacle: orNull(slide.obstacle_model),
      stuck: slide.stuck !== 0,
    };
  }

  /** Returns the combined Contents bits of all hulls that contain a point. */
  pointContents(point: Vec3): number {
    return getNumber((out) => c.qm_world_point_contents(this.address, put("qm_vec3", point), out));
  }

  /** Returns the hulls, such as triggers, that a shape overlaps and does not merely touch. */
  overlaps(shape: Shape, position: Vec3, query: Query = {}): Overlap[] {
    return scoped(() => {
      const asked = [
        this.address,
        putShape(shape),
        put("qm_vec3", position),
        putQuery(query),
      ] as const;
      const count = getNumber((out) => c.qm_world_overlaps(...asked, 0, 0, out));
      const found = allocate(count * abi.layouts.qm_overlap.bytes);
      check(c.qm_world_overlaps(...asked, found, count, allocate(4)));
      return readArray("qm_overlap", found, count).map(({ model, entity, contents }) => ({
        model,
        entity,
        contents,
      }));
    });
  }
}
