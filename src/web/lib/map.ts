import type { Diagnostic } from "./diagnostic.js";
import { Handle } from "./handle.js";
import { create, get, type Created } from "./wasm/calls.js";
import { c, init } from "./wasm/instance.js";
import { put, putBytes, times, toBytes, type Bytes } from "./wasm/memory.js";

export interface ParseOptions {
  /** The file's name, for diagnostics. */
  name?: string;
  /** Where the file cannot tell, such as "quake3", or "custom" for a game of your own. */
  game?: string;
  /** After a syntax error, read on. The errors are then in `diagnostics`. */
  recover?: boolean;
  /** Input past one of these is the error "limit-exceeded". They start as in the C++ library. */
  limits?: {
    maxFileSize?: number;
    maxBrushFaces?: number;
    maxPatchSize?: number;
    maxPatchTriangles?: number;
    maxNesting?: number;
    maxDiagnostics?: number;
    maxCoordinate?: number;
    maxClippingSteps?: number;
    maxPatchHulls?: number;
  };
}

/** An entity as the file has it. */
export interface Entity {
  /** In QuakeMap.entities. */
  index: number;
  classname: string;
  /** Of its opening brace, from 1. */
  line: number;
  /** Of two with the same key, the last. */
  properties: Record<string, string>;
  brushCount: number;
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

/** A .map file, from parseMap(). */
export class QuakeMap extends Handle {
  /** Warnings, and with `recover` errors too. */
  readonly diagnostics: Diagnostic[];
  /** Such as "quake-valve220". */
  readonly dialect: string;
  /** The one that was asked for, or else the likeliest, such as "quake3". */
  readonly game: string;
  readonly brushCount: number;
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

  /** In the file's order. They are copied out at the first use. */
  get entities(): Entity[] {
    return (this.#entities ??= times(this.#entityCount, (i) => readEntity(this.address, i)));
  }

  /** Each texture that a face or patch names, once, as it is spelled there. */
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

/** Reads a .map file of any dialect and encoding. It rejects with a MapError if that is broken. */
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
