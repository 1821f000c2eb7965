// PK3 and PK4. The module is built without minizip, and so an archive need not be copied into its
// memory. fflate's own reader would search the whole directory for each file.

import { inflateSync } from "fflate";
import { toText } from "./wasm/memory.js";

export interface ZipEntry {
  name: string;
  /** In bytes, once unpacked. */
  size: number;
  /** Throws if the file is damaged, encrypted or packed otherwise than by deflate. */
  unpack: () => Uint8Array;
}

const signatures = { end: 0x06054b50, entry: 0x02014b50, file: 0x04034b50 };

const crcTable = /* @__PURE__ */ Uint32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; ++bit) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crcOf(bytes: Uint8Array): number {
  return ~bytes.reduce((crc, byte) => (crc >>> 8) ^ (crcTable[(crc ^ byte) & 255] ?? 0), -1) >>> 0;
}

/** The files of a ZIP, none of them unpacked yet. It throws if the directory is damaged. */
export function listZip(zip: Uint8Array): ZipEntry[] {
  const data = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const u16 = (at: number) => data.getUint16(at, true);
  const u32 = (at: number) => data.getUint32(at, true);

  const unpack = (entry: number): Uint8Array => {
    const method = u16(entry + 10);
    if (u16(entry + 8) & 1 || (method !== 0 && method !== 8)) {
      throw new Error("it is encrypted, or packed otherwise than by deflate");
    }
    const file = u32(entry + 42);
    if (file + 30 <= zip.length && u32(file) === signatures.file) {
      const start = file + 30 + u16(file + 26) + u16(file + 28);
      const packed = zip.subarray(start, start + u32(entry + 20));
      const bytes = method ? inflateSync(packed, { out: new Uint8Array(u32(entry + 24)) }) : packed;
      if (crcOf(bytes) === u32(entry + 16)) return bytes;
    }
    throw new Error("its packed bytes are damaged");
  };

  // A comment of up to 65,535 bytes may follow the end of the directory.
  const first = Math.max(0, zip.length - 22 - 0xffff);
  let end = zip.length - 22;
  while (end >= first && u32(end) !== signatures.end) --end;
  if (end < first) throw new Error("it is cut off or damaged: it has no ZIP directory");
  if (u16(end + 10) === 0xffff || u32(end + 16) === 0xffffffff) {
    throw new Error("it is a ZIP64 file, which is not read; unpack it into a folder");
  }

  const entries: ZipEntry[] = [];
  for (let i = 0, next = u32(end + 16); i < u16(end + 10); ++i) {
    const entry = next;
    if (entry + 46 > end || u32(entry) !== signatures.entry) {
      throw new Error(`its entry ${i + 1} is damaged`);
    }
    const name = toText(zip.subarray(entry + 46, entry + 46 + u16(entry + 28)));
    next += 46 + u16(entry + 28) + u16(entry + 30) + u16(entry + 32);
    if (!name.endsWith("/"))
      entries.push({ name, size: u32(entry + 24), unpack: () => unpack(entry) });
  }
  return entries;
}
