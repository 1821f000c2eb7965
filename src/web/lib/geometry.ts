/** A point or direction. A THREE.Vector3 is one. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A box along the axes, which is empty if `min` is above `max`. A THREE.Box3 is one. */
export interface Bounds {
  min: Vec3;
  max: Vec3;
}

/** Where a model's origin and unit axes stand. */
export interface Pose {
  origin: Vec3;
  xAxis: Vec3;
  yAxis: Vec3;
  zAxis: Vec3;
}

/** Four bytes for each pixel, the top row first. */
export interface Image {
  width: number;
  height: number;
  rgba: Uint8Array<ArrayBuffer>;
}
