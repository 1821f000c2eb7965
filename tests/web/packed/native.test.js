import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildLevel, MapError, parseMap } from "quakemap";
import { corpus, levelBytes, needsCorpus, samplePath } from "./support.js";

const modes = { plain: {}, full: { smoothingAngle: 50, lightmapUvs: true, seal: true } };

/** As level_bytes writes them, or null for a map that is refused. */
async function bytesOf(path, options) {
  let map, level;
  try {
    map = await parseMap(readFileSync(path));
    level = buildLevel(map, options);
    const batches = level.models.flatMap((model) => model.batches);
    const arrays = batches.flatMap((it) => [
      it.vertices,
      it.indices,
      it.sources,
      it.lightmapUvs ?? new Uint8Array(),
    ]);
    return Buffer.concat(arrays.map((array) => new Uint8Array(array.buffer)));
  } catch (error) {
    if (error instanceof MapError) return null;
    throw error;
  } finally {
    map?.free();
    level?.free();
  }
}

async function compareUnder(folder, context) {
  const maps = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".map"));
  const different = [];
  let total = 0;
  for (const name of maps) {
    for (const [mode, options] of Object.entries(modes)) {
      const native = spawnSync(levelBytes, [join(folder, name), mode], { maxBuffer: 2 ** 30 });
      const here = await bytesOf(join(folder, name), options);
      if (here ? native.status !== 0 || !here.equals(native.stdout) : native.status !== 1)
        different.push(`${name} ${mode}`);
      total += here?.length ?? 0;
    }
  }
  context.diagnostic(`${maps.length} maps, ${total} bytes`);
  assert.ok(total > 100_000);
  assert.deepEqual(different, []);
}

test("the samples give the native build's bytes", (context) =>
  compareUnder(samplePath(""), context));
test("real maps give the native build's bytes", needsCorpus, (context) =>
  compareUnder(corpus, context),
);
