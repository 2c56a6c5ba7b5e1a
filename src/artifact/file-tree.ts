import { NameIndex } from "./name-index.js";
import { childOf, isTidy, parentOf, ROOT } from "./paths.js";
import { decodeText } from "./text.js";

/** `special` is a pipe, socket or device, which is never opened. */
export type EntryKind = "file" | "folder" | "symlink" | "special";

/** Where a tree's bytes come from. */
export interface Contents {
  /** At most `maxBytes` from the start of a plain file. */
  read(path: string, maxBytes: number): Buffer;
  /** The same, in a buffer that the next call may overwrite. */
  scan(path: string, maxBytes: number): Buffer;
  linkTarget(path: string): string;
}

/** Larger files are not read as text, and whoever needed them must answer `unknown`. */
export const MAX_TEXT_BYTES = 16 * 1024 * 1024;
const MAX_LINK_HOPS = 40;
/** A step is a look-up, or reading so many bytes, or listing so many paths. */
const BYTES_A_STEP = 64;
const PATHS_A_STEP = 4;
const SEARCHES_A_PATH = 3;

/** A read-only view of an artifact. Nothing outside it can be reached, and empty folders do not exist. */
export class FileTree {
  /** Everything but folders, in code-unit order on every platform. */
  readonly paths: readonly string[];
  readonly symlinks: readonly string[];
  readonly specials: readonly string[];
  /** Set when the tree is a published package, and not its source. */
  readonly packaging: Packaging | undefined;
  readonly unusual: ReadonlyMap<string, "symlink" | "special">;
  readonly contents: Contents;
  #children: Map<string, string[]> | undefined;
  #byName: NameIndex | undefined;
  #positions: Map<string, number> | undefined;
  #searches = 0;
  #lastFound = 0;

  /** `unusual` holds those of `paths` that are not plain files. */
  constructor(
    paths: string[],
    unusual: ReadonlyMap<string, "symlink" | "special">,
    contents: Contents,
    packaging?: Packaging,
  ) {
    this.paths = paths.sort();
    this.symlinks = [...unusual.keys()].filter((path) => unusual.get(path) === "symlink").sort();
    this.specials = [...unusual.keys()].filter((path) => unusual.get(path) === "special").sort();
    this.packaging = packaging;
    this.unusual = unusual;
    this.contents = contents;
  }

  /** The position in `paths`, or -1. */
  indexOf(path: string): number {
    // One path is often asked about several times in a row.
    if (this.paths[this.#lastFound] === path) this.spend(1);
    else if (this.#index()) return this.#positions?.get(path) ?? -1;
    else this.#lastFound = this.#firstAtOrAfter(path);
    return this.paths[this.#lastFound] === path ? this.#lastFound : -1;
  }

  /** What is at exactly this path. Links are not followed. */
  kind(path: string): EntryKind | undefined {
    if (path === ROOT) return "folder";
    if (this.indexOf(path) >= 0) return this.unusual.get(path) ?? "file";
    if (this.#positions) return this.#childrenByFolder().has(path) ? "folder" : undefined;
    return this.paths[this.#firstAtOrAfter(`${path}/`)]?.startsWith(`${path}/`) ? "folder" : undefined;
  }

  /** The half-open range of `paths` that lies below a folder. */
  rangeUnder(folder: string): [start: number, end: number] {
    if (folder === ROOT) return [0, this.paths.length];
    this.spend(2);
    // "0" is the character after "/".
    return [this.#firstAtOrAfter(`${folder}/`), this.#firstAtOrAfter(`${folder}0`)];
  }

  filesUnder(folder: string): readonly string[] {
    const [start, end] = this.rangeUnder(folder);
    this.spend((end - start) / PATHS_A_STEP);
    return folder === ROOT ? this.paths : this.paths.slice(start, end);
  }

  /** The paths of a folder's own files and folders. */
  children(folder: string): readonly string[] {
    const children = this.#childrenByFolder().get(folder) ?? [];
    this.spend(1 + children.length / PATHS_A_STEP);
    return children;
  }

  /** Every file with exactly this name. */
  named(name: string): readonly string[] {
    this.#byName ??= new NameIndex(this.paths);
    return this.#byName.get(name);
  }

  linkTarget(path: string): string | undefined {
    this.spend(1 + path.length / BYTES_A_STEP);
    return this.unusual.get(path) === "symlink" ? this.contents.linkTarget(path) : undefined;
  }

  /** Where a path leads once links are followed. Undefined when that is missing, a loop or outside the tree. */
  realPath(path: string): string | undefined {
    if (this.symlinks.length === 0 || (isTidy(path) && !this.#crossesLink(path))) return this.kind(path) && path;
    const ahead = path.split("/").reverse();
    let reached = ROOT;
    let hops = 0;
    for (let segment = ahead.pop(); segment !== undefined; segment = ahead.pop()) {
      if (segment === "" || segment === ".") continue;
      if (segment === "..") {
        if (reached === ROOT) return undefined;
        reached = parentOf(reached);
        continue;
      }
      const next = childOf(reached, segment);
      const target = this.linkTarget(next);
      if (target === undefined) reached = next;
      else if (target.startsWith("/") || ++hops > MAX_LINK_HOPS) return undefined;
      else ahead.push(...target.split("/").reverse());
    }
    return this.kind(reached) && reached;
  }

  /** Follows links. Undefined unless the path leads to a plain file. */
  read(path: string, maxBytes = Number.POSITIVE_INFINITY): Buffer | undefined {
    const real = this.realPath(path);
    return real !== undefined && this.kind(real) === "file" ? this.contents.read(real, maxBytes) : undefined;
  }

  /**
   * The quick way to look through many of `paths`: links are not followed, and the bytes last only until the next scan.
   * A file larger than `MAX_TEXT_BYTES` is cut one byte past that.
   */
  scan(path: string): Buffer | undefined {
    if (this.unusual.has(path) || this.indexOf(path) < 0) return undefined;
    return this.contents.scan(path, MAX_TEXT_BYTES + 1);
  }

  /** Without its byte-order mark. Undefined also when the file is larger than `MAX_TEXT_BYTES`. */
  text(path: string): string | undefined {
    const bytes = this.read(path, MAX_TEXT_BYTES + 1);
    if (bytes === undefined || bytes.length > MAX_TEXT_BYTES) return undefined;
    this.spend(bytes.length / BYTES_A_STEP);
    return decodeText(bytes);
  }

  /** Told of all work, for a view that keeps a budget. */
  spend(_steps: number): void {}

  #crossesLink(path: string): boolean {
    for (let at = path; at !== ROOT; at = parentOf(at)) if (this.unusual.has(at)) return true;
    return false;
  }

  #childrenByFolder(): Map<string, string[]> {
    this.#children ??= indexChildren(this.paths);
    return this.#children;
  }

  /** Pays for a look-up, and tells whether there is an index. Most trees are asked too little for one to pay. */
  #index(): boolean {
    this.spend(1);
    if (++this.#searches === SEARCHES_A_PATH * this.paths.length)
      this.#positions = new Map(this.paths.map((path, index) => [path, index]));
    return this.#positions !== undefined;
  }

  #firstAtOrAfter(path: string): number {
    let low = 0;
    let high = this.paths.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.paths[middle] as string) < path) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** The kinds of published archive. Their top folder (`package/`, `name-1.0.0/`) is not part of the paths. */
export type Packaging = "npm" | "wheel" | "crate" | "mcpb";

function indexChildren(paths: readonly string[]): Map<string, string[]> {
  const children = new Map<string, string[]>([[ROOT, []]]);
  const add = (path: string): void => {
    const folder = parentOf(path);
    const siblings = children.get(folder);
    if (siblings) siblings.push(path);
    else {
      children.set(folder, [path]);
      add(folder);
    }
  };
  for (const path of paths) add(path);
  return children;
}
