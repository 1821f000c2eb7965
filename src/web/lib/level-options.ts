import type { GameFiles } from "./files.js";
import type { Structs } from "./wasm/abi.js";
import type { Given } from "./wasm/memory.js";

const axes = ["x", "y", "z", "-x", "-y", "-z"] as const;

export type Axis = (typeof axes)[number];

export interface LevelOptions {
  /** Where textures, WADs and scripts are found. Without them, each texture counts as 64 by 64. */
  files?: GameFiles;
  /** Reads the .shader and .mtr scripts among the files. */
  materials?: boolean;
  /** The text of a rules file, which says what textures and classes mean in your game. */
  rules?: string;

  /** Output units for each map unit. 1. */
  scale?: number;
  /** Where the map's +Z points. "z". */
  up?: Axis;
  /** Where the map's +X points. "x". */
  forward?: Axis;
  leftHanded?: boolean;
  /** Winds front faces clockwise. */
  clockwise?: boolean;
  /** V grows up, and not down from the top row. */
  vUp?: boolean;

  /** False leaves out what is drawn. */
  meshes?: boolean;
  /** False leaves out the hulls, so that a World meets nothing. */
  collision?: boolean;
  /** Keeps the surface that lies inside or against other brushes. */
  keepHidden?: boolean;
  /** Keeps the layers that TrenchBroom omits from an export. */
  keepOmittedLayers?: boolean;
  /** Joins flush faces that look alike, for fewer triangles. */
  mergeFaces?: boolean;
  /** Splits batches on a grid of this many map units. */
  chunkSize?: number;
  /** Smooths normals where faces meet at up to this many degrees. */
  smoothingAngle?: number;
  /** How far a patch's triangles may be from its curve, in map units. */
  patchError?: number;

  /** Gives batches lightmap UVs, which bake() needs. */
  lightmapUvs?: boolean;
  /** Map units from one luxel to the next. 16. */
  luxelSize?: number;
  /** The greatest side of a lightmap page, in luxels. */
  pageSize?: number;
  /** The limit on all pages together. */
  maxLuxels?: number;

  /** Removes the outside, or else finds the leak. */
  seal?: boolean;
  /** Seals, and prepares for a View. */
  visibility?: boolean;
  /** A level with more is not sealed, and gets a warning. */
  maxCells?: number;
}

function axisNumber(axis: Axis | undefined): number {
  if (axis === undefined) return 0;
  if (!axes.includes(axis)) throw new RangeError(`quakemap: an axis is one of ${axes.join(", ")}`);
  return axes.indexOf(axis) + 1;
}

/** @internal All but those that are handles. */
export function plainOptions(options: LevelOptions): Given<Structs["qm_level_options"]> {
  return {
    scale: options.scale,
    up: axisNumber(options.up),
    forward: axisNumber(options.forward),
    left_handed: options.leftHanded,
    clockwise: options.clockwise,
    v_up: options.vUp,
    no_meshes: options.meshes === false,
    no_collision: options.collision === false,
    keep_hidden: options.keepHidden,
    keep_omitted_layers: options.keepOmittedLayers,
    merge_faces: options.mergeFaces,
    chunk_size: options.chunkSize,
    smoothing_angle: options.smoothingAngle,
    patch_error: options.patchError,
    lightmap_uvs: options.lightmapUvs,
    luxel_size: options.luxelSize,
    page_size: options.pageSize,
    max_luxels: options.maxLuxels,
    seal: options.seal,
    visibility: options.visibility,
    max_cells: options.maxCells,
  };
}
