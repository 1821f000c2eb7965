/** A point or direction. A THREE.Vector3 can be passed as one. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** An axis-aligned box, empty if `min` is above `max`. A THREE.Box3 can be passed as one. */
export interface Bounds {
  min: Vec3;
  max: Vec3;
}

/** A position and orientation. The axes have unit length and are at right angles. */
export interface Pose {
  /** The position of the model's origin. */
  origin: Vec3;
  /** The direction of the model's +X. */
  xAxis: Vec3;
  /** The direction of the model's +Y. */
  yAxis: Vec3;
  /** The direction of the model's +Z. */
  zAxis: Vec3;
}

/** A decoded texture or a lightmap page. */
export interface Image {
  /** The width in pixels. */
  width: number;
  /** The height in pixels. */
  height: number;
  /** Four bytes for each pixel, top row first. */
  rgba: Uint8Array<ArrayBuffer>;
}
