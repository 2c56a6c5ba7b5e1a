import type { FileTree } from "../../artifact/file-tree.js";
import type { Evidence, Step } from "../../domain/manifest.js";
import type { Why } from "../routes/route.js";
import { remember } from "../tree/remember.js";

export type Marked = "installed" | "unknown";

/** Whom a mark speaks for. */
export interface Author {
  readonly route: string;
  readonly target?: string | undefined;
}

/** Longer chains lose their middle. */
const MAX_STEPS = 16;
const KEPT_FIRST = 4;
const GAP: Step = { rule: "…" };

/** The first evidence of each route for each file, by the file's position in the tree. Equal lists are one object. */
export class Marks {
  readonly installed: (Evidence[] | undefined)[];
  readonly unknown: (Evidence[] | undefined)[];
  readonly #tree: FileTree;
  /** Positions in the order of their first marks: each status may list a file once. */
  readonly #order: number[] = [];
  readonly #markedFolders = new Set<string>();
  readonly #chains = new WeakMap<Why, Step[]>();
  readonly #evidence = new Map<Author, WeakMap<Why, Evidence[]>>();
  readonly #joined = new WeakMap<Evidence[], Map<Evidence[], Evidence[]>>();

  constructor(tree: FileTree) {
    this.#tree = tree;
    this.installed = new Array(tree.paths.length).fill(undefined);
    this.unknown = new Array(tree.paths.length).fill(undefined);
  }

  isMarked(index: number): boolean {
    return this.installed[index] !== undefined || this.unknown[index] !== undefined;
  }

  markFile(index: number, status: Marked, author: Author, why: Why): void {
    const lists = this[status];
    const before = lists[index];
    if (before === undefined) {
      if (this.installed[index] === undefined) this.#order.push(index);
      lists[index] = this.#evidenceOf(author, why);
    } else if (!before.some(({ route }) => route === author.route)) {
      lists[index] = this.#join(before, this.#evidenceOf(author, why));
    }
  }

  /** False when this route has marked the folder so already. */
  markFolder(folder: string, status: Marked, author: Author, why: Why): boolean {
    const key = `${status} ${author.route} ${folder}`;
    if (this.#markedFolders.has(key)) return false;
    this.#markedFolders.add(key);
    const [start, end] = this.#tree.rangeUnder(folder);
    for (let index = start; index < end; index++) this.markFile(index, status, author, why);
    return true;
  }

  /** Visits every marked file, and those that get marked meanwhile. */
  visitMarked(visit: (index: number, status: Marked, evidence: Evidence) => void): void {
    for (const index of this.#order) {
      const status = this.installed[index] ? "installed" : "unknown";
      visit(index, status, this[status][index]?.[0] as Evidence);
    }
  }

  #evidenceOf(author: Author, why: Why): Evidence[] {
    const known = remember(this.#evidence, author, () => new WeakMap());
    return remember(known, why, () => {
      const { route, target } = author;
      const via = why.from && this.#chainTo(why.from);
      return [{ route, ...(target !== undefined && { target }), ...stepOf(why), ...(via && { via }) }];
    });
  }

  #join(first: Evidence[], second: Evidence[]): Evidence[] {
    const known = remember(this.#joined, first, () => new Map());
    return remember(known, second, () => [...first, ...second]);
  }

  #chainTo(last: Why): Step[] {
    const missing: Why[] = [];
    let why: Why | undefined = last;
    for (; why && !this.#chains.has(why); why = why.from) missing.push(why);
    let chain = (why && this.#chains.get(why)) ?? [];
    for (const next of missing.reverse()) {
      chain = [...chain, stepOf(next)];
      if (chain.length > MAX_STEPS) chain.splice(KEPT_FIRST, 2, GAP);
      this.#chains.set(next, chain);
    }
    return chain;
  }
}

export function stepOf({ rule, file, line }: Step): Step {
  return { rule, ...(file !== undefined && { file }), ...(line !== undefined && { line }) };
}

/** Turns evidence back into a chain, so that further steps can be added to it. */
export function whyOf(evidence: Evidence, first?: Why, rename = (file: string): string => file): Why {
  let why = first;
  for (const { rule, file, line } of [...(evidence.via ?? []), evidence]) {
    why = { rule, file: file && rename(file), line, from: why };
  }
  return why as Why;
}
