import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { build, createServer, preview } from "vite";
import { launchChromium, samplePath } from "./support.js";

const browser = await launchChromium();
after(() => browser.close());

const config = { root: resolve("packed/client"), publicDir: samplePath(""), logLevel: "warn" };

async function titleAt(server, script) {
  const page = await browser.newPage();
  try {
    const failed = new Promise((_, reject) => page.on("pageerror", reject));
    await page.goto(server.resolvedUrls.local[0]);
    if (script) await page.evaluate(script);
    await Promise.race([
      failed,
      page.waitForFunction("document.title", null, { timeout: 120_000 }),
    ]);
    return JSON.parse(await page.title());
  } finally {
    await page.close();
    await server.close();
  }
}

const expected = { wad: true, images: true, error: "README.md", brushes: 188 };

test("a user's page passes the type checker", () => {
  const flags = "--noEmit --strict --module preserve --target es2022 --lib es2022,dom".split(" ");
  const files = ["packed/client/main.ts", "packed/client/worker.ts"];
  const tsc = spawnSync("node_modules/.bin/tsc", [...flags, ...files], { encoding: "utf8" });
  assert.deepEqual([tsc.stdout, tsc.status], ["", 0]);
});

test("it works under Vite's dev server", async () => {
  assert.deepEqual(await titleAt(await (await createServer(config)).listen()), expected);
});

test("it works as Vite builds it", async () => {
  await build({ ...config, build: { chunkSizeWarningLimit: 1000 } });
  assert.deepEqual(await titleAt(await preview(config)), expected);
});

test("the package's own files work without a bundler", async () => {
  const server = await preview({
    logLevel: "warn",
    appType: "mpa",
    build: { outDir: "node_modules/quakemap" },
  });
  server.resolvedUrls.local[0] += "package.json";
  const script = `import("/dist/index.js")
    .then(({ parseMap }) => parseMap('{ "classname" "worldspawn" }'))
    .then((map) => (document.title = map.entities.length))`;
  assert.equal(await titleAt(server, script), 1);
});
