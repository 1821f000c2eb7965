import assert from "node:assert/strict";
import { test } from "node:test";
import { MapLoader } from "quakemap/three";
import * as THREE from "three";
import { sample } from "./support.js";

const text = sample("courtyard.map").toString();
const meshesOf = (group) => group.getObjectsByProperty("isMesh", true);

test("a map becomes a group of indexed meshes, Y up, with properties", async () => {
  const group = await new MapLoader().parseAsync(text);
  assert.ok(group instanceof THREE.Group);
  assert.ok(meshesOf(group).length > 5 && meshesOf(group).every((mesh) => mesh.geometry.index));
  assert.equal(group.getObjectByName("func_door").userData.targetname, "hall_door");

  const start = group.getObjectByName("info_player_start");
  assert.deepEqual(start.position.toArray(), [264 / 32, 24 / 32, 336 / 32]);
  const ahead = new THREE.Vector3(1, 0, 0).applyQuaternion(start.quaternion);
  assert.equal(Math.round(THREE.MathUtils.radToDeg(Math.atan2(-ahead.z, ahead.x))), 110);
  group.updateMatrixWorld();
  const [floor] = new THREE.Raycaster(start.position, new THREE.Vector3(0, -1, 0)).intersectObject(
    group,
  );
  assert.deepEqual([floor.distance, floor.face.normal.y], [24 / 32, 1]);
  assert.equal(meshesOf(group.clone()).length, meshesOf(group).length);
});

test("options give textures, lights, baked light and collision", async () => {
  const loader = new MapLoader().setOptions({
    files: { "courtyard.wad": sample("courtyard.wad") },
  });
  const lit = await loader.setOptions({ light: "lights" }).parseAsync(text);
  assert.ok(meshesOf(lit).every(({ material }) => material.map.image.width >= 16));
  assert.ok(
    lit.getObjectByProperty("isPointLight", true) &&
      lit.getObjectByProperty("isDirectionalLight", true),
  );

  const baked = await loader
    .setOptions({ light: "baked", bake: { draft: true }, collision: true })
    .parseAsync(text);
  for (const { geometry, material } of meshesOf(baked)) {
    assert.equal(Boolean(material.lightMap && geometry.attributes.uv1), !material.userData.sky);
  }
  const { position } = baked.getObjectByName("info_player_start");
  assert.equal(baked.world.traceRay(position, position.clone().setY(-5)).hit.normal.y, 1);
  baked.dispose();
  assert.throws(() => baked.world.pointContents(position), /freed/);
});

test("a broken map rejects with its line", async () => {
  await assert.rejects(new MapLoader().parseAsync("{\n\n?"), { name: "MapError", line: 3 });
});
