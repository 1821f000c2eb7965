// What a program written against release 0.2 of the npm package relies on.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { bake, buildLevel, decodeBake, MapError, parseMap, View, World } from "quakemap";
import { MapLoader } from "quakemap/three";

const read = (name) => readFileSync(new URL(name, import.meta.url));
const at = (x, y, z) => ({ x, y, z });

test("release 0.2: a level is sealed, lit, culled and solid", async () => {
  const map = await parseMap(read("halls.map"));
  const rules = read("halls.rules").toString();
  const level = buildLevel(map, { rules, visibility: true, lightmapUvs: true });
  assert.equal(level.seal, "sealed");
  assert.equal(level.entities[level.playerStart].classname, "info_player_start");
  const [batch] = level.models[0].batches;
  assert.equal(batch.lightmapUvs.length / 2, batch.vertices.length / 12);
  assert.equal(bake(level).styles[1].name, "lamp");

  const eye = at(64, 64, 54);
  const camera = { eye, forward: at(1, 0, 0), up: at(0, 0, 1), verticalFov: 75, aspect: 1.5 };
  assert.equal(new View(level).look(camera).status, "culled");

  const world = new World(level);
  assert.equal(world.traceRay(eye, at(640, 64, 54)).hit.tag, "tinkle");
  const capsule = { bottom: at(0, 0, -8), top: at(0, 0, 16), radius: 16 };
  assert.equal(world.slideShape(capsule, eye, at(0, 0, -100), 1).ground.tag, "thud");
});

test("release 0.2: its saved bake opens", async () => {
  const light = await decodeBake(read("written/halls.bake"));
  assert.ok(light.lightmaps()[0].rgba.some((byte, i) => i % 4 === 0 && byte > 96));
  assert.ok(light.lightAt(at(128, 320, 64), [1, 1]).color[0] > 0.25);
});

test("release 0.2: three.js gets a group, and a broken map a located error", async () => {
  const group = await new MapLoader().setOptions({ light: "baked" }).parseAsync(read("halls.map"));
  assert.equal(group.getObjectByName("func_door").userData.targetname, "gate");
  await assert.rejects(parseMap('{\n"classname"'), (e) => e instanceof MapError && e.line === 2);
});
