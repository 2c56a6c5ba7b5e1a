import type { FileTree } from "../../artifact/file-tree.js";
import { ancestorsOf, isTidy, parentOf, ROOT } from "../../artifact/paths.js";
import { remember } from "./remember.js";

const MAY_FOLD = /[A-Z\u0080-\uffff]/;
const NOT_ASCII = /[\u0080-\uffff]/;
/** HFS+ skips these when it compares names. */
const IGNORABLE = /[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]/g;

/** Paths that are one file on a disk that ignores letter case and Unicode form, as those of macOS and Windows do. */
export class Twins {
  readonly #tree: FileTree;
  /** Files and folders by their folded path. Most paths are their own folded form, and are left out. */
  readonly #unfolded = new Map<string, string[]>();

  readonly #links: ReadonlySet<string>;

  constructor(tree: FileTree) {
    this.#links = new Set(tree.symlinks.map(fold));
    this.#tree = tree;
    const seen = new Set<string>();
    for (const file of tree.paths) {
      for (let path = file; path !== ROOT && MAY_FOLD.test(path) && !seen.has(path); path = parentOf(path)) {
        if (path !== file) seen.add(path);
        const folded = fold(path);
        if (folded !== path) remember(this.#unfolded, folded, () => []).push(path);
      }
    }
  }

  /** Whether any spelling of a path may lead through a link. */
  mayCrossLink(path: string): boolean {
    if (this.#links.size === 0) return false;
    return !isTidy(path) || [path, ...ancestorsOf(path)].some((above) => this.#links.has(above.toLowerCase()));
  }

  /** The other spellings that the tree has of a path, which need not exist itself. */
  of(path: string): string[] {
    const folded = fold(path);
    const twins = this.#unfolded.get(folded)?.filter((twin) => twin !== path) ?? [];
    if (folded !== path && this.#tree.kind(folded)) twins.push(folded);
    return twins;
  }

  /** Every set of two or more files that share a folded path. */
  *groups(): Generator<string[]> {
    for (const [folded, spellings] of this.#unfolded) {
      const group = this.#tree.indexOf(folded) < 0 ? spellings : [folded, ...spellings];
      if (group.length > 1) yield group.filter((path) => this.#tree.indexOf(path) >= 0);
    }
  }
}

function fold(path: string): string {
  if (!NOT_ASCII.test(path)) return path.toLowerCase();
  // Going through upper case joins ß with ss, and ς with σ.
  return path.replace(IGNORABLE, "").normalize("NFD").toLowerCase().toUpperCase().toLowerCase().normalize("NFC");
}
