import { fileProblem, type Diagnostic } from "./diagnostic.js";
import { Handle } from "./handle.js";
import { create, guarded, type Created } from "./wasm/calls.js";
import { addCallback, c, callbacks, init } from "./wasm/instance.js";
import {
  lend,
  put,
  putAddresses,
  putText,
  textAt,
  toBytes,
  view,
  type Bytes,
} from "./wasm/memory.js";
import { listZip } from "./zip.js";

/** A file's content, or a callback that returns it on demand, perhaps more than once. */
export type FileContent = Bytes | (() => Bytes);

/** Files by their path within the game's folder, such as "base.wad" or "textures/a/b.png". */
export type FileList = Record<string, FileContent> | Iterable<readonly [string, FileContent]>;

/** Options for openFiles(). */
export interface FileOptions {
  /**
   * The limit on the bytes that one PK3 unpacks to. A larger archive is left out, with a warning.
   * Default 2 GiB.
   */
  maxUnpackedSize?: number;
}

/** Null for a file that cannot be unpacked. */
type Folder = Map<string, () => Bytes | null>;

/** A game's textures, WADs, archives and scripts, from openFiles(). Levels may share them. */
export class GameFiles extends Handle {
  /** Warnings about damaged archives. The list grows when a damaged file is read from one. */
  readonly diagnostics: Diagnostic[];

  /** @internal */
  constructor(
    { address, diagnostics }: Created,
    /** @internal The levels that still read from the files share this. */
    readonly readers: Readers,
  ) {
    super(address, readers.hold(c.qm_files_free));
    this.diagnostics = diagnostics;
  }
}

/** @internal The callbacks that read files, which live until their last user is freed. */
export class Readers {
  readonly #users: number[] = [];
  #holders = 0;

  add(folder: Folder): number {
    const user = addCallback((name, length) =>
      guarded(() => {
        const content = folder.get(textAt(name))?.() ?? null;
        if (content === null) return 0;
        const bytes = toBytes(content);
        view().setUint32(length, bytes.length, true);
        return lend(bytes);
      }),
    );
    this.#users.push(user);
    return user;
  }

  /** Gives `free`, after which the callbacks go too if nothing else holds them. */
  hold(free: (address: number) => void): (address: number) => void {
    ++this.#holders;
    return (address) => {
      free(address);
      if (--this.#holders === 0) for (const user of this.#users) callbacks.delete(user);
    };
  }
}

function unzipped(name: string, zip: Bytes, limit: number, problems: Diagnostic[]): Folder {
  const warn = (file: string, code: string, error: unknown) => {
    if (problems.some((problem) => problem.file === file)) return;
    problems.push(
      fileProblem("warning", code, file, `it is left out: ${(error as Error).message}`),
    );
  };
  const bytes = toBytes(zip);
  const folder: Folder = new Map();
  try {
    const entries = listZip(bytes);
    if (entries.reduce((sum, entry) => sum + entry.size, 0) > limit) {
      warn(
        name,
        "limit-exceeded",
        new Error(`what it unpacks to passes maxUnpackedSize (${limit})`),
      );
      return folder;
    }
    for (const entry of entries) {
      folder.set(entry.name, () => {
        try {
          return entry.unpack();
        } catch (error) {
          warn(`${name}/${entry.name}`, "bad-archive", error);
          return null;
        }
      });
    }
  } catch (error) {
    warn(name, "bad-archive", error);
  }
  return folder;
}

/**
 * Lists a game's files, and opens the WADs, PAKs, PK3s, PK4s and ZIPs among them. As in the games,
 * loose files win over PK3s, and of two PK3s the later name wins. The bytes are not copied, so
 * leave them unchanged while the files are in use.
 */
export async function openFiles(files: FileList, options: FileOptions = {}): Promise<GameFiles> {
  await init();
  const loose: Folder = new Map();
  const zips: [string, Folder][] = [];
  const problems: Diagnostic[] = [];
  for (const [name, content] of Symbol.iterator in files ? files : Object.entries(files)) {
    const read = typeof content === "function" ? content : () => content;
    if (/\.(pk3|pk4|dpk|zip)$/i.test(name)) {
      const limit = options.maxUnpackedSize ?? 2 ** 31;
      zips.push([name.toLowerCase(), unzipped(name, read(), limit, problems)]);
    } else {
      loose.set(name, read);
    }
  }
  zips.sort(([a], [b]) => (a < b ? 1 : -1));

  const readers = new Readers();
  const release = readers.hold(() => undefined);
  try {
    const { address, diagnostics } = create((handle, list) => {
      const sources = [loose, ...zips.map(([, folder]) => folder)].map((folder) => ({
        names: putAddresses([...folder.keys()].map(putText)),
        name_count: folder.size,
        read: c.read_callback(),
        user: readers.add(folder),
      }));
      const given = { sources: put("qm_file_source", ...sources), source_count: sources.length };
      return c.qm_files_open(put("qm_files_options", given), handle, list);
    }, c.qm_files_free);
    problems.push(...diagnostics);
    return new GameFiles({ address, diagnostics: problems }, readers);
  } finally {
    release(0);
  }
}
