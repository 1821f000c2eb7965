import type { Bounds, LevelEntity, Pose, Vec3 } from "quakemap";
import { along, turned, unit } from "../units.js";

const axes = ["x", "y", "z"] as const;

/** A func_door or func_door_rotating. No door is locked: each opens when the player comes near. */
export class Door {
  /** In map units, or in degrees if it swings. */
  #opened = 0;
  readonly #travel: number;
  readonly #swings: boolean;

  constructor(
    /** In Level.entities. */
    readonly index: number,
    readonly entity: LevelEntity,
    private readonly bounds: Bounds,
  ) {
    const { min, max } = bounds;
    const width = axes.reduce(
      (sum, i) => sum + (max[i] - min[i]) * Math.abs(entity.direction[i]),
      0,
    );
    this.#swings = entity.classname === "func_door_rotating";
    this.#travel = this.#swings
      ? this.#number("distance", 90)
      : width / unit - this.#number("lip", 8);
  }

  #number(key: string, otherwise: number): number {
    const value = parseFloat(this.entity.properties[key] ?? "");
    return Number.isFinite(value) ? value : otherwise;
  }

  /** Gives its new pose, or null if it has not moved. */
  move(player: Vec3, seconds: number): Pose | null {
    const closed = this.entity.pose;
    const offset = along(player, closed.origin, -1);
    const near = axes.every((i) => {
      const axis = closed[`${i}Axis`];
      const at = offset.x * axis.x + offset.y * axis.y + offset.z * axis.z;
      const reach = (i === "y" ? 40 : 76) * unit;
      return at > this.bounds.min[i] - reach && at < this.bounds.max[i] + reach;
    });
    const left = (near ? this.#travel : 0) - this.#opened;
    if (Math.abs(left) < 1e-6) return null;
    const most = Math.max(this.#number("speed", 0), 100) * seconds;
    this.#opened += Math.max(-most, Math.min(left, most));

    if (!this.#swings) {
      return {
        ...closed,
        origin: along(closed.origin, this.entity.direction, this.#opened * unit),
      };
    }
    const turn = (axis: Vec3) => turned(axis, (this.#opened * Math.PI) / 180);
    return {
      ...closed,
      xAxis: turn(closed.xAxis),
      yAxis: turn(closed.yAxis),
      zAxis: turn(closed.zAxis),
    };
  }
}
