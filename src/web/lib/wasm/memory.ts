// Values to and from the module's memory. Whatever is read is a copy, since the memory moves when
// it grows.

import { layouts, type Layout, type Structs } from "./abi.js";
import { c } from "./instance.js";

/** A file's content. Text is taken as UTF-8. */
export type Bytes = string | ArrayBuffer | ArrayBufferView;

/** The members to set. The rest are zero, which is the default of every option. */
export type Given<T> = {
  [K in keyof T]?: T[K] | (number extends T[K] ? boolean : never) | undefined;
};

let cachedView: DataView | undefined;

export function view(): DataView {
  const { buffer } = c.memory;
  return cachedView?.buffer === buffer ? cachedView : (cachedView = new DataView(buffer));
}

export function bytesAt(address: number, length: number): Uint8Array {
  return new Uint8Array(c.memory.buffer, address, length);
}

export function copyOf<T>(
  Kind: { new (buffer: ArrayBuffer): T; BYTES_PER_ELEMENT: number },
  address: number,
  count: number,
): T {
  return new Kind(c.memory.buffer.slice(address, address + count * Kind.BYTES_PER_ELEMENT));
}

const encoder = new TextEncoder();
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function toBytes(content: Bytes): Uint8Array {
  if (typeof content === "string") return encoder.encode(content);
  if (ArrayBuffer.isView(content)) {
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  }
  // Unlike instanceof, this holds for a buffer of another frame.
  if (Object.prototype.toString.call(content) === "[object ArrayBuffer]") {
    return new Uint8Array(content);
  }
  throw new TypeError("quakemap: a file must be a string, an ArrayBuffer or a typed array");
}

/** Old editors wrote Windows' code page, so that is what text is unless it is UTF-8. */
export function toText(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

export function textAt(address: number): string {
  if (address === 0) return "";
  const rest = new Uint8Array(c.memory.buffer, address);
  return toText(rest.subarray(0, rest.indexOf(0)));
}

const allocated: number[] = [];

/** Runs `work`, and then frees what it has allocated. */
export function scoped<T>(work: () => T): T {
  const mark = allocated.length;
  const stack = c.emscripten_stack_get_current();
  try {
    return work();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    // The module is built without exceptions, so a failed allocation traps.
    c._emscripten_stack_restore(stack);
    throw new RangeError("quakemap: WebAssembly has run out of memory", { cause: error });
  } finally {
    for (const address of allocated.splice(mark)) c.free(address);
  }
}

/** Zeroed, until the end of the scope. */
export function allocate(length: number): number {
  const address = length < 2 ** 31 ? c.malloc(length || 1) : 0;
  if (address === 0) throw new RangeError(`quakemap: there is no room for ${length} bytes`);
  allocated.push(address);
  bytesAt(address, length).fill(0);
  return address;
}

/** A copy with a NUL after it, until the end of the scope. */
export function putBytes(bytes: Uint8Array): number {
  const address = allocate(bytes.length + 1);
  bytesAt(address, bytes.length).set(bytes);
  return address;
}

let lent = 0;

/** A copy that lasts until the next one, or until takeBack(). */
export function lend(bytes: Uint8Array): number {
  takeBack();
  lent = scoped(() => {
    putBytes(bytes);
    return allocated.pop() ?? 0;
  });
  return lent;
}

export function takeBack(): void {
  c.free(lent);
  lent = 0;
}

export function putText(text: string): number {
  return putBytes(encoder.encode(text));
}

export function putAddresses(addresses: number[]): number {
  return putBytes(toBytes(new Uint32Array(addresses)));
}

function layoutOf(type: string): Layout {
  return layouts[type as keyof Structs];
}

function readMember(type: string, address: number): unknown {
  switch (type) {
    case "uint32":
      return view().getUint32(address, true);
    case "int32":
      return view().getInt32(address, true);
    case "double":
      return view().getFloat64(address, true);
    case "text":
      return textAt(view().getUint32(address, true));
    case "qm_string":
      return toText(bytesAt(view().getUint32(address, true), view().getUint32(address + 4, true)));
    default: {
      const struct: Record<string, unknown> = {};
      for (const [name, offset, inner] of layoutOf(type).members) {
        struct[name] = readMember(inner, address + offset);
      }
      return struct;
    }
  }
}

function writeMember(type: string, address: number, value: unknown): void {
  if (type === "text") {
    const text = putText(String(value));
    view().setUint32(address, text, true);
  } else if (type === "double") {
    view().setFloat64(address, Number(value), true);
  } else if (type === "uint32" || type === "int32") {
    if (!(Number(value) >= 0)) throw new RangeError(`quakemap: ${String(value)} is out of range`);
    view().setUint32(address, Math.min(Number(value), 2 ** 32 - 1), true);
  } else {
    const { bytes, members } = layoutOf(type);
    for (const [name, offset, inner] of members) {
      const member = name === "size" ? bytes : (value as Record<string, unknown>)[name];
      if (member !== undefined) writeMember(inner, address + offset, member);
    }
  }
}

export function readArray<T extends keyof Structs>(
  type: T,
  address: number,
  count: number,
): Structs[T][] {
  return times(count, (i) => read(type, address + i * layouts[type].bytes));
}

export function read<T extends keyof Structs>(type: T, address: number): Structs[T] {
  return readMember(type, address) as Structs[T];
}

/** An array of structs, each with its `size` set, until the end of the scope. */
export function put<T extends keyof Structs>(type: T, ...values: Given<Structs[T]>[]): number {
  const { bytes } = layouts[type];
  const address = allocate(bytes * values.length);
  for (const [i, value] of values.entries()) writeMember(type, address + i * bytes, value);
  return address;
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
