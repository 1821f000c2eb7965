import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { layouts } from "../../../src/web/lib/wasm/abi.ts";

const header = readFileSync(
  new URL("../../../include/quakemap/quakemap.h", import.meta.url),
  "utf8",
);

function clangErrors(claims) {
  const input = header + claims.map((claim) => `_Static_assert(${claim}, "");\n`).join("");
  const flags = ["--target=wasm32", "-ffreestanding", "-fsyntax-only", "-xc", "-"];
  const clang = spawnSync("clang-19", flags, { input, encoding: "utf8" });
  assert.ifError(clang.error);
  return clang.stderr;
}

test("each struct has the layout that Clang gives it in wasm32", () => {
  const claims = Object.entries(layouts).flatMap(([name, { bytes, members }]) => [
    `sizeof(${name}) == ${bytes}`,
    ...members.map(([member, offset]) => `offsetof(${name}, ${member}) == ${offset}`),
  ]);
  assert.equal(Object.keys(layouts).length, header.match(/typedef struct \w+ \{/g).length);
  assert.equal(clangErrors(claims), "");
  assert.match(clangErrors(["sizeof(qm_string) == 16"]), /assertion failed/);
});
