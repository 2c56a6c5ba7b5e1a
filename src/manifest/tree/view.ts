import { FileTree } from "../../artifact/file-tree.js";
import type { Evidence } from "../../domain/manifest.js";
import type { Books } from "../effects/ledger.js";
import type { Ledger, Why } from "../routes/route.js";
import { whyOf } from "../walk/marks.js";
import { remember } from "./remember.js";

export interface Origin {
  readonly tree: FileTree;
  readonly path: string;
}

/** A tree made of other trees' files, such as a stage of an image. */
export function viewOf(origins: ReadonlyMap<string, Origin>): FileTree {
  const unusual = new Map<string, "symlink" | "special">();
  for (const [at, { tree, path }] of origins) {
    const kind = tree.symlinks.length + tree.specials.length > 0 && tree.kind(path);
    if (kind === "symlink" || kind === "special") unusual.set(at, kind);
  }
  const read = (at: string, maxBytes: number): Buffer => {
    const origin = origins.get(at);
    return origin?.tree.read(origin.path, maxBytes) ?? Buffer.alloc(0);
  };
  const linkTarget = (at: string): string => {
    const origin = origins.get(at);
    return origin?.tree.linkTarget(origin.path) ?? "";
  };
  return new FileTree([...origins.keys()], unusual, { read, scan: read, linkTarget });
}

/** Repeats the marks made on a view in the real ledger, with `first` at the head of each chain. */
export function carryMarks(view: Books, ledger: Ledger, first: Why, rename: (at: string) => string): void {
  const whys = new Map<Evidence, Why>();
  view.marks.visitMarked((index, status, evidence) => {
    const why = remember(whys, evidence, () => whyOf(evidence, first, rename));
    ledger[status](rename(view.tree.paths[index] as string), why);
  });
}
