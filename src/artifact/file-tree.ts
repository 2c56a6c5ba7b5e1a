import { TwokeyError } from "../domain/errors.js";
import { NameIndex } from "./name-index.js";
import { childOf, parentOf, ROOT } from "./paths.js";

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
/** A step is a look-up, or reading so many bytes. */
const BYTES_A_STEP = 64;
const BASE_STEPS = 20_000_000;
const STEPS_A_FILE = 2000;

/** A read-only view of an artifact. Nothing outside it can be reached, and empty folders do not exist. */
export class FileTree {
  /** Everything but folders, in code-unit order on every platform. */
  readonly paths: readonly string[];
  readonly symlinks: readonly string[];
  readonly specials: readonly string[];
  /** Set when the tree is a published package, and not its source. */
  readonly packaging: Packaging | undefined;
  readonly #unusual: ReadonlyMap<string, "symlink" | "special">;
  readonly #contents: Contents;
  #children: Map<string, string[]> | undefined;
  #byName: NameIndex | undefined;
  #lastFound = 0;
  #stepsLeft = Number.POSITIVE_INFINITY;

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
    this.#unusual = unusual;
    this.#contents = contents;
  }

  /**
   * Refuses work that asks out of all proportion to the tree, as packages or links that all lead to each other do.
   * It counts steps and not time, so that one artifact always gets one answer.
   */
  bounded<T>(work: () => T): T {
    const outer = this.#stepsLeft;
    this.#stepsLeft = BASE_STEPS + STEPS_A_FILE * this.paths.length;
    try {
      const result = work();
      // The work may have caught the refusal.
      this.#spend(0);
      return result;
    } finally {
      this.#stepsLeft = outer;
    }
  }

  /** The position in `paths`, or -1. */
  indexOf(path: string): number {
    // One path is often asked about several times in a row.
    if (this.paths[this.#lastFound] === path) this.#spend(1);
    else this.#lastFound = this.#firstAtOrAfter(path);
    return this.paths[this.#lastFound] === path ? this.#lastFound : -1;
  }

  /** What is at exactly this path. Links are not followed. */
  kind(path: string): EntryKind | undefined {
    if (path === ROOT) return "folder";
    if (this.indexOf(path) >= 0) return this.#unusual.get(path) ?? "file";
    const [start, end] = this.rangeUnder(path);
    return start < end ? "folder" : undefined;
  }

  /** The half-open range of `paths` that lies below a folder. */
  rangeUnder(folder: string): [start: number, end: number] {
    if (folder === ROOT) return [0, this.paths.length];
    // "0" is the character after "/".
    return [this.#firstAtOrAfter(`${folder}/`), this.#firstAtOrAfter(`${folder}0`)];
  }

  filesUnder(folder: string): readonly string[] {
    return folder === ROOT ? this.paths : this.paths.slice(...this.rangeUnder(folder));
  }

  /** The paths of a folder's own files and folders. */
  children(folder: string): readonly string[] {
    this.#children ??= indexChildren(this.paths);
    return this.#children.get(folder) ?? [];
  }

  /** Every file with exactly this name. */
  named(name: string): readonly string[] {
    this.#byName ??= new NameIndex(this.paths);
    return this.#byName.get(name);
  }

  linkTarget(path: string): string | undefined {
    this.#spend(1 + path.length / BYTES_A_STEP);
    return this.#unusual.get(path) === "symlink" ? this.#contents.linkTarget(path) : undefined;
  }

  /** Where a path leads once links are followed. Undefined when that is missing, a loop or outside the tree. */
  realPath(path: string): string | undefined {
    if (this.symlinks.length === 0) return this.kind(path) && path;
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
    return real !== undefined && this.kind(real) === "file" ? this.#contents.read(real, maxBytes) : undefined;
  }

  /**
   * The quick way to look through many of `paths`: links are not followed, and the bytes last only until the next scan.
   * A file larger than `MAX_TEXT_BYTES` is cut one byte past that.
   */
  scan(path: string): Buffer | undefined {
    if (this.#unusual.has(path) || this.indexOf(path) < 0) return undefined;
    return this.#contents.scan(path, MAX_TEXT_BYTES + 1);
  }

  /** Without its byte-order mark. Undefined also when the file is larger than `MAX_TEXT_BYTES`. */
  text(path: string): string | undefined {
    const bytes = this.read(path, MAX_TEXT_BYTES + 1);
    if (bytes === undefined || bytes.length > MAX_TEXT_BYTES) return undefined;
    this.#spend(bytes.length / BYTES_A_STEP);
    if (bytes[0] === 0xff && bytes[1] === 0xfe) return bytes.toString("utf16le", 2);
    return bytes.toString("utf8", bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0);
  }

  #spend(steps: number): void {
    this.#stepsLeft -= steps;
    if (this.#stepsLeft >= 0) return;
    throw new TwokeyError("limit_exceeded", "the artifact's packages, scripts or links take too many steps to follow");
  }

  #firstAtOrAfter(path: string): number {
    this.#spend(1);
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
