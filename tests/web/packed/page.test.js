import { validateBytes } from "gltf-validator";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { preview } from "vite";
import { launchChromium, leakingCourtyard, sample, samplePath, source } from "./support.js";

const server = await preview({
  logLevel: "warn",
  build: { outDir: join(source, "build/web/page") },
});
const [address] = server.resolvedUrls.local;
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
page.setDefaultTimeout(120_000);
after(() => Promise.all([browser.close(), server.close()]));

const requests = [];
const errors = [];
page.context().on("request", (request) => requests.push(request));
page.on("pageerror", (error) => errors.push(error.message));
page.on("console", (message) => message.type() === "error" && errors.push(message.text()));

const shoot = (name) =>
  page.screenshot({ path: join(source, `build/web/screenshots/${name}.png`) });
const shown = (id, text) => page.locator(id, { hasText: text }).waitFor();
const position = async () => (await page.textContent("#position")).split(" ").map(Number);

async function until(condition) {
  const deadline = Date.now() + 60_000;
  for (let y; !condition((y = (await position())[1])); await page.waitForTimeout(100)) {
    assert.ok(Date.now() < deadline, `y is still ${y}`);
  }
}

async function settled(name) {
  await shown("#title", name);
  await page.locator("#status").waitFor({ state: "hidden" });
}

/** The level's pixels alone, without what floats over them. */
function picture() {
  return page.locator("#view").screenshot({ style: "#view ~ * { display: none }" });
}

function pick(files) {
  const payloads = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "",
    buffer: Buffer.from(content),
  }));
  return page.setInputFiles("#file-input", payloads);
}

async function drop(name, makeContent) {
  const dataTransfer = await page.evaluateHandle(`{
    const transfer = new DataTransfer();
    transfer.items.add(new File([${makeContent}], ${JSON.stringify(name)}));
    transfer }`);
  await page.dispatchEvent("#view", "drop", { dataTransfer });
}

async function hold(key, condition) {
  await page.keyboard.down(key);
  await until(condition);
  await page.keyboard.up(key);
}

test("it opens on the sample level, and bakes its light", async () => {
  await page.goto(address);
  await shown("#status", "Baking light");
  await settled("courtyard.map");
  assert.match(await page.textContent("#summary"), /188 brushes/);
  await shoot("sample");
  const lit = await picture();
  await page.keyboard.press("l");
  assert.notDeepEqual(await picture(), lit);
  await page.keyboard.press("l");
  assert.deepEqual(await picture(), lit);
});

test("the player walks, is stopped by a wall, and flies through it", async () => {
  assert.deepEqual(await position(), [264, -336, 46]);
  await hold("w", (y) => y > -300);
  assert.equal((await position())[2], 46);
  await page.keyboard.press("r");
  await until((y) => y === -336);
  await page.keyboard.down("s");
  await page.waitForTimeout(3000);
  await page.keyboard.up("s");
  const [, wall] = await position();
  assert.ok(wall < -340 && wall > -600, `stopped at ${wall}`);
  await page.keyboard.press("f");
  await hold("s", (y) => y < -700);
  await page.keyboard.press("r");
  await until((y) => y === -336);
});

test("a click or a key shows an entity's properties", async () => {
  await page.click("#view", { position: { x: 640, y: 560 } });
  await shown("#properties", "The Courtyard");
  assert.match(await page.textContent("#face"), /line \d+, with the texture/);
  await page.selectOption("#entities", {
    label: await page.locator("option", { hasText: "func_door" }).textContent(),
  });
  await page.press("#go", "Enter");
  await page.locator("#fly[aria-pressed=true]").waitFor();
  await page.selectOption("#entities", "");
  await page.focus("#view");
  await shoot("door");
  await page.keyboard.press("e");
  await shown("#properties", "hall_door");
  await shoot("entity");
  await page.click("#toggle-panel");
  await page.keyboard.press("r");
  await until((y) => y === -336);
});

test("a broken, empty or oversized file leaves the last level standing", async () => {
  await page.waitForTimeout(2000); // The door closes.
  const before = await picture();
  await pick({ "cut.map": sample("courtyard.map").subarray(0, 50_000) });
  await shown("#alert", /cut\.map could not be opened.*line \d+, column \d+/s);
  assert.match(await page.textContent("#alert pre"), /\^/);
  await shoot("broken");
  await pick({ "empty.map": "" });
  await shown("#alert", "empty.map could not be opened");
  await drop("huge.map", "new Uint8Array(129 << 20)");
  await shown("#alert", "too large");
  await pick({ "e1m1.bsp": "x" });
  await shown("#alert", "compiled level");
  await page.keyboard.press("Escape");
  assert.match(await page.textContent("#title"), /courtyard/);
  assert.deepEqual(await picture(), before);
  await hold("w", (y) => y > -320);
});

test("it saves a valid .glb with the light", async () => {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.equal(download.suggestedFilename(), "courtyard.glb");
  const glb = readFileSync(await download.path());
  const { issues, info } = await validateBytes(new Uint8Array(glb), { maxIssues: 0 });
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity <= 1),
    [],
  );
  const summary = (await page.textContent("#summary")).replaceAll(",", "");
  assert.match(summary, new RegExp(` ${info.totalTriangleCount} triangles`));
  const json = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)));
  assert.ok(json.materials.some((material) => material.extensions?.MOZ_lightmap));
  assert.ok(json.nodes.some((node) => node.extras?.targetname === "hall_door"));
});

test("a leak is listed and drawn, and a map's text stays text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const text = leakingCourtyard().replace("The Courtyard", markup);
  await drop("<b>leak.map", JSON.stringify(text));
  await settled("<b>leak.map");
  await shown("#problems", "textures are missing");
  await pick({ "courtyard.wad": sample("courtyard.wad") });
  await page.locator("#problems", { hasNotText: "textures are missing" }).waitFor();
  await settled("<b>leak.map");
  await shown("#verdict", "leaks");
  assert.match(await page.textContent("#problems"), /line \d+/);
  await page.click("#show-leak");
  await page.locator("#fly[aria-pressed=true]").waitFor();
  await shoot("leak");
  await page.selectOption("#entities", "0");
  await shown("#properties", markup);
  assert.equal(await page.locator("img, header b, aside b").count(), 1);
});

test("a game's folder opens, in a narrow window too", async () => {
  await page.setInputFiles("#folder-input", samplePath("lantern"));
  await settled("garden.map");
  await shown("#problems", "There are no warnings");
  await shoot("folder");
  await page.setViewportSize({ width: 360, height: 700 });
  await page.waitForFunction(() => document.querySelector("canvas").width === 360);
  await shoot("narrow");
  for (const button of await page.locator("button:visible").all()) {
    const { x, width } = await button.boundingBox();
    assert.ok(x >= 0 && x + width <= 360, await button.textContent());
  }
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
});

test("nothing has left the browser, and nothing has failed", () => {
  const isOwn = (request) =>
    request.method() === "GET" && request.url().replace("blob:", "").startsWith(address);
  assert.deepEqual(
    requests.filter((request) => !isOwn(request)).map((request) => request.url()),
    [],
  );
  assert.deepEqual(errors, []);
});
