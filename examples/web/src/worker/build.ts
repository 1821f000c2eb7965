import {
  buildLevel,
  MapError,
  openFiles,
  parseMap,
  type Diagnostic,
  type Level,
  type LevelOptions,
} from "quakemap";
import { unit } from "../units.js";

declare const FileReaderSync: new () => { readAsArrayBuffer: (file: Blob) => ArrayBuffer };

/** A map, and the files that go with it. */
export interface Project {
  name: string;
  map: Blob;
  gameFiles: Map<string, Blob>;
}

export interface Built {
  level: Level;
  dialect: string;
  brushCount: number;
  patchCount: number;
  lit: boolean;
  /** All warnings so far. Reading images adds to them. */
  diagnostics: () => Diagnostic[];
}

/** The same project gives the same level in each worker, so one can bake for another. */
export async function build({ name, map: file, gameFiles }: Project): Promise<Built> {
  const names = [...gameFiles.keys()];
  const rules = await gameFiles.get(names.findLast((it) => /\.rules$/i.test(it)) ?? "")?.text();
  const game = gameFiles.has("GameConfig.rules") ? "custom" : undefined;
  // A file is read only if the map needs it.
  const readers = [...gameFiles].map(
    ([path, blob]) => [path, () => new FileReaderSync().readAsArrayBuffer(blob)] as const,
  );
  using map = await parseMap(await file.arrayBuffer(), { name, game });
  using files = readers.length > 0 ? await openFiles(readers) : undefined;
  if (map.brushCount + map.patchCount === 0) throw new Error("It has no brushes or patches.");

  const materials = names.some((it) => /\.(shader|mtr|pk3|pk4|dpk)$/i.test(it));
  const options: LevelOptions = { files, rules, materials, scale: unit, up: "y", seal: true };
  const earlier = [map.diagnostics, files?.diagnostics ?? []];
  let level: Level;
  let lit = true;
  try {
    level = buildLevel(map, { ...options, lightmapUvs: true });
  } catch (error) {
    if (!(error instanceof MapError) || !error.message.includes("max_luxels")) throw error;
    // It is too large to light, but can still be shown.
    earlier.push(error.diagnostics.filter(({ severity }) => severity === "error"));
    level = buildLevel(map, options);
    lit = false;
  }
  const { dialect, brushCount, patchCount } = map;
  return {
    level,
    dialect,
    brushCount,
    patchCount,
    lit,
    diagnostics: () => [...earlier, level.diagnostics].flat(),
  };
}
