export function element(id: string): HTMLElement;
export function element<T extends HTMLElement>(id: string, Kind: new () => T): T;
export function element(id: string, Kind = HTMLElement): HTMLElement {
  const found = document.getElementById(id);
  if (!(found instanceof Kind)) throw new Error(`The page has no ${Kind.name} #${id}`);
  return found;
}

/** Strings become text nodes, so nothing in a map can become markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** For lists that are too long to be a call's arguments. */
export function fill(parent: HTMLElement, children: Node[]): void {
  const all = new DocumentFragment();
  for (const child of children) all.append(child);
  parent.replaceChildren(all);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function download(name: string, content: BlobPart): void {
  const link = make("a", "");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content]));
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}
