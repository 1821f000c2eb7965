// The one instance of quakemap.wasm that a page, worker or process has.

import type { Functions } from "./abi.js";

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  malloc: (bytes: number) => number;
  free: (address: number) => void;
  progress_callback: () => number;
  read_callback: () => number;
  _initialize: () => void;
  emscripten_stack_get_current: () => number;
  _emscripten_stack_restore: (address: number) => void;
}

/** The C API, once init() has finished. The build exports what is called through this name. */
export let c: Exports;

/** What the C API's `user` numbers stand for. */
export const callbacks = new Map<number, (first: number, second: number) => number>();
let lastUser = 0;

/** Gives the `user` for a callback, to be deleted from `callbacks` after its last call. */
export function addCallback(callback: (first: number, second: number) => number): number {
  callbacks.set(++lastUser, callback);
  return lastUser;
}

function callBack(user: number, first: number, second: number): number {
  return callbacks.get(user)?.(first, second) ?? 0;
}

const notSupported = 52; // WASI's ENOSYS.

/** The module has no files, clock or terminal: each call to the system fails. */
function importsOf(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {
    host: { progress: callBack, read: callBack },
    Math: { pow: Math.pow, tan: Math.tan },
  };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] ??= () => (from === "env" ? -notSupported : notSupported);
  }
  return imports;
}

async function readBeside(): Promise<BufferSource> {
  const url = new URL("quakemap.wasm", import.meta.url);
  // An import of node:fs would trouble bundlers.
  return url.protocol === "file:" && typeof process === "object"
    ? process.getBuiltinModule("node:fs/promises").readFile(url)
    : download(url);
}

async function download(url: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`quakemap: ${String(url)} gave HTTP ${response.status}`);
  return response.arrayBuffer();
}

/** The URL of quakemap.wasm, its bytes, or the compiled module. */
export type ModuleSource = string | URL | BufferSource | WebAssembly.Module;

async function instantiate(source?: ModuleSource): Promise<void> {
  const given =
    typeof source === "string" || source instanceof URL
      ? await download(source)
      : (source ?? (await readBeside()));
  const module = given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given);
  const instance = await WebAssembly.instantiate(module, importsOf(module));
  c = instance.exports as unknown as Exports;
  c._initialize();
}

let started: Promise<void> | undefined;

/**
 * Loads the WebAssembly module, once. Every asynchronous function calls init() itself, and loads
 * the file beside this script. Call it first to load the module sooner, or from elsewhere.
 */
export function init(source?: ModuleSource): Promise<void> {
  return (started ??= instantiate(source).catch((error: unknown) => {
    started = undefined;
    throw error;
  }));
}

/**
 * Returns the size of the WebAssembly memory in bytes. Freed memory is reused, but never shrinks.
 */
export function memorySize(): number {
  return (c as Exports | undefined)?.memory.buffer.byteLength ?? 0;
}
