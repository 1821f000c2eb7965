import type { Vec3 } from "quakemap";

/** Metres for each map unit. Y is up. */
export const unit = 1 / 32;

/** A point as the editor shows it. */
export function inMap({ x, y, z }: Vec3): string {
  return [x, -z, y].map((part) => Math.round(part / unit) || 0).join(" ");
}

/** `from` plus `way` times `length`. */
export function along(from: Vec3, way: Vec3, length: number): Vec3 {
  return { x: from.x + way.x * length, y: from.y + way.y * length, z: from.z + way.z * length };
}

/** Turned anticlockwise, as seen from above. */
export function turned({ x, y, z }: Vec3, radians: number): Vec3 {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return { x: x * cos + z * sin, y, z: z * cos - x * sin };
}

/** A box about its position, from its half width and the heights of its ends, in map units. */
export function upright(half: number, bottom: number, top: number): { min: Vec3; max: Vec3 } {
  return {
    min: { x: -half * unit, y: bottom * unit, z: -half * unit },
    max: { x: half * unit, y: top * unit, z: half * unit },
  };
}
