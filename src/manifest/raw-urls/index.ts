import type { FileTree } from "../../artifact/file-tree.js";
import { ROOT } from "../../artifact/paths.js";
import { languageByName } from "../language.js";
import type { Books } from "../ledger.js";
import { whyOf } from "../marks.js";
import { findMentions } from "../references/mentions.js";
import { Repository } from "../repository.js";
import type { Why } from "../route.js";
import { MAY_HOLD_ADDRESS } from "./addresses.js";
import { followFetches, HAS_FOLDER } from "./fetches.js";
import { searchFilter } from "./search-filter.js";

const UTF16_MARK = 0xff;

/** Follows raw URLs from every file that is not outside, and then from the files that they fetch. */
export function followRawUrls(books: Books): void {
  const { tree, marks } = books;
  if (tree.paths.every((_, index) => marks.isMarked(index))) return;
  const repository = new Repository(tree, books.folders);
  const isWorthOpening = searchFilter(tree, repository);
  let base: Why | undefined;

  marks.visitMarked((index, status, evidence) => {
    const path = tree.paths[index] as string;
    const { route, target } = evidence;
    if (!isWorthOpening(path, target ?? ROOT) || !mayHoldAddress(tree, path)) return;
    books.record({ route, target }, target ?? ROOT, (ledger) => {
      const text = tree.text(path) ?? tree.scan(path)?.toString("latin1") ?? "";
      const from = evidence.file === path && !evidence.via ? undefined : whyOf(evidence);
      const found = followFetches(path, text, from, repository, status === "installed" ? ledger : ledger.doubtful());
      base ??= found;
    });
  });
  if (base) doubtPathsInCode(books, base);
}

function mayHoldAddress(tree: FileTree, path: string): boolean {
  const bytes = tree.scan(path);
  if (bytes === undefined) return false;
  return MAY_HOLD_ADDRESS.test(bytes.toString(bytes[0] === UTF16_MARK ? "utf16le" : "latin1"));
}

/** One file defines the repository's address, so any installed code may add a path to it. */
function doubtPathsInCode(books: Books, why: Why): void {
  const { tree, marks } = books;
  const code = tree.paths.filter((path, index) => marks.installed[index] && languageByName(path));
  books.record({ route: "tree" }, ROOT, (ledger) => {
    for (const path of code) {
      findMentions({ path, text: tree.text(path) ?? "", why, cwd: ROOT }, ledger.atRuntime(), HAS_FOLDER);
    }
  });
}
