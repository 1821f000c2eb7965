import { zipSync } from "fflate";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  bake,
  buildLevel,
  Contents,
  decodeBake,
  MapError,
  openFiles,
  parseMap,
  View,
  World,
} from "quakemap";
import { leakingCourtyard, sample, samplePath } from "./support.js";

const courtyard = await parseMap(sample("courtyard.map"), { name: "courtyard.map" });
const wad = { "courtyard.wad": sample("courtyard.wad") };
const at = (x, y, z) => ({ x, y, z });
const start = at(264, -336, 24);
const player = { min: at(-16, -16, -24), max: at(16, 16, 32) };
const near = (a, b) => assert.ok(Math.abs(a - b) < 0.1, `${a} is not ${b}`);

test("the module is under 400 KB gzipped", (context) => {
  const { length } = gzipSync(readFileSync(new URL(import.meta.resolve("quakemap/quakemap.wasm"))));
  context.diagnostic(`${length} bytes`);
  assert.ok(length < 400_000);
});

test("a map gives its entities", () => {
  assert.deepEqual(
    [courtyard.dialect, courtyard.brushCount, courtyard.entities.length],
    ["quake-valve220", 188, 21],
  );
  const door = courtyard.entities.find(({ classname }) => classname === "func_door");
  assert.deepEqual([door.properties.targetname, door.brushCount], ["hall_door", 1]);
  assert.ok(courtyard.textureNames().includes("planks"));
});

test("any key and any encoding is kept", async () => {
  const text = '{\n"classname" "worldspawn"\n"__proto__" "café"\n}\n';
  const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
  for (const content of [
    text,
    Buffer.from(text, "latin1"),
    utf16,
    new TextEncoder().encode(text).buffer,
  ]) {
    const [{ properties }] = (await parseMap(content)).entities;
    assert.deepEqual(Object.entries(properties), [
      ["classname", "worldspawn"],
      ["__proto__", "café"],
    ]);
  }
});

test("a broken map is an error with a line and column", async () => {
  const text = '{\n"classname" "worldspawn"\n{\n( 0 0 oops )\n}\n}\n';
  await assert.rejects(parseMap(text, { name: "a.map" }), (error) => {
    assert.ok(error instanceof MapError);
    assert.deepEqual([error.file, error.line, error.column], ["a.map", 4, 7]);
    assert.match(error.message, /^a\.map:4:7: error: .*\n {2}\( 0 0 oops \)/);
    return true;
  });
  assert.equal((await parseMap(text, { recover: true })).diagnostics[0].severity, "error");
  await assert.rejects(parseMap(text, { limits: { maxFileSize: 10 } }), { code: "limit-exceeded" });
});

test("misuse throws, and harms nothing", async () => {
  await assert.rejects(parseMap(undefined), TypeError);
  await assert.rejects(parseMap("", { game: "pong" }), RangeError);
  assert.throws(() => buildLevel(courtyard, { up: "w" }), RangeError);
  assert.throws(() => buildLevel(courtyard, { up: "x" }), MapError);
  const level = buildLevel(courtyard);
  assert.throws(() => bake(level), MapError);
  assert.throws(() => new World(level).setPose(99, null), RangeError);
  const { models } = level;
  level.free();
  level.free();
  assert.throws(() => level.lights, /freed/);
  assert.deepEqual(models, buildLevel(courtyard).models);
});

test("textures come from a WAD, after the files are freed too", async () => {
  const files = await openFiles(wad);
  const level = buildLevel(courtyard, { files });
  files.free();
  for (const { name, width, height } of level.textures) {
    assert.equal(level.readImage(name).rgba.length, width * height * 4);
  }
  assert.deepEqual(level.diagnostics, []);
  assert.equal(level.readImage("nothing"), null);
  assert.equal(level.diagnostics.length, 1);
});

test("a game of one's own: images in a PK3, and rules", async () => {
  const names = readdirSync(samplePath("lantern"), { recursive: true }).filter((it) =>
    it.endsWith(".png"),
  );
  const images = Object.fromEntries(names.map((name) => [name, sample(`lantern/${name}`)]));
  const patch = zipSync({ "textures/stone/brick.png": images["textures/ground/grass.png"] });
  const files = await openFiles({
    "pak1.pk3": patch,
    "pak0.pk3": zipSync(images),
    "bad.pk3": "PK",
  });
  assert.deepEqual(
    files.diagnostics.map(({ file, code }) => [file, code]),
    [["bad.pk3", "bad-archive"]],
  );
  const map = await parseMap(sample("lantern/garden.map"), { game: "custom" });
  const level = buildLevel(map, { files, rules: sample("lantern/GameConfig.rules").toString() });
  assert.deepEqual(level.readImage("stone/brick"), level.readImage("ground/grass"));
  assert.notDeepEqual(level.readImage("stone/brick"), level.readImage("stone/coping"));
  const named = (name) => level.textures.find((texture) => texture.name === name);
  assert.equal(named("plants/ivy").transparency, "masked");
  assert.ok(named("sky/dusk").sky);
  assert.throws(() => buildLevel(map, { rules: '\n{ "texture" ' }), { name: "MapError", line: 2 });

  const small = await openFiles({ "pak0.pk3": zipSync(images) }, { maxUnpackedSize: 1000 });
  assert.equal(small.diagnostics[0].code, "limit-exceeded");
});

test("a shader in a PK3 says what a texture is", async () => {
  const shader = Buffer.from("textures/planks\n{\nsurfaceparm nodraw\n}\n");
  const files = await openFiles({ "a.pk3": zipSync({ "scripts/a.shader": shader }) });
  const isDrawn = (materials) =>
    buildLevel(courtyard, { files, materials }).textures.some(({ name }) => name === "planks");
  assert.deepEqual([isDrawn(false), isDrawn(true)], [true, false]);
});

test("what a callback throws comes out of the call", async () => {
  const fail = () => {
    throw new EvalError("mine");
  };
  const files = await openFiles({ "textures/planks.png": fail });
  assert.throws(() => buildLevel(courtyard, { files }).readImage("planks"), EvalError);
  const level = buildLevel(courtyard, { lightmapUvs: true });
  assert.throws(() => bake(level, { onProgress: fail }), EvalError);
});

test("sealing finds a leak", async () => {
  assert.equal(buildLevel(courtyard, { seal: true }).seal, "sealed");
  const { seal, leak, entities } = buildLevel(await parseMap(leakingCourtyard()), { seal: true });
  assert.equal(seal, "leaking");
  near(leak.trail[0].x, entities[leak.entity].pose.origin.x);
  assert.equal(leak.pointFile.trim().split("\n").length >= leak.trail.length, true);
});

test("a view culls what is behind a closed door", () => {
  const level = buildLevel(courtyard, { visibility: true });
  const view = new View(level);
  const camera = { eye: start, forward: at(0, 1, 0), up: at(0, 0, 1), verticalFov: 0, aspect: 1 };
  const seen = () => view.look(camera).ranges.reduce((sum, range) => sum + range.indexCount, 0);
  const open = seen();
  for (const i of view.doors.keys()) view.setClosed(i, true);
  assert.ok(seen() > 0 && seen() < open);
  assert.equal(view.look(camera).status, "culled");
  assert.ok(view.maySee({ min: start, max: start }));
});

test("traces and the slide", () => {
  const level = buildLevel(courtyard);
  const world = new World(level);
  const { position, hit } = world.traceRay(start, at(264, -336, -100));
  near(position.z, 0);
  assert.deepEqual([hit.normal, hit.contents, hit.model], [at(0, 0, 1), Contents.solid, 0]);
  const ball = { bottom: at(0, 0, 0), top: at(0, 0, 0), radius: 10 };
  near(world.traceShape(ball, start, at(264, -336, -100)).position.z, 10);
  assert.equal(world.pointContents(at(264, -336, -4)), Contents.solid);
  assert.equal(world.overlaps(player, at(264, -336, 20))[0].entity, 0);

  const slide = world.slideShape(player, at(264, -336, 30), at(0, 100, -100), 0.2);
  near(slide.position.y, -316);
  near(slide.position.z, 24);
  assert.equal(slide.ground.model, 0);
  world.setPose(0, null);
  assert.equal(world.traceRay(start, at(264, -336, -100)).hit, null);
});

test("a bake reports progress, and can be saved", async () => {
  const level = buildLevel(courtyard, { lightmapUvs: true, files: await openFiles(wad) });
  const heard = [];
  const options = { draft: true, gridSpacing: 128 };
  const light = bake(level, { ...options, onProgress: (done) => heard.push(done) });
  assert.ok(heard.length > 1);
  assert.deepEqual(
    heard,
    heard.toSorted((a, b) => a - b),
  );
  assert.ok(new Set(light.lightmaps()[0].rgba).size > 50);
  assert.ok(light.lightAt(start).color[0] > 0);
  assert.ok(
    light
      .lightmaps(light.styles.map(() => 0))[0]
      .rgba.every((byte, i) => i % 4 === 3 || byte === 0),
  );
  const copy = await decodeBake(light.encode());
  assert.deepEqual([copy.isStale(level, options), copy.isStale(level)], [false, true]);
  await assert.rejects(decodeBake(light.encode().subarray(0, 100)), MapError);
});

test("loading and freeing a level 100 times does not grow the heap", () => {
  // A module of its own, so that no other test has left room in it.
  const run = (mode) => JSON.parse(execFileSync(process.execPath, ["packed/cycle.js", mode]));
  const [first, last] = run("free");
  assert.equal(last, first);
  const [before, after] = run("forget");
  assert.ok(after > before, "a leak would not be seen");
});
