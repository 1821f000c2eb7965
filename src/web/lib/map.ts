import type { Diagnostic } from "./diagnostic.js";
import { Handle } from "./handle.js";
import { create, get, type Created } from "./wasm/calls.js";
import { c, init } from "./wasm/instance.js";
import { put, putBytes, times, toBytes, type Bytes } from "./wasm/memory.js";

/** Options for parseMap(). */
export interface ParseOptions {
  /** The file's name, for diagnostics. */
  name?: string;
  /** The map's game, for files that do not show it: "quake3", say, or "custom" for your own. */
  game?: string;
  /** Reads on after a syntax error. The errors are then in QuakeMap.diagnostics. */
  recover?: boolean;
  /** Limits on the input. Passing one is the error "limit-exceeded". */
  limits?: {
    /** Bytes of text. Default 1 GiB. */
    maxFileSize?: number;
    /** Faces of one brush. Default 4096. */
    maxBrushFaces?: number;
    /** Control points along a patch's side. Default 1023. */
    maxPatchSize?: number;
    /** Triangles of one patch, and of all a level's patches together. Default 2^22. */
    maxPatchTriangles?: number;
    /** The depth of nested braces. Default 64. */
    maxNesting?: number;
    /** Diagnostics from one call. Further warnings are dropped. Default 1000. */
    maxDiagnostics?: number;
    /** Any coordinate, in map units. Default 2^24. */
    maxCoordinate?: number;
    /** The work of removing a level's hidden faces. Default 2^28. */
    maxClippingSteps?: number;
    /** Collision hulls from a level's patches. Default 2^20. */
    maxPatchHulls?: number;
  };
}

/** An entity as the file has it. */
export interface Entity {
  /** The entity's index in QuakeMap.entities. */
  index: number;
  /** The entity's class, or "" if it has none. */
  classname: string;
  /** The line of the entity's opening brace, from 1. */
  line: number;
  /** The values by key, as written. If a key is repeated, the last value counts. */
  properties: Record<string, string>;
  /** The number of the entity's brushes. */
  brushCount: number;
  /** The number of the entity's patches. */
  patchCount: number;
}

/** @internal */
export function readEntity(map: number, index: number): Entity {
  const entity = get("qm_entity", (out) => c.qm_map_get_entity(map, index, out));
  const properties = times(entity.property_count, (i) => {
    const { key, value } = get("qm_property", (out) => c.qm_map_get_property(map, index, i, out));
    return [key, value] as const;
  });
  return {
    index,
    classname: entity.classname,
    line: entity.line,
    properties: Object.fromEntries(properties),
    brushCount: entity.brush_count,
    patchCount: entity.patch_count,
  };
}

/** A parsed .map file, from parseMap(). */
export class QuakeMap extends Handle {
  /** The warnings from parsing, and with `recover` also the errors. */
  readonly diagnostics: Diagnostic[];
  /** The file's format, such as "quake-valve220". */
  readonly dialect: string;
  /** The game named in ParseOptions, or else the likeliest one, such as "quake3". */
  readonly game: string;
  /** The number of brushes in all entities. */
  readonly brushCount: number;
  /** The number of patches in all entities. */
  readonly patchCount: number;
  readonly #entityCount: number;
  #entities: Entity[] | undefined;

  /** @internal */
  constructor({ address, diagnostics }: Created) {
    super(address, c.qm_map_free);
    const info = get("qm_map_info", (out) => c.qm_map_get_info(address, out));
    this.diagnostics = diagnostics;
    this.dialect = info.dialect;
    this.game = info.game;
    this.brushCount = info.brush_count;
    this.patchCount = info.patch_count;
    this.#entityCount = info.entity_count;
  }

  /** The entities in file order. Once read, the list stays valid after free(). */
  get entities(): Entity[] {
    return (this.#entities ??= times(this.#entityCount, (i) => readEntity(this.address, i)));
  }

  /** Returns each distinct texture name on a face or patch, as written. */
  textureNames(): string[] {
    const map = this.address;
    const names = new Set<string>();
    for (let brush = 0; brush < this.brushCount; ++brush) {
      const { face_count } = get("qm_brush", (out) => c.qm_map_get_brush(map, brush, out));
      for (let face = 0; face < face_count; ++face) {
        names.add(get("qm_face", (out) => c.qm_map_get_face(map, brush, face, out)).texture);
      }
    }
    for (let patch = 0; patch < this.patchCount; ++patch) {
      names.add(get("qm_patch", (out) => c.qm_map_get_patch(map, patch, out)).texture);
    }
    return [...names];
  }
}

/** Parses a .map file of any dialect and encoding. Rejects with a MapError if it is broken. */
export async function parseMap(content: Bytes, options: ParseOptions = {}): Promise<QuakeMap> {
  await init();
  const bytes = toBytes(content);
  const { name, game, recover, limits = {} } = options;
  return new QuakeMap(
    create((handle, diagnostics) => {
      const given = put("qm_parse_options", {
        name,
        game,
        recover,
        max_file_size: limits.maxFileSize,
        max_brush_faces: limits.maxBrushFaces,
        max_patch_size: limits.maxPatchSize,
        max_patch_triangles: limits.maxPatchTriangles,
        max_nesting: limits.maxNesting,
        max_diagnostics: limits.maxDiagnostics,
        max_coordinate: limits.maxCoordinate,
        max_clipping_steps: limits.maxClippingSteps,
        max_patch_hulls: limits.maxPatchHulls,
      });
      return c.qm_map_parse(putBytes(bytes), bytes.length, given, handle, diagnostics);
    }, c.qm_map_free),
  );
}
