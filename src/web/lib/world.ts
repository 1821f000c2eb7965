import type { Bounds, Pose, Vec3 } from "./geometry.js";
import { Handle } from "./handle.js";
import type { Level } from "./level.js";
import * as abi from "./wasm/abi.js";
import { check, create, get, getNumber, orNull } from "./wasm/calls.js";
import { c } from "./wasm/instance.js";
import { allocate, put, readArray, scoped } from "./wasm/memory.js";
import { putPose } from "./wasm/pose.js";

/** What fills a hull. These are bits, to be joined with `|`. */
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

/** All within `radius` of the line from `bottom` to `top`. With both alike it is a sphere. */
export interface Capsule {
  bottom: Vec3;
  top: Vec3;
  radius: number;
}

/** A box or a capsule, relative to its position. */
export type Shape = Bounds | Capsule;

export interface Query {
  /** The Contents to meet. By default a ray meets solids, a shape also player clip, an overlap all. */
  mask?: number;
  /** A model to pass through. */
  ownModel?: number;
}

export interface SlideOptions extends Query {
  /** In output units. By default 18 map units. Below zero it takes no steps. */
  stepHeight?: number;
  /** Of the steepest slope that is ground. 0.7. */
  minGroundCosine?: number;
  /** Nothing is ground. */
  flying?: boolean;
}

export interface Hit {
  normal: Vec3;
  contents: number;
  startedInside: boolean;
  /** An index in Level.models. */
  model: number;
  /** An index in QuakeMap.entities. */
  mapEntity: number;
  texture: string;
  /** The word that the rules give the face, or "". */
  tag: string;
}

export interface Trace {
  /** Of the way, from 0 to 1. */
  fraction: number;
  /** Where it stopped. */
  position: Vec3;
  hit: Hit | null;
}

export interface Slide {
  position: Vec3;
  /** Without the parts that went into walls and the ground. */
  velocity: Vec3;
  /** What it stands on. `model` is an index in Level.models. */
  ground: { normal: Vec3; model: number; tag: string } | null;
  /** The model that it ran into, or that holds it if it is stuck. */
  obstacle: number | null;
  /** It started inside something, and could not get out. */
  stuck: boolean;
}

/** A hull that a shape is in. */
export interface Overlap {
  /** An index in Level.models. */
  model: number;
  /** An index in Level.entities. */
  entity: number;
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

/** A level's models where they stand now, to collide with. All is in the level's output space. */
export class World extends Handle {
  /** Every model starts where the map puts it. The level may be freed afterwards. */
  constructor(level: Level) {
    const { address } = create(
      (handle) => c.qm_world_create(level.address, handle),
      c.qm_world_free,
    );
    super(address, c.qm_world_free);
  }

  /** Moves one of Level.models, or with null takes it out of the world. */
  setPose(model: number, pose: Pose | null): void {
    check(scoped(() => c.qm_world_set_pose(this.address, model, putPose(pose))));
  }

  /** The first thing on a line. */
  traceRay(start: Vec3, end: Vec3, query: Query = {}): Trace {
    return this.#trace(null, start, end, query);
  }

  /** How far a shape can go on a line. */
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

  /** Moves a shape for `seconds` along walls, and up and down steps. Gravity is the caller's. */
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

  /** The Contents of all hulls at a point. */
  pointContents(point: Vec3): number {
    return getNumber((out) => c.qm_world_point_contents(this.address, put("qm_vec3", point), out));
  }

  /** Each hull that the shape is in and does not merely touch, such as triggers. */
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
