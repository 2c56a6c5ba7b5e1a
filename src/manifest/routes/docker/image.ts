import { posix } from "node:path";
import { childOf, isWithin, nameOf, ROOT, relativeTo } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import { isVague, knownStart } from "../../effects/text.js";
import { compileGlob } from "../../tree/glob/compile-glob.js";
import { remember } from "../../tree/remember.js";
import type { Tree } from "../../tree/tree.js";

/** A file of the tree as it lies in a stage, or in the build context. */
export interface Placed {
  readonly file: string;
  /** Relative to the root of the stage or context. */
  readonly at: string;
  readonly why: Why;
}

export interface Selected {
  readonly placed: Placed;
  /** The file or folder that the source names, which holds it. */
  readonly top: string;
}

/** Looking at a placed file costs this much of a look-up in the tree. */
const SHARE_OF_A_STEP = 0.5;
const WILDCARD = /[*?[]/;

/** `path` as seen from `folder` in a stage. */
export function inStage(folder: string, path: string): string {
  return posix.resolve("/", folder, path).slice(1) || ROOT;
}

/** Undefined when the word, or the working folder that it needs, is not known. */
export function placeIn(workdir: string | undefined, word: string): string | undefined {
  const text = knownStart(word);
  const folder = text.startsWith("/") ? ROOT : workdir;
  return !isVague(word) && folder !== undefined && !text.startsWith("~") ? inStage(folder, text) : undefined;
}

export function hasWildcard(source: string): boolean {
  return WILDCARD.test(source);
}

/** Looks files up in stages, and gives up on a build that would take unbounded time to model. */
export class Selector {
  readonly #tree: Tree;

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  spend(steps: number): void {
    this.#tree.spend(steps * SHARE_OF_A_STEP);
  }

  /** The files that a source names or holds, and the links that it goes through. */
  select(files: readonly Placed[], source: string): Selected[] {
    const topOf = hasWildcard(source) ? wildcardMatcher(source) : undefined;
    this.spend(files.length * (topOf ? 4 : 1));
    const selected: Selected[] = [];
    for (const placed of files) {
      const top = isWithin(source, placed.at) ? source : topOf?.(placed.at);
      if (top !== undefined) selected.push({ placed, top });
      else if (this.isLink(placed) && mayPassThrough(source, placed.at)) selected.push({ placed, top: placed.at });
    }
    return selected;
  }

  startingWith(files: readonly Placed[], prefix: string): Placed[] {
    this.spend(files.length);
    return files.filter(({ at }) => at.startsWith(prefix));
  }

  /** The files that a source could name if any folder of the tree were the context. */
  anywhere(source: string, why: Why): Placed[] {
    const fixed = source === ROOT ? "" : (source.split(WILDCARD)[0] ?? "");
    this.spend(this.#tree.paths.length);
    return this.#tree.paths.flatMap((file) => (`/${file}`.includes(`/${fixed}`) ? { file, at: file, why } : []));
  }

  isLink({ file }: Placed): boolean {
    return this.#tree.linkTarget(file) !== undefined;
  }
}

/** Where a copy puts a file. A folder gives its contents. Whether a bare destination is a folder cannot be known. */
export function destinationsOf({ placed, top }: Selected, destination: string, isFolder: boolean): string[] {
  if (placed.at !== top) return [childOf(destination, relativeTo(top, placed.at))];
  const inside = childOf(destination, nameOf(top));
  if (isFolder || destination === ROOT) return [inside];
  return nameOf(destination) === nameOf(top) ? [destination] : [destination, inside];
}

function mayPassThrough(source: string, link: string): boolean {
  const head = source.split("/", link.split("/").length).join("/");
  return head === link || (hasWildcard(head) && wildcardMatcher(head)(link) !== undefined);
}

/** Gives the outermost folder or file on a path that matches. Any character class is read as "any character". */
function wildcardMatcher(source: string): (path: string) => string | undefined {
  const glob = compileGlob(source.replace(/\[[^\]/]*\]/g, "?"), { nobrace: true, noext: true });
  const known = new Map<string, boolean>();
  return (path) => {
    for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1)) {
      const folder = path.slice(0, slash);
      if (remember(known, folder, () => glob.matches(folder))) return folder;
    }
    return glob.matches(path) ? path : undefined;
  };
}
