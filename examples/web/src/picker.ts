// The ways that files come in: two buttons, and dropping them anywhere.

import { element } from "./dom.js";
import type { Dropped } from "./sort-files.js";

async function filesUnder(entry: FileSystemEntry): Promise<Dropped[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A folder is listed a part at a time.
  for (;;) {
    const part = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (part.length === 0) return (await Promise.all(children.map(filesUnder))).flat();
    children.push(...part);
  }
}

async function droppedIn(transfer: DataTransfer): Promise<Dropped[]> {
  const found = [...transfer.items].map(async (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesUnder(entry);
    return file ? [{ path: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

export function listenForFiles(take: (files: Promise<Dropped[]>) => void): void {
  for (const [buttonId, inputId] of [
    ["open-files", "file-input"],
    ["open-folder", "folder-input"],
  ] as const) {
    const input = element(inputId, HTMLInputElement);
    element(buttonId).onclick = () => {
      input.click();
    };
    input.onchange = () => {
      const files = [...(input.files ?? [])];
      // So that the same file can be picked again after an edit.
      input.value = "";
      take(
        Promise.resolve(
          files.map((file) => ({ path: file.webkitRelativePath || file.name, file })),
        ),
      );
    };
  }

  const curtain = element("drop");
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    curtain.hidden = false;
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) curtain.hidden = true;
  });
  addEventListener("drop", (event) => {
    event.preventDefault();
    curtain.hidden = true;
    if (event.dataTransfer?.types.includes("Files")) take(droppedIn(event.dataTransfer));
  });
}
