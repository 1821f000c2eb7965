import assert from "node:assert/strict";
import { test } from "node:test";
import { sortFiles } from "../../../examples/web/src/sort-files.ts";
import { inMap, unit } from "../../../examples/web/src/units.ts";
import { Door } from "../../../examples/web/src/worker/door.ts";

const sorted = (...paths) => sortFiles(paths.map((path) => ({ path, file: path })));

test("dropped files get the names that the game uses", () => {
  const { gameFiles } = sorted(
    "mod/base/textures/stone/a.TGA",
    "mod/base/pak0.pk3",
    "mod/gfx/palette.lmp",
    "stone/b.png",
    "sky.shader",
    "mod/sound/a.wav",
    "mod/.git/c.png",
    "__MACOSX/d.wad",
  );
  assert.deepEqual(
    [...gameFiles.keys()],
    [
      "textures/stone/a.TGA",
      "pak0.pk3",
      "palette.lmp",
      "textures/stone/b.png",
      "textures/b.png",
      "scripts/sky.shader",
    ],
  );
});

test("maps are in order, with autosaves last", () => {
  const { maps } = sorted("maps/autosave/a.1.map", "maps/e10.MAP", "maps/e2.map", "maps/._e2.map");
  assert.deepEqual(
    maps.map(({ path }) => path),
    ["maps/e2.map", "maps/e10.MAP", "maps/autosave/a.1.map"],
  );
});

test("a door opens by its width less its lip, and closes again", () => {
  const at = (x, y, z) => ({ x: x * unit, y: z * unit, z: -y * unit });
  const axes = {
    xAxis: { x: 1, y: 0, z: 0 },
    yAxis: { x: 0, y: 1, z: 0 },
    zAxis: { x: 0, y: 0, z: 1 },
  };
  const entity = {
    classname: "func_door",
    properties: { lip: "4" },
    direction: axes.xAxis,
    pose: { origin: at(0, 0, 0), ...axes },
  };
  const door = new Door(0, entity, { min: at(0, 8, 0), max: at(64, 0, 96) });
  assert.equal(door.move(at(32, 200, 24), 1), null);
  assert.equal(inMap(door.move(at(32, 50, 24), 0.25).origin), "25 0 0");
  assert.equal(inMap(door.move(at(32, 50, 24), 5).origin), "60 0 0");
  assert.equal(inMap(door.move(at(32, 200, 24), 5).origin), "0 0 0");
});
