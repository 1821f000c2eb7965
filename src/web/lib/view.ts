import type { Bounds, Pose, Vec3 } from "./geometry.js";
import { Handle } from "./handle.js";
import type { Level } from "./level.js";
import { check, create, get, getNumber, nameOf, orNull } from "./wasm/calls.js";
import { c } from "./wasm/instance.js";
import { put, readArray, times } from "./wasm/memory.js";
import { putPose } from "./wasm/pose.js";

/** A camera, in the level's output space. */
export interface Frustum {
  eye: Vec3;
  forward: Vec3;
  up: Vec3;
  /** In degrees. 0 looks all round. */
  verticalFov: number;
  /** The screen's width over its height. */
  aspect: number;
}

/** A brush entity that fills an opening where the map puts it, or an area portal. */
export interface Door {
  /** An index in Level.models, or null for an area portal. */
  model: number | null;
  /** An index in QuakeMap.entities. */
  mapEntity: number;
  bounds: Bounds;
}

export interface ViewResult {
  /** With any but "culled", everything is in `ranges`. */
  status: "culled" | "not-built" | "not-sealed" | "eye-in-solid" | "eye-outside";
  /** What to draw of the world's model: stretches of its batches' indices. */
  ranges: { batch: number; firstIndex: number; indexCount: number }[];
}

/** What one camera may see of a level that was built with `visibility`. */
export class View extends Handle {
  readonly doors: Door[];

  /** All doors start open. The level may be freed afterwards. */
  constructor(level: Level) {
    const { address } = create((handle) => c.qm_view_create(level.address, handle), c.qm_view_free);
    super(address, c.qm_view_free);
    const { door_count } = get("qm_cells", (out) => c.qm_level_get_cells(level.address, out));
    this.doors = times(door_count, (i) => {
      const door = get("qm_door", (out) => c.qm_level_get_door(level.address, i, out));
      return { model: orNull(door.model), mapEntity: door.map_entity, bounds: door.bounds };
    });
  }

  /** `door` is an index in `doors`. Close one only while it stands where the map puts it. */
  setClosed(door: number, closed: boolean): void {
    check(c.qm_view_set_closed(this.address, door, Number(closed)));
  }

  /** It never leaves out anything that the camera sees. */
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

  /** Whether the last look may see any of a box, such as a model's bounds at its pose. */
  maySee(box: Bounds, pose?: Pose): boolean {
    return (
      getNumber((out) =>
        c.qm_view_may_see(this.address, put("qm_bounds", box), putPose(pose), out),
      ) !== 0
    );
  }
}
