import { sideFolderAbove } from "./side-folders.js";
import { perTree, type Tree } from "./tree.js";

const MANIFESTS = ["package.json", "Cargo.toml", "pyproject.toml", "setup.cfg", "go.mod", "plugin.json", "server.json"];
/** The field's own value, or the `url` inside it. */
const DECLARATION =
  /^module\s{1,9}(\S{1,200})|\b(?:repository|homepage|source|source code)["']?\s{0,9}[:=]\s{0,9}(?:\{[^{}]{0,80}?"url"\s{0,9}:\s{0,9})?["']?([^\s"']{1,200})/gim;
const OWNER_AND_NAME = /(?:^|(?:github|gitlab|bitbucket|codeberg)(?:\.com|\.org)?[:/])([\w-]+)\/([\w.-]+)/;

/** How sure it is that a repository is the one that the tree comes from. */
export type Kinship = "own" | "maybe" | "other";

/** The repository that the tree's manifests say they come from. */
export class Repository {
  readonly #owners = new Set<string>();
  readonly #names = new Set<string>();
  readonly #slugs = new Set<string>();

  constructor(tree: Tree) {
    for (const file of MANIFESTS.flatMap((name) => tree.named(name))) {
      if (sideFolderAbove(tree.folders, file) || file.includes("node_modules/")) continue;
      for (const [, module, url] of tree.textIfAny(file).matchAll(DECLARATION)) {
        const [, owner, name] = OWNER_AND_NAME.exec(module ?? url ?? "") ?? [];
        if (owner === undefined || name === undefined) continue;
        this.#owners.add(plain(owner));
        this.#names.add(plain(name));
        this.#slugs.add(`${plain(owner)}/${plain(name)}`);
      }
    }
  }

  get isDeclared(): boolean {
    return this.#slugs.size > 0;
  }

  /** A fork or a move keeps the name, and a renaming keeps the owner. */
  kinshipOf(owner: string, name: string): Kinship {
    if (this.#names.has(plain(name))) return "own";
    return !this.isDeclared || this.#owners.has(plain(owner)) ? "maybe" : "other";
  }

  /** Whether a Git URL leads to it. */
  isAt(url: string): boolean {
    const [name = "", owner = ""] = url.split(/[/:]/).filter(Boolean).reverse();
    return /:\/\/|@/.test(url) && this.kinshipOf(owner, name) === "own";
  }

  isNamedIn(text: string): boolean {
    const lower = text.toLowerCase();
    return [...this.#slugs].some((slug) => lower.includes(slug));
  }
}

export const repositoryOf = perTree<Repository, []>((tree) => new Repository(tree));

function plain(name: string): string {
  return name.toLowerCase().replace(/\.git$/, "");
}
