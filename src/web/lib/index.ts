export { MapError, type Diagnostic } from "./diagnostic.js";
export {
  GameFiles,
  openFiles,
  type FileContent,
  type FileList,
  type FileOptions,
} from "./files.js";
export type { Bounds, Image, Pose, Vec3 } from "./geometry.js";
export type { Axis, LevelOptions } from "./level-options.js";
export type { Batch, LevelEntity, Light, Model, Texture } from "./level-parts.js";
export { buildLevel, Level, type Leak, type Source } from "./level.js";
export {
  bake,
  BakedLight,
  decodeBake,
  type LightSample,
  type BakeOptions,
  type LightStyle,
} from "./light.js";
export { parseMap, QuakeMap, type Entity, type ParseOptions } from "./map.js";
export { View, type Door, type Frustum, type ViewResult } from "./view.js";
export { init, memorySize, type ModuleSource } from "./wasm/instance.js";
export type { Bytes } from "./wasm/memory.js";
export {
  Contents,
  World,
  type Capsule,
  type Hit,
  type Overlap,
  type Query,
  type Shape,
  type Slide,
  type SlideOptions,
  type Trace,
} from "./world.js";
