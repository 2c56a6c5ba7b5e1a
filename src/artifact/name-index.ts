import { nameOf } from "./paths.js";

/**
 * Paths by their file name. Few names are ever asked for, so paths are first only shelved by their name's length and
 * first letter, which needs no new string, and a shelf is sorted out when a name on it is wanted.
 */
export class NameIndex {
  readonly #unsorted = new Map<number, string[]>();
  readonly #byName = new Map<string, string[]>();

  constructor(paths: readonly string[]) {
    for (const path of paths) append(this.#unsorted, shelfOf(path, path.lastIndexOf("/") + 1), path);
  }

  get(name: string): readonly string[] {
    const shelf = shelfOf(name, 0);
    for (const path of this.#unsorted.get(shelf) ?? []) append(this.#byName, nameOf(path), path);
    this.#unsorted.delete(shelf);
    return this.#byName.get(name) ?? [];
  }
}

function shelfOf(text: string, nameStart: number): number {
  return ((text.length - nameStart) << 16) | text.charCodeAt(nameStart);
}

function append<Key>(lists: Map<Key, string[]>, key: Key, path: string): void {
  const list = lists.get(key);
  if (list) list.push(path);
  else lists.set(key, [path]);
}
