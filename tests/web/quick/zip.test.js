import { strToU8, zipSync } from "fflate";
import assert from "node:assert/strict";
import { test } from "node:test";
import { listZip } from "../../../src/web/lib/zip.ts";

const files = { "textures/é.txt": strToU8("deflated ".repeat(20)), "b.txt": strToU8("stored") };
const zip = zipSync({ "empty/": {}, ...files, "b.txt": [files["b.txt"], { level: 0 }] });

test("a ZIP gives its files, and no folders", () => {
  assert.deepEqual(Object.fromEntries(listZip(zip).map((it) => [it.name, it.unpack()])), files);
  assert.deepEqual(listZip(zipSync({})), []);
});

test("a ZIP that is cut off anywhere is refused", () => {
  for (let length = 0; length < zip.length; ++length) {
    assert.throws(() => listZip(zip.subarray(0, length)), /cut off/);
  }
});

test("a changed byte never gives other contents", () => {
  const contents = Object.values(files).map((bytes) => bytes.join());
  let refused = 0;
  for (let i = 0; i < zip.length; ++i) {
    let unpacked = [];
    try {
      const entries = listZip(zip.with(i, zip[i] ^ 1)).filter(({ size }) => size > 0);
      unpacked = entries.map((entry) => entry.unpack().join());
    } catch {
      ++refused;
    }
    for (const content of unpacked) assert.ok(contents.includes(content), `byte ${i}`);
  }
  assert.ok(refused > 40);
});
