import type { Bounds, Pose, Vec3 } from "./geometry.js";
import { Handle } from "./handle.js";
import type { Level } from "./level.js";
import { check, create, get, getNumber, nameOf, orNull } from "./wasm/calls.js";
import { c } from "./wasm/instance.js";
import { put, readArray, times } from "./wasm/memory.js";
import { putPose } from "./wasm/pose.js";

/** A perspective camera in output space, with no near or far plane. */
export interface Frustum {
  /** The camera's position. */
  eye: Vec3;
  /** The view direction, of any length. */
  forward: Vec3;
  /** The up direction, of any length. It need not be perpendicular to `forward`. */
  up: Vec3;
  /** The vertical field of view in degrees. 0 sees in all directions. */
  verticalFov: number;
  /** The screen's width over its height. */
  aspect: number;
}

/** Something that blocks sight while closed: a brush entity in an opening, or an area portal. */
export interface Door {
  /** An index in Level.models, or null for an area portal. */
  model: number | null;
  /** An index in QuakeMap.entities. */
  mapEntity: number;
  /** The box around the closed door, in output space. */
  bounds: Bounds;
}

/** What a camera must draw of the world's model, from View.look(). */
export interface ViewResult {
  /** "culled", or the reason why nothing was culled and `ranges` holds everything. */
  status: "culled" | "not-built" | "not-sealed" | "eye-in-solid" | "eye-outside";
  /** The triangles to draw, as runs of Batch.indices in the batches of the world's model. */
  ranges: { batch: number; firstIndex: number; indexCount: number }[];
}

/** Visibility culling for one camera, in a level that was built with `visibility`. */
export class View extends Handle {
  /** The doors that setClosed() can close. */
  readonly doors: Door[];

  /** Creates a view with all doors open. The level may be freed afterwards. */
  constructor(level: Level) {
    const { address } = create((handle) => c.qm_view_create(level.address, handle), c.qm_view_free);
    super(address, c.qm_view_free);
    const { door_count } = get("qm_cells", (out) => c.qm_level_get_cells(level.address, out));
    this.doors = times(door_count, (i) => {
      const door = get("qm_door", (out) => c.qm_level_get_door(level.address, i, out));
      return { model: orNull(door.model), mapEntity: door.map_entity, bounds: door.bounds };
    });
  }

  /**
   * Sets whether a door blocks sight, from the next look() on. `door` is an index in `doors`. Close
   * a door only while it stands at its position in the map.
   */
  setClosed(door: number, closed: boolean): void {
    check(c.qm_view_set_closed(this.address, door, Number(closed)));
  }

  /** Culls the world's model by frustum and portals. It never omits a visible triangle. */
  look({ eye, forward, up, verticalFov, aspect }: Frustum): ViewResult {
    const frustum = { eye, forward, up, vertical_fov: verticalFov, aspect };
    const seen = get("qm_view_result", (out) =>
      c.qm_view_look(this.address, put("qm_frustum", frustum), out),
    );
    return {
      status: nameOf(
        ["culled", "not-built", "not-sealed", "eye-in-solid", "eye-outside"],
        seen.status,
      ),
      ranges: readArray("qm_draw_range", seen.ranges, seen.range_count).map((range) => ({
        batch: range.batch,
        firstIndex: range.first_index,
        indexCount: range.index_count,
      })),
    };
  }

  /**
   * Returns whether any part of a box may be visible to the last look(). For a model, pass its
   * bounds and current pose.
   */
  maySee(box: Bounds, pose?: Pose): boolean {
    return (
      getNumber((out) =>
        c.qm_view_may_see(this.address, put("qm_bounds", box), putPose(pose), out),
      ) !== 0
    );
  }
}
