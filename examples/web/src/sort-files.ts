// What a pile of dropped files is: maps, and a game's files under the names that the game uses.

/** A file, and its path within what was dropped. */
export interface Dropped {
  path: string;
  file: Blob;
}

export interface Sorted {
  /** In the order of their paths, with an editor's autosaves last. */
  maps: Dropped[];
  gameFiles: Map<string, Blob>;
}

/** These count wherever they lie. */
const anywhere = /\.(wad|pak|pk3|pk4|dpk|zip|rules)$|(^|\/)(palette\.lmp|colormap\.pcx)$/i;
const byPath = /\.(png|jpe?g|tga|bmp|wal|shader|mtr)$|shaderlist\.txt$/i;
const fromGameFolder = /(?:^|\/)((?:textures|scripts|materials|models|env)\/.*)/i;

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function namesFor(path: string): string[] {
  if (anywhere.test(path)) return [baseName(path)];
  if (!byPath.test(path)) return [];
  const inGame = fromGameFolder.exec(path)?.[1];
  if (inGame) return [inGame];
  if (/\.(shader|txt)$/i.test(path)) return [`scripts/${baseName(path)}`];
  if (/\.mtr$/i.test(path)) return [`materials/${baseName(path)}`];
  // The dropped folder may be one of the collections, or hold them all.
  return [`textures/${path}`, `textures/${path.slice(path.indexOf("/") + 1)}`];
}

export function sortFiles(dropped: Dropped[]): Sorted {
  const visible = dropped.filter(({ path }) => !/(^|\/)(\.|__MACOSX\/)/.test(path));
  const rank = ({ path }: Dropped) => `${Number(/autosave/i.test(path))}${path}`;
  return {
    maps: visible
      .filter(({ path }) => /\.map$/i.test(path))
      .sort((a, b) => rank(a).localeCompare(rank(b), "en", { numeric: true })),
    gameFiles: new Map(
      visible.flatMap(({ path, file }) => namesFor(path).map((name) => [name, file] as const)),
    ),
  };
}
