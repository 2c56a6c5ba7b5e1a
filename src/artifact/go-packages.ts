import type { FileTree } from "./file-tree.js";
import { childOf, nameOf, parentOf } from "./paths.js";

const MODULE_LINE = /^[ \t]*module(?:[ \t]+|[ \t]*\([ \t\r\n]*)["`]?([^\s"`()]+)/m;

/** The Go packages of a tree, by import path. */
export class GoPackages {
  readonly #tree: FileTree;
  readonly #foldersByModule = new Map<string, string[]>();

  constructor(tree: FileTree) {
    this.#tree = tree;
    for (const file of tree.named("go.mod")) {
      const module = MODULE_LINE.exec(tree.text(file) ?? "")?.[1];
      if (module === undefined) continue;
      const folders = this.#foldersByModule.get(module) ?? [];
      this.#foldersByModule.set(module, folders);
      folders.push(parentOf(file));
    }
  }

  /** The package's files but its tests, in every module of the tree that could provide it. */
  filesOf(importPath: string): string[] {
    const folders: string[] = [];
    for (let module = importPath; module !== "."; module = parentOf(module)) {
      const rest = importPath.slice(module.length + 1);
      for (const root of this.#foldersByModule.get(module) ?? []) folders.push(rest ? childOf(root, rest) : root);
    }
    return folders
      .flatMap((folder) => this.#tree.children(folder))
      .filter((path) => /(?<!_test)\.go$/.test(nameOf(path)) && this.#tree.kind(path) !== "folder");
  }
}
