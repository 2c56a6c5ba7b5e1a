import { FileTree } from "../../artifact/file-tree.js";
import { type Original, Tree } from "./tree.js";

/** A tree made of other trees' files, such as a stage of an image. */
export function viewOf(origins: ReadonlyMap<string, Original>, { folders, meter }: Tree): Tree {
  meter.spend(origins.size * 2);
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
  return new Tree(new FileTree([...origins.keys()], unusual, { read, scan: read, linkTarget }), folders, {
    meter,
    originals: origins,
  });
}
