import * as THREE from "three";
import { openFiles, type FileContent, type FileList } from "../files.js";
import type { Handle } from "../handle.js";
import type { LevelOptions } from "../level-options.js";
import { buildLevel } from "../level.js";
import { bake, type BakeOptions } from "../light.js";
import { parseMap, type ParseOptions, type QuakeMap } from "../map.js";
import type { Bytes } from "../wasm/memory.js";
import { World } from "../world.js";
import { defaultScale, LevelGroup } from "./level-group.js";

/**
 * Options for a MapLoader, with those of parseMap() and buildLevel(). The default `scale` is 1/32,
 * and Y is always up.
 */
export interface MapLoaderOptions
  extends
    ParseOptions,
    Omit<
      LevelOptions,
      "files" | "collision" | "meshes" | "up" | "leftHanded" | "clockwise" | "vUp"
    > {
  /** WADs, PK3s, a palette and images by name, as for openFiles(). */
  files?: FileList;
  /** URLs of game files to download, relative to the map or to the loader's resource path. */
  fileUrls?: string[];
  /**
   * A callback that returns a texture's URL, relative to the map or to the loader's resource path,
   * or null to skip the texture.
   */
  textureUrl?: (name: string) => string | null;
  /** Magnifies textures with nearest-neighbour filtering, as Quake did. */
  pixelated?: boolean;
  /**
   * How the level is lit. "scene", the default, uses your scene's lights. "lights" adds a three.js
   * light for each of the map's. "baked" bakes lightmaps, which blocks the thread.
   */
  light?: "scene" | "lights" | "baked";
  /** The options of the bake, with `light: "baked"`. */
  bake?: BakeOptions;
  /** Gives the group a collision `world`, which the group's dispose() frees. */
  collision?: boolean;
}

/** A map cannot make a page ask for more. */
const maxSoughtWads = 64;

function lastPart(path: string): string {
  return path.split(/[/\\]/).pop() ?? "";
}

function nameIn(url: string): string {
  return lastPart(url.replace(/[?#].*/, ""));
}

/** A three.js loader that turns a .map file into a LevelGroup. A broken map is a MapError. */
export class MapLoader extends THREE.Loader<LevelGroup> {
  /** The options for later loads. */
  options: MapLoaderOptions = {};

  /** Merges these options into those for later loads, and returns the loader. */
  setOptions(options: MapLoaderOptions): this {
    this.options = { ...this.options, ...options };
    return this;
  }

  /**
   * Downloads and builds a map. Without `files`, `fileUrls` or `textureUrl`, it also looks beside
   * the map for the WADs that the map names.
   */
  override load(
    url: string,
    onLoad: (group: LevelGroup) => void,
    onProgress?: (event: ProgressEvent) => void,
    onError: (error: unknown) => void = console.error,
  ): void {
    const path = this.resourcePath || THREE.LoaderUtils.extractUrlBase(this.path + url);
    const options = { name: nameIn(url), ...this.options };
    this.manager.itemStart(url);
    this.#download(this.path + url, this.manager, onProgress)
      .then((bytes) => this.#build(bytes, path, options))
      .then(onLoad)
      .catch((error: unknown) => {
        onError(error);
        this.manager.itemError(url);
      })
      .finally(() => {
        this.manager.itemEnd(url);
      });
  }

  /**
   * Builds a map from its bytes or text. It downloads nothing unless the options name URLs, or
   * there is a `path` in which to look for WADs and a palette.
   */
  parseAsync(content: Bytes, path: string = this.resourcePath): Promise<LevelGroup> {
    return this.#build(content, path, this.options);
  }

  /** Builds a map as parseAsync() does, and passes the result to a callback. */
  parse(
    content: Bytes,
    path: string,
    onLoad: (group: LevelGroup) => void,
    onError: (error: unknown) => void = console.error,
  ): void {
    this.parseAsync(content, path).then(onLoad, onError);
  }

  async #download(
    url: string,
    manager: THREE.LoadingManager,
    onProgress?: (event: ProgressEvent) => void,
  ): Promise<ArrayBuffer> {
    const loader = new THREE.FileLoader(manager);
    loader.setResponseType("arraybuffer");
    loader.setRequestHeader(this.requestHeader).setWithCredentials(this.withCredentials);
    return (await loader.loadAsync(url, onProgress)) as ArrayBuffer;
  }

  /** A file that is not there is no failure of the load, so the manager does not hear of it. */
  async #seek(name: string, url: string): Promise<[string, ArrayBuffer][]> {
    try {
      const bytes = await this.#download(this.manager.resolveURL(url), new THREE.LoadingManager());
      // Many servers answer with their front page.
      const isPage = /^\s*</.test(new TextDecoder().decode(bytes.slice(0, 16)));
      return isPage ? [] : [[name, bytes]];
    } catch {
      return [];
    }
  }

  async #gather(map: QuakeMap, path: string, options: MapLoaderOptions) {
    const { files, fileUrls = [], textureUrl } = options;
    const resolve = (url: string) => THREE.LoaderUtils.resolveURL(url, path);
    const downloads = fileUrls.map(async (url): Promise<[string, ArrayBuffer][]> => [
      [nameIn(url), await this.#download(resolve(url), this.manager)],
    ]);
    for (const name of textureUrl ? map.textureNames() : []) {
      const url = textureUrl?.(name);
      if (!url) continue;
      const ending = /\.(png|jpe?g|tga|bmp|wal)$/i.exec(nameIn(url))?.[0] ?? ".png";
      const file = `textures/${name.replace(/^textures\//i, "").replaceAll("*", "#")}${ending}`;
      downloads.push(this.#seek(file, resolve(url)));
    }
    if (path && !files && !textureUrl && fileUrls.length === 0) {
      const world = map.entities.find(({ classname }) => classname === "worldspawn")?.properties;
      const wads = new Set(
        (world?.wad ?? world?._wad ?? "").split(";").map((it) => lastPart(it.trim())),
      );
      for (const wad of [...wads].filter((name) => /\.wad$/i.test(name)).slice(0, maxSoughtWads)) {
        downloads.push(this.#seek(wad, path + encodeURIComponent(wad)));
      }
    }
    const given = !files ? [] : Symbol.iterator in files ? files : Object.entries(files);
    const all = new Map<string, FileContent>([...(await Promise.all(downloads)).flat(), ...given]);
    const hasPalette = [...all.keys()].some((name) => /palette\.lmp$/i.test(name));
    const needsPalette = [...all.values()].some(
      (content) =>
        content instanceof ArrayBuffer && new TextDecoder().decode(content.slice(0, 4)) === "WAD2",
    );
    if (path && needsPalette && !hasPalette) {
      for (const [name, bytes] of await this.#seek("palette.lmp", `${path}palette.lmp`))
        all.set(name, bytes);
    }
    return all.size > 0 || downloads.length > 0 ? openFiles(all) : undefined;
  }

  async #build(content: Bytes, path: string, options: MapLoaderOptions): Promise<LevelGroup> {
    const { scale = defaultScale, light = "scene", collision = false, pixelated = false } = options;
    const handles: (Handle | undefined)[] = [];
    const keep = <T extends Handle | undefined>(handle: T): T => {
      handles.push(handle);
      return handle;
    };
    try {
      const map = keep(await parseMap(content, options));
      const files = keep(await this.#gather(map, path, options));
      const lightmapUvs = light === "baked" || (options.lightmapUvs ?? false);
      const level = keep(
        buildLevel(map, { ...options, files, scale, up: "y", collision, lightmapUvs }),
      );
      const images = level.textures.map(({ name }) => level.readImage(name));
      const group = new LevelGroup(level, { images, pixelated, scale, lights: light === "lights" });
      const baked = light === "baked" ? keep(bake(level, options.bake)) : undefined;
      if (baked) group.setLightmaps(baked.lightmaps());
      if (collision) group.world = new World(level);
      group.name = options.name ?? "";
      group.diagnostics = [map, files, level, baked].flatMap((part) => part?.diagnostics ?? []);
      return group;
    } finally {
      for (const handle of handles) handle?.free();
    }
  }
}
