// Prints the module's memory after one load and after 100 more, or as soon as it has grown.
// With `forget`, the maps are kept.

import { buildLevel, memorySize, openFiles, parseMap, View, World } from "quakemap";
import { sample } from "./support.js";

const kept = [];
const sizes = [];
for (let round = 0; round <= 100; ++round) {
  const map = await parseMap(sample("courtyard.map"));
  const files = await openFiles({ "courtyard.wad": sample("courtyard.wad") });
  const level = buildLevel(map, { files, rules: "", lightmapUvs: true, visibility: true });
  for (const { name } of level.textures) level.readImage(name);
  await parseMap(sample("courtyard.map").subarray(0, 90_000)).catch(() => level.entities);
  for (const handle of [new World(level), new View(level), files, level]) handle.free();
  if (process.argv[2] === "forget") kept.push(map);
  else map.free();
  sizes.push(memorySize());
  if (sizes.at(-1) > sizes[0]) break;
}
console.log(JSON.stringify([sizes[0], sizes.at(-1)]));
