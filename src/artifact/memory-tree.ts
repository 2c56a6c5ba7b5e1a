import { TwokeyError } from "../domain/errors.js";
import type { Limits } from "../domain/limits.js";
import { FileTree, type Packaging } from "./file-tree.js";
import { isTidy } from "./paths.js";

export type MemoryEntry =
  | { readonly kind: "file"; readonly bytes: Buffer }
  | { readonly kind: "symlink"; readonly target: string }
  | { readonly kind: "special" };

// No file system holds more, and what matching a path or following a link costs grows with these.
const LONGEST_NAME = 255;
const LONGEST_LINK = 4096;

/** Collects named entries from an untrusted list, refusing the names that unpack differently from tool to tool. */
export class EntryList {
  readonly entries = new Map<string, MemoryEntry>();
  hasFolderEntries = false;
  readonly #label: string;
  readonly #limits: Limits;

  constructor(label: string, limits: Limits) {
    this.#label = label;
    this.#limits = limits;
  }

  add(name: string, entry: MemoryEntry): void {
    const path = this.#pathOf(name);
    if (this.entries.has(path)) this.refuse(name, "appears twice");
    if (entry.kind === "symlink" && entry.target.length > LONGEST_LINK) {
      this.refuse(name, `is a link of more than ${LONGEST_LINK} characters`);
    }
    this.expect(this.entries.size + 1);
    this.entries.set(path, entry);
  }

  addFolder(name: string): void {
    if (!/^\.?[\\/]?$/.test(name)) this.#pathOf(name);
    this.hasFolderEntries = true;
  }

  addHardLink(name: string, target: string): void {
    const entry = this.entries.get(target.replace(/^\.\//, ""));
    this.add(name, entry ?? this.refuse(name, "is a hard link to something that the archive does not hold"));
  }

  /** Refuses a list that is going to be this long, if that is past the limit. */
  expect(entries: number): void {
    if (entries > this.#limits.files) {
      throw new TwokeyError("limit_exceeded", `${this.#label}: holds more than ${this.#limits.files} files`);
    }
  }

  #pathOf(name: string): string {
    if (isTidy(name) && name.length <= LONGEST_NAME) return name;
    const segments = name.split(/[\\/]/).filter((segment) => segment !== "" && segment !== ".");
    if (/^([\\/]|[A-Za-z]:[\\/])/.test(name)) this.refuse(name, "is an absolute path");
    if (segments.includes("..")) this.refuse(name, 'has a ".." segment');
    if (segments.length === 0 || name.includes("\0")) this.refuse(name, "is no file name");
    if (segments.some(({ length }) => length > LONGEST_NAME)) {
      this.refuse(name, `has a name of more than ${LONGEST_NAME} characters`);
    }
    // The file's own name is no folder, and an archive's top folder may yet be dropped.
    this.#checkDepth(segments.length - 2);
    return segments.join("/");
  }

  #checkDepth(folders: number): void {
    const { nesting } = this.#limits;
    if (folders > nesting) {
      throw new TwokeyError("limit_exceeded", `${this.#label}: folders are nested more than ${nesting} deep`);
    }
  }

  refuse(name: string, why: string): never {
    throw new TwokeyError("invalid_artifact", `${this.#label}: the entry ${JSON.stringify(name.slice(0, 200))} ${why}`);
  }

  /** `topFolder` is dropped from every path. */
  toTree(topFolder?: string, packaging?: Packaging): FileTree {
    const prefix = topFolder === undefined ? "" : `${topFolder}/`;
    const entryAt = (path: string): MemoryEntry | undefined => this.entries.get(prefix + path);
    const paths = [...this.entries.keys()]
      .map((path) => path.slice(prefix.length))
      .filter((path) => packaging !== undefined || !/(^|\/)\.git(\/|$)/.test(path));
    const unusual = new Map<string, "symlink" | "special">();
    for (const path of paths) {
      if (path.length > 2 * this.#limits.nesting) this.#checkDepth(path.split("/").length - 1);
      const kind = entryAt(path)?.kind;
      if (kind === "symlink" || kind === "special") unusual.set(path, kind);
    }
    const read = (path: string, maxBytes: number): Buffer => {
      const entry = entryAt(path);
      return entry?.kind === "file" ? entry.bytes.subarray(0, maxBytes) : Buffer.alloc(0);
    };
    const contents = {
      read,
      scan: read,
      linkTarget: (path: string): string => {
        const entry = entryAt(path);
        return entry?.kind === "symlink" ? entry.target : "";
      },
    };
    const tree = new FileTree(paths, unusual, contents, packaging);
    // Unpacking such a pair writes through the link, or fails.
    for (const [index, path] of tree.paths.entries()) {
      if (!tree.paths[index + 1]?.startsWith(path)) continue;
      const [start, end] = tree.rangeUnder(path);
      if (start < end) this.refuse(prefix + path, "is both a folder and a file or link");
    }
    return tree;
  }
}
