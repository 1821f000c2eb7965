import type { GameFiles } from "./files.js";
import type { Structs } from "./wasm/abi.js";
import type { Given } from "./wasm/memory.js";

const axes = ["x", "y", "z", "-x", "-y", "-z"] as const;

/** A direction in output space. */
export type Axis = (typeof axes)[number];

/** Options for buildLevel(). `scale` and the axes define the level's output space. */
export interface LevelOptions {
  /** The game's textures, WADs and scripts. Without them, each texture counts as 64 by 64. */
  files?: GameFiles;
  /** Reads the .shader and .mtr scripts among the files. */
  materials?: boolean;
  /** The text of a rules file, which says what textures and classes mean in your game. */
  rules?: string;

  /** Output units for each map unit. Default 1. */
  scale?: number;
  /** The direction in which the map's +Z points. Default "z". */
  up?: Axis;
  /** The direction in which the map's +X points, at right angles to `up`. Default "x". */
  forward?: Axis;
  /** Makes output space left-handed. The level does not look mirrored. */
  leftHanded?: boolean;
  /** Winds front faces clockwise instead of anticlockwise. */
  clockwise?: boolean;
  /** Makes V grow up the image instead of down from the top row. */
  vUp?: boolean;

  /** False builds no batches or textures, as for a server. Default true. */
  meshes?: boolean;
  /** False builds no collision hulls, so a World hits nothing. Default true. */
  collision?: boolean;
  /** Skips the removal of surfaces that lie inside or against other brushes. */
  keepHidden?: boolean;
  /** Keeps the layers that TrenchBroom omits from an export. */
  keepOmittedLayers?: boolean;
  /** Merges coplanar faces with the same texture, alignment and meaning, for fewer triangles. */
  mergeFaces?: boolean;
  /** Splits batches for culling on a grid of this many map units. By default they are not split. */
  chunkSize?: number;
  /** Smooths normals where faces meet at up to this many degrees. */
  smoothingAngle?: number;
  /** The furthest that a patch's triangles may stray from its curve, in map units. Default 1. */
  patchError?: number;

  /** Generates lightmap UVs, which bake() needs. */
  lightmapUvs?: boolean;
  /** Map units from one luxel (lightmap pixel) to the next. Default 16. */
  luxelSize?: number;
  /**
   * The greatest side of a lightmap page in luxels: a multiple of 4 from 64 to 8192. Default 2048.
   */
  pageSize?: number;
  /** The limit on luxels in all lightmap pages together. Default 2^25. */
  maxLuxels?: number;

  /** Checks for a leak and, if there is none, removes the outside faces. See Level.seal. */
  seal?: boolean;
  /** Builds the data that a View needs for culling. It implies `seal`. */
  visibility?: boolean;
  /**
   * The limit on convex cells of empty space, past which sealing gives up with a warning. Default
   * 250,000.
   */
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
