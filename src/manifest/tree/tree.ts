import { FileTree } from "../../artifact/file-tree.js";
import { extensionOf } from "../../artifact/paths.js";
import type { FolderNames } from "../../domain/manifest.js";
import { type Measured, Meter, stepsFor, Unreadable } from "./budget.js";
import { remember } from "./remember.js";
import { Twins } from "./twins.js";

/**
 * An artifact as one analysis sees it. It holds all that the analysis has parsed and spent, so a second analysis
 * of the same artifact starts from nothing and gives the same answer.
 */
export class Tree extends FileTree {
  readonly folders: FolderNames;
  readonly meter: Meter;
  /** Where the files of a view come from. */
  readonly originals: ReadonlyMap<string, Original> | undefined;
  readonly #cache = new Map<object, Map<string, Measured>>();
  #twins: Twins | undefined;

  /** A view, such as a stage of an image, shares the meter of the tree that it is made from. */
  constructor(
    source: FileTree,
    folders: FolderNames,
    view?: { meter: Meter; originals: ReadonlyMap<string, Original> },
  ) {
    super([...source.paths], source.unusual, source.contents, source.packaging);
    this.folders = folders;
    this.meter = view?.meter ?? new Meter(stepsFor(source.paths.length));
    this.originals = view?.originals;
  }

  get twins(): Twins {
    this.#twins ??= new Twins(this);
    return this.#twins;
  }

  override spend(steps: number): void {
    this.meter.spend(steps);
  }

  /** Undefined only when there is no such file. One that is too large must not look empty, so it throws. */
  override text(path: string): string | undefined {
    const text = super.text(path);
    if (text === undefined && this.read(path, 0)) throw new Unreadable(`${path} is too large to read`);
    return text;
  }

  /** The text of a file that need not exist. */
  textIfAny(path: string): string {
    return this.text(path) ?? "";
  }

  cached<T>(kind: object, key: string, compute: () => T): T {
    const answer = remember(
      remember(this.#cache, kind, () => new Map()),
      key,
      () => this.meter.measure(compute),
    );
    this.meter.use(answer);
    if (answer.failure) throw answer.failure.error;
    return answer.value as T;
  }
}

/** Works an answer out once for each analysis and list of keys. It must depend on nothing else, and mark nothing. */
export function perTree<T, Keys extends string[] = [path: string]>(
  compute: (tree: Tree, ...keys: Keys) => T,
): (tree: Tree, ...keys: Keys) => T {
  return (tree, ...keys) => tree.cached(compute, keys.join("\0"), () => compute(tree, ...keys));
}

export interface Original {
  readonly tree: FileTree;
  readonly path: string;
}

/** Like `perTree`, for what depends on a file's text and extension alone. A view shares it with the file's own tree. */
export function perFile<T>(compute: (tree: Tree, path: string) => T): (tree: Tree, path: string) => T {
  return (tree, path) => {
    const original = tree.originals?.get(path);
    const [owner, at] =
      original?.tree instanceof Tree && extensionOf(original.path) === extensionOf(path) && !tree.unusual.has(path)
        ? [original.tree, original.path]
        : [tree, path];
    return owner.cached(compute, at, () => compute(owner, at));
  };
}
