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

export interface BakeOptions {
  /** Samples along each side of a luxel, from 1 to 4. */
  supersampling?: number;
  /** Leaves out dirt and bounce, for a first look. */
  draft?: boolean;
  /** Map units between the points that lightAt() reads. Without it there are none. */
  gridSpacing?: number;
  maxSamples?: number;
  maxLights?: number;
  /** Is told how much is done, from 0 to 1. What it throws ends the bake, and is thrown by it. */
  onProgress?: (done: number) => void;
}

/** Lights that flicker or switch together. */
export interface LightStyle {
  /** The `targetname` that switches it, or "". */
  name: string;
  /** Quake's `style`. */
  number: number;
  startsOn: boolean;
}

/** Shade a model by color * (1 - focus + focus * max(0, dot(normal, direction))). */
export interface LightSample {
  color: [number, number, number];
  direction: Vec3;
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

/**
 * A level's light, from bake() or decodeBake(). Where a method takes `strengths`, that has a factor
 * for each of `styles`; without it the light is as the level starts.
 */
export class BakedLight extends Handle {
  readonly diagnostics: Diagnostic[];
  /** The first is the steady one. */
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

  /** One for each Batch.lightmapPage. 128 shows a texture's own colour, and 255 twice that. */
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

  /** The light in the air. Null if it was baked without `gridSpacing`. */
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

  /** Bytes to save or to post from a worker, in the C++ library's format. */
  encode(): Uint8Array<ArrayBuffer> {
    return getBytes((...room) => c.qm_bake_encode(this.address, ...room));
  }

  /** Whether baking this level with these options would start from anything else than this did. */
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
 * Bakes the light of a level that has `lightmapUvs`. It takes from a tenth of a second to minutes
 * and blocks meanwhile, so a page calls it in a worker.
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

/** Reads what BakedLight.encode() gave. It rejects with a MapError if that is damaged. */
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
