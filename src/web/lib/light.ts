import type { Diagnostic } from "./diagnostic.js";
import type { Image, Vec3 } from "./geometry.js";
import { Handle } from "./handle.js";
import type { Level } from "./level.js";
import { QM_NOT_FOUND, type Structs } from "./wasm/abi.js";
import { check, create, get, getBytes, getNumber, guarded, type Created } from "./wasm/calls.js";
import { addCallback, c, callbacks, init } from "./wasm/instance.js";
import {
  allocate,
  copyOf,
  put,
  putBytes,
  read,
  scoped,
  times,
  toBytes,
  type Given,
} from "./wasm/memory.js";

/** Options for bake(). */
export interface BakeOptions {
  /** Samples along each side of a luxel (lightmap pixel), from 1 to 4. Default 1. */
  supersampling?: number;
  /** Bakes a fast preview, with no dirt (ambient occlusion) or bounced light. */
  draft?: boolean;
  /** Map units between the points of the light grid for lightAt(). By default there is no grid. */
  gridSpacing?: number;
  /** The limit on samples in the lightmaps and grid together. Default 2^25. */
  maxSamples?: number;
  /** The limit on lights, counting glowing faces. Default 2^17. */
  maxLights?: number;
  /** A progress callback, from 0 to 1. If it throws, bake() stops and throws the same error. */
  onProgress?: (done: number) => void;
}

/** A set of lights that flicker or switch together. */
export interface LightStyle {
  /** The `targetname` that switches the lights, or "". */
  name: string;
  /** Quake's `style`: 0 is steady, 1 to 31 flicker, and switched lights start at 32. */
  number: number;
  /** Whether the lights are on as the level starts. */
  startsOn: boolean;
}

/**
 * The light grid's value at a point. To shade a model, multiply its texture by
 * `color * (1 - focus + focus * max(0, dot(normal, direction)))`.
 */
export interface LightSample {
  /** The total light as red, green and blue. 1 shows a texture's own colour. */
  color: [number, number, number];
  /** The unit vector towards most of the light. Zero if `focus` is 0. */
  direction: Vec3;
  /** 1 if all light comes from one side, and 0 if evenly from all sides. */
  focus: number;
}

function bakeOptions(level: Level, options: BakeOptions): Given<Structs["qm_bake_options"]> {
  return {
    supersampling: options.supersampling,
    draft: options.draft,
    grid_spacing: options.gridSpacing,
    max_samples: options.maxSamples,
    max_lights: options.maxLights,
    textures: level.library?.address,
  };
}

/** A level's lightmaps and light grid, from bake() or decodeBake(). */
export class BakedLight extends Handle {
  /** Warnings from the bake. */
  readonly diagnostics: Diagnostic[];
  /** The light styles. Index 0 is the steady light. */
  readonly styles: LightStyle[];
  readonly #pageCount: number;

  /** @internal */
  constructor({ address, diagnostics }: Created) {
    super(address, c.qm_bake_free);
    const info = get("qm_bake_info", (out) => c.qm_bake_get_info(address, out));
    this.diagnostics = diagnostics;
    this.#pageCount = info.page_count;
    this.styles = times(info.style_count, (i) => {
      const style = get("qm_light_style", (out) => c.qm_bake_get_style(address, i, out));
      return { name: style.name, number: style.number, startsOn: style.starts_on !== 0 };
    });
  }

  #putStrengths(strengths: ArrayLike<number> | undefined): number {
    if (!strengths) return 0;
    if (strengths.length !== this.styles.length) {
      throw new RangeError(`quakemap: there must be ${this.styles.length} strengths`);
    }
    return putBytes(toBytes(Float32Array.from(strengths)));
  }

  /**
   * Returns an image for each Batch.lightmapPage, where 128 shows a texture's own colour and 255
   * twice that. `strengths` has a factor for each of `styles`; by default the light is as the level
   * starts.
   */
  lightmaps(strengths?: ArrayLike<number>): Image[] {
    return times(this.#pageCount, (page) =>
      scoped(() => {
        const { width, height } = get("qm_light_layer", (out) =>
          c.qm_bake_get_layer(this.address, page, out),
        );
        const length = width * height * 4;
        const rgba = allocate(length);
        check(
          c.qm_bake_get_lightmap(this.address, page, this.#putStrengths(strengths), rgba, length),
        );
        return { width, height, rgba: copyOf(Uint8Array, rgba, length) };
      }),
    );
  }

  /**
   * Samples the light grid at a point in output space. `strengths` has a factor for each of
   * `styles`; by default the light is as the level starts. Returns null if the bake had no
   * `gridSpacing`, or the point is not finite.
   */
  lightAt(point: Vec3, strengths?: ArrayLike<number>): LightSample | null {
    return scoped(() => {
      const out = put("qm_light_sample", {});
      const status = c.qm_bake_light_at(
        this.address,
        put("qm_vec3", point),
        this.#putStrengths(strengths),
        out,
      );
      if (status === QM_NOT_FOUND) return null;
      check(status);
      const { color, direction, focus } = read("qm_light_sample", out);
      return { color: [color.x, color.y, color.z], direction, focus };
    });
  }

  /** Serialises the bake for decodeBake() or the C++ library, to save or to post from a worker. */
  encode(): Uint8Array<ArrayBuffer> {
    return getBytes((...room) => c.qm_bake_encode(this.address, ...room));
  }

  /**
   * Returns whether the bake is out of date: whether the level's surfaces, lightmap UVs, light keys
   * or images, or the options, differ from those that it was baked from.
   */
  isStale(level: Level, options: BakeOptions = {}): boolean {
    const given = bakeOptions(level, options);
    return (
      getNumber((out) =>
        c.qm_bake_is_stale(this.address, level.address, put("qm_bake_options", given), out),
      ) !== 0
    );
  }
}

/**
 * Bakes the light of a level that was built with `lightmapUvs`. It blocks for a tenth of a second
 * to minutes, so a page should call it in a worker. Throws a MapError if the level has no lightmap
 * UVs, an option is invalid or a limit is passed.
 */
export function bake(level: Level, options: BakeOptions = {}): BakedLight {
  const user = addCallback((done) =>
    guarded(() => {
      options.onProgress?.(done);
      return 1;
    }),
  );
  try {
    const given = { ...bakeOptions(level, options), progress: c.progress_callback(), user };
    return new BakedLight(
      create(
        (...outputs) => c.qm_bake_create(level.address, put("qm_bake_options", given), ...outputs),
        c.qm_bake_free,
      ),
    );
  } finally {
    callbacks.delete(user);
  }
}

/** Loads the bytes from BakedLight.encode(). Rejects with a MapError if they are damaged. */
export async function decodeBake(content: ArrayBuffer | ArrayBufferView): Promise<BakedLight> {
  await init();
  const bytes = toBytes(content);
  return new BakedLight(
    create(
      (...outputs) => c.qm_bake_decode(putBytes(bytes), bytes.length, ...outputs),
      c.qm_bake_free,
    ),
  );
}
