// Writes lib/wasm/abi.ts from quakemap.h: its constants, its functions, and each struct with the
// layout that it has in wasm32. So the type checker holds the package to the header.

import { readFileSync, writeFileSync } from "node:fs";

/** @typedef {{ name: string, bytes: number, alignment: number, typescript: string }} Type */
/** @typedef {{ name: string, type: Type, count: number }} Member */

const header = readFileSync(
  new URL("../../../include/quakemap/quakemap.h", import.meta.url),
  "utf8",
)
  .replace(/\/\*.*?\*\//gs, "")
  .replace(/^#.*/gm, "")
  .replace(/\s+/g, " ");

/** @type {(name: string, bytes: number, typescript?: string) => Type} */
const scalar = (name, bytes, typescript = "number") => ({
  name,
  bytes,
  alignment: bytes,
  typescript,
});

const pointer = scalar("uint32", 4);
const types = new Map([
  ["int32_t", scalar("int32", 4)],
  ["qm_status", scalar("int32", 4)],
  ["uint32_t", scalar("uint32", 4)],
  ["uint64_t", scalar("uint64", 8)],
  ["size_t", scalar("uint32", 4)],
  ["float", scalar("float", 4)],
  ["double", scalar("double", 8)],
]);

/** @type {(declaration: string) => Member[]} */
function membersOf(declaration) {
  const [, callback] = /\(\*(\w+)\)/.exec(declaration) ?? [];
  if (callback) return [{ name: callback, type: pointer, count: 1 }];
  const [, spelling = "", names = ""] = /^(.*\*|\w+) (.*)$/.exec(declaration.trim()) ?? [];
  const text = scalar("text", 4, "string");
  const type =
    spelling === "const char*" ? text : spelling.endsWith("*") ? pointer : types.get(spelling);
  if (!type) throw new Error(`quakemap.h has a member of an unknown type: ${declaration}`);
  return names.split(", ").map((member) => {
    const [name = "", count = "1"] = member.split(/[[\]]/);
    return { name, type, count: Number(count) };
  });
}

/** @type {(bytes: number, alignment: number) => number} */
const aligned = (bytes, alignment) => Math.ceil(bytes / alignment) * alignment;

const structs = [];
const layouts = [];
for (const [, name = "", body = ""] of header.matchAll(/typedef struct (\w+) \{(.*?); \}/g)) {
  const members = body.split(";").flatMap(membersOf);
  let bytes = 0;
  const placed = members.map((member) => {
    const offset = aligned(bytes, member.type.alignment);
    bytes = offset + member.type.bytes * member.count;
    return [member.name, offset, member.type.name];
  });
  const alignment = Math.max(...members.map((member) => member.type.alignment));
  bytes = aligned(bytes, alignment);
  const typescript = name === "qm_string" ? "string" : `Structs["${name}"]`;
  types.set(name, { name, bytes, alignment, typescript });
  const fields = members.filter((member) => member.name !== "size");
  structs.push(
    `${name}: { ${fields.map((it) => `${it.name}: ${it.type.typescript}`).join("; ")} };`,
  );
  layouts.push(`${name}: ${JSON.stringify({ bytes, members: placed })},`);
}

// A struct is passed by its address, so only a 64-bit integer would be no number.
const functions = [...header.matchAll(/QM_API ([^(]+) (\w+)\((.*?)\);/g)].map(
  ([, result, name, list = ""]) => {
    const count = list === "void" ? 0 : list.replace(/\(.*?\)/g, "").split(",").length;
    const parameters = Array.from({ length: count }, (_, i) => `p${i}: number`).join(", ");
    return `${name}: (${parameters}) => ${result === "void" ? "void" : "number"};`;
  },
);
const constants = [...header.matchAll(/(QM_\w+) = (\d+)/g)].map(([all]) => `export const ${all};`);

writeFileSync(
  new URL("../lib/wasm/abi.ts", import.meta.url),
  `// Written by tools/write-abi.js.
${constants.join("\n")}
export interface Functions {\n${functions.join("\n")}\n}
export interface Structs {\n${structs.join("\n")}\n}
export interface Layout { bytes: number; members: [name: string, offset: number, type: string][] }
export const layouts: Record<keyof Structs, Layout> = {\n${layouts.join("\n")}\n};
`,
);
