// All use of the library is here, so no file can freeze the page. One worker holds the level that is
// walked in, and another bakes its light.

import { expose } from "comlink";
import { bake, MapError, type Diagnostic, type Image, type Leak, type Level } from "quakemap";
import type { LevelData } from "quakemap/three";
import { build, type Project } from "./build.js";
import { Game, type Viewpoint } from "./game.js";
import type { Wish } from "./player.js";

/** What the page shows of a level. */
export interface Opened extends LevelData {
  images: (Image | null)[];
  diagnostics: Diagnostic[];
  dialect: string;
  brushCount: number;
  patchCount: number;
  lit: boolean;
  seal: Level["seal"];
  leak: Leak | null;
  viewpoint: Viewpoint;
  milliseconds: number;
}

/** An error's own fields would not survive postMessage(). */
export interface Refusal {
  refused: string;
  diagnostics: Diagnostic[];
}

function refusalOf(error: unknown): Refusal {
  if (error instanceof MapError) return { refused: "", diagnostics: error.diagnostics };
  const changed = error instanceof DOMException && /NotReadable|NotFound/.test(error.name);
  const text = error instanceof Error ? error.message : String(error);
  return {
    refused: changed ? "A file has changed since it was dropped. Drop it again." : text,
    diagnostics: [],
  };
}

/** Of the progress bar. */
const draftShare = 0.2;

let running: { level: Level; game: Game } | undefined;

function current() {
  if (!running) throw new Error("No level is open");
  return running;
}

const service = {
  async open(project: Project, before: Viewpoint | null): Promise<Opened | Refusal> {
    try {
      const start = performance.now();
      const { level, diagnostics, ...facts } = await build(project);
      const { entities, models, textures, lights, seal, leak } = level;
      const images = textures.map(({ name }) => level.readImage(name));
      const game = new Game(level);
      running = { level, game };
      const viewpoint = before ? game.resume(before) : game.start();
      const shown = { entities, models, textures, lights, images, seal, leak, viewpoint };
      return {
        ...shown,
        ...facts,
        diagnostics: diagnostics(),
        milliseconds: performance.now() - start,
      };
    } catch (error) {
      return refusalOf(error);
    }
  },

  start: () => current().game.start(),
  visit: (entity: number) => current().game.visit(entity),
  hasRoom: () => current().game.hasRoom(),
  advance: (wish: Wish, seconds: number) => current().game.advance(wish, seconds),
  lineOf: (source: number) => current().level.sourceOf(source).line,

  /** `tell` hears how much is done, from 0 to 1, and once also gets a draft. */
  async bake(
    project: Project,
    tell: (done: number, draft?: Image[]) => void,
  ): Promise<{ lightmaps: Image[]; diagnostics: Diagnostic[] } | Refusal> {
    try {
      const { level } = await build(project);
      let told = 0;
      const progress = (from: number, to: number) => (part: number) => {
        const done = from + part * (to - from);
        if (done >= told + 0.01) tell((told = done));
      };
      using draft = bake(level, { draft: true, onProgress: progress(0, draftShare) });
      tell(draftShare, draft.lightmaps());
      using light = bake(level, { supersampling: 2, onProgress: progress(draftShare, 1) });
      return { lightmaps: light.lightmaps(), diagnostics: light.diagnostics };
    } catch (error) {
      return refusalOf(error);
    }
  },
};

export type Service = typeof service;

expose(service);
