import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";

export const source = process.env.QUAKEMAP_SOURCE;
export const levelBytes = process.env.QUAKEMAP_LEVEL_BYTES;
export const corpus = join(
  process.env.QUAKEMAP_REFERENCE_FILES ?? join(source, "../shared"),
  "corpus",
);
export const needsCorpus = { skip: !existsSync(corpus) && "the folder of real maps is missing" };

export const samplePath = (name) => join(source, "maps", name);
export const sample = (name) => readFileSync(samplePath(name));

/** The courtyard without its first brush. */
export function leakingCourtyard() {
  return sample("courtyard.map")
    .toString()
    .replace(/\/\/ brush 0\n\{[^}]*\}\n/, "");
}

export function launchChromium() {
  const folders = process.env.PATH.split(":");
  const executablePath =
    process.env.CHROMIUM ?? folders.map((it) => join(it, "chromium")).find(existsSync);
  return chromium.launch({
    executablePath,
    args: ["--disable-quic", "--enable-unsafe-swiftshader"],
  });
}
