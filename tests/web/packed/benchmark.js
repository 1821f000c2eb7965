// For each map named: the best milliseconds from bytes to level, natively and in the package. The
// two take turns, so that both meet the machine's quiet moments.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { buildLevel, parseMap } from "quakemap";

/** It includes copying the buffers out. */
async function timeOnce(bytes) {
  const start = performance.now();
  const map = await parseMap(bytes);
  const level = buildLevel(map);
  const { models } = level;
  const time = performance.now() - start;
  map.free();
  level.free();
  return models.length > 0 ? time : NaN;
}

const rows = {};
for (let turn = 0; turn < 3; ++turn) {
  for (const path of process.argv.slice(2)) {
    const row = (rows[basename(path)] ??= { native: Infinity, package: Infinity });
    const native = execFileSync(process.env.QUAKEMAP_LEVEL_BYTES, [path, "time"]);
    row.native = Math.min(row.native, Number(native));
    const bytes = readFileSync(path);
    for (let i = 0; i < 30; ++i) row.package = Math.min(row.package, await timeOnce(bytes));
    row.ratio = row.package / row.native;
  }
}
console.table(rows);
