import type { Diagnostic } from "./diagnostic.js";
import type { Image, Vec3 } from "./geometry.js";
import { Handle } from "./handle.js";
import { plainOptions, type LevelOptions } from "./level-options.js";
import {
  readLevelEntity,
  readLight,
  readModel,
  readTexture,
  type LevelEntity,
  type Light,
  type Model,
  type Texture,
} from "./level-parts.js";
import type { QuakeMap } from "./map.js";
import type { Structs } from "./wasm/abi.js";
import { borrow, create, get, getBytes, nameOf, orNull, type Created } from "./wasm/calls.js";
import { c } from "./wasm/instance.js";
import { copyOf, put, putBytes, readArray, times, toBytes, toText } from "./wasm/memory.js";

/** A path from an entity to the void outside the level. */
export interface Leak {
  /** The index in Level.entities of the entity that leaks. */
  entity: number;
  /** The points of the path, in output space. */
  trail: Vec3[];
  /** The trail as the text of a .pts file, which editors draw. */
  pointFile: string;
}

/** The brush face or patch that a triangle was made from. */
export interface Source {
  /** An index in QuakeMap.entities. */
  mapEntity: number;
  /** The line of the face or patch, from 1. */
  line: number;
  /** The tag that the game's rules give the surface, or "". */
  tag: string;
}

/** @internal */
export class Textures extends Handle {}

/**
 * The meshes, collision hulls, entities and lights of a map, from buildLevel(). Each list is copied
 * out of WebAssembly memory when it is first read, and then stays valid after free().
 */
export class Level extends Handle {
  /** Warnings about the rules, textures and level. Those from parsing are in the QuakeMap. */
  readonly diagnostics: Diagnostic[];
  /** The index in `entities` where the player spawns, or null. */
  readonly playerStart: number | null;
  /**
   * The result of sealing. It is "unoccupied" if no entity stands in empty space, and "refused" if
   * the level passes `maxCells`.
   */
  readonly seal: "not-tried" | "sealed" | "leaking" | "unoccupied" | "refused";
  /** The leak, or null unless `seal` is "leaking". */
  readonly leak: Leak | null;
  /** @internal */
  readonly library: Textures | undefined;
  readonly #info: Structs["qm_level_info"];
  #entities: LevelEntity[] | undefined;
  #models: Model[] | undefined;
  #textures: Texture[] | undefined;
  #lights: Light[] | undefined;

  /** @internal */
  constructor({ address, diagnostics }: Created, library: Textures | undefined) {
    super(address, c.qm_level_free);
    this.diagnostics = diagnostics;
    this.library = library;
    this.#info = get("qm_level_info", (out) => c.qm_level_get_info(address, out));
    this.playerStart = orNull(this.#info.player_start);
    const cells = get("qm_cells", (out) => c.qm_level_get_cells(address, out));
    this.seal = nameOf(["not-tried", "sealed", "leaking", "unoccupied", "refused"], cells.seal);
    this.leak =
      this.seal === "leaking"
        ? {
            entity: cells.leak_entity,
            trail: readArray("qm_vec3", cells.trail, cells.trail_count),
            pointFile: toText(getBytes((...room) => c.qm_level_get_point_file(address, ...room))),
          }
        : null;
  }

  /** The entities to spawn, in file order. */
  get entities(): LevelEntity[] {
    return (this.#entities ??= borrow(
      (handle) => c.qm_level_get_map(this.address, handle),
      c.qm_map_free,
      (map) => times(this.#info.entity_count, (i) => readLevelEntity(this.address, map.address, i)),
    ));
  }

  /** The world's model, and a model for each other entity that has brushes or patches. */
  get models(): Model[] {
    return (this.#models ??= times(this.#info.model_count, (i) => readModel(this.address, i)));
  }

  /** The textures that are drawn. */
  get textures(): Texture[] {
    return (this.#textures ??= times(this.#info.texture_count, (i) =>
      readTexture(this.address, i),
    ));
  }

  /** The lights that the map's entities describe. */
  get lights(): Light[] {
    return (this.#lights ??= times(this.#info.light_count, (i) => readLight(this.address, i)));
  }

  /**
   * Decodes a texture from the level's files. Returns null if the level has no files, or if the
   * texture is missing or damaged, which adds a warning to `diagnostics` each time.
   */
  readImage(name: string): Image | null {
    const { library } = this;
    if (!library) return null;
    const bytes = toBytes(name);
    return borrow(
      (...outputs) => c.qm_image_load(library.address, putBytes(bytes), bytes.length, ...outputs),
      c.qm_image_free,
      ({ address, diagnostics }) => {
        this.diagnostics.push(...diagnostics);
        if (diagnostics.length > 0) return null;
        const { width, height, rgba } = get("qm_image_info", (out) =>
          c.qm_image_get_info(address, out),
        );
        return { width, height, rgba: copyOf(Uint8Array, rgba, width * height * 4) };
      },
    );
  }

  /** Returns the face or patch of a triangle. `source` is a value from Batch.sources. */
  sourceOf(source: number): Source {
    const { entity, line, tag } = get("qm_source", (out) =>
      c.qm_level_get_source(this.address, source, out),
    );
    return { mapEntity: entity, line, tag };
  }

  override free(): void {
    this.library?.free();
    super.free();
  }
}

/**
 * Builds a map's watertight meshes, collision hulls and entities. A bad brush is only a warning.
 * Throws a MapError for broken rules, a damaged WAD that the map names, or a level past a limit.
 */
export function buildLevel(map: QuakeMap, options: LevelOptions = {}): Level {
  const { files, materials, rules } = options;
  const steps: Created[] = [];
  let library: Textures | undefined;
  let game = 0;
  const step = (...call: Parameters<typeof create>): number => {
    const created = create(...call);
    steps.push(created);
    return created.address;
  };
  try {
    if (rules !== undefined) {
      game = step(
        (...outputs) => c.qm_game_load(put("qm_game_options", { rules_text: rules }), ...outputs),
        c.qm_game_free,
      );
    }
    if (files) {
      const given = { files: files.address, map: map.address, materials };
      const opened = step(
        (...outputs) => c.qm_textures_open(put("qm_textures_options", given), ...outputs),
        c.qm_textures_free,
      );
      library = new Textures(opened, files.readers.hold(c.qm_textures_free));
    }
    const given = { ...plainOptions(options), game, textures: library?.address };
    const address = step(
      (...outputs) => c.qm_level_build(map.address, put("qm_level_options", given), ...outputs),
      c.qm_level_free,
    );
    return new Level({ address, diagnostics: steps.flatMap((it) => it.diagnostics) }, library);
  } catch (error) {
    library?.free();
    throw error;
  } finally {
    c.qm_game_free(game);
  }
}
