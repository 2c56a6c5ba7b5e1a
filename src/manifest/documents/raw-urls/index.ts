import type { FileTree } from "../../../artifact/file-tree.js";
import { ROOT } from "../../../artifact/paths.js";
import type { Evidence } from "../../../domain/manifest.js";
import type { Books } from "../../effects/ledger.js";
import { findMentions } from "../../effects/unread-code.js";
import type { Why } from "../../routes/route.js";
import { languageByName } from "../../tree/language.js";
import { Repository } from "../../tree/repository.js";
import { type Marked, whyOf } from "../../walk/marks.js";
import { MAY_HOLD_ADDRESS } from "./addresses.js";
import { followFetches, HAS_FOLDER } from "./fetches.js";
import { followOtherAddresses, MAY_HOLD_OTHER_ADDRESS } from "./other-addresses.js";
import { isInert, mayBeSkipped, USES_NETWORK } from "./search-filter.js";

const UTF16_MARK = 0xff;

/** Follows raw URLs from every file that is not outside, and then from the files that they fetch. */
export function followRawUrls(books: Books): void {
  const { tree, marks } = books;
  if (tree.paths.every((_, index) => marks.isMarked(index))) return;
  const repository = new Repository(tree, books.folders);
  const skipped: (() => void)[] = [];
  let usesNetwork = repository.isDeclared;
  let base: Why | undefined;

  const search = (path: string, status: Marked, evidence: Evidence): void => {
    const { route, target } = evidence;
    const scanned = scannedText(tree, path);
    usesNetwork ||= USES_NETWORK.test(scanned);
    if (!MAY_HOLD_ADDRESS.test(scanned) && !MAY_HOLD_OTHER_ADDRESS.test(scanned)) return;
    books.record({ route, target }, target ?? ROOT, (ledger) => {
      const text = tree.text(path) ?? tree.scan(path)?.toString("latin1") ?? "";
      const from = evidence.file === path && !evidence.via ? undefined : whyOf(evidence);
      const by = status === "installed" ? ledger : ledger.doubtful();
      followOtherAddresses(path, text, from, repository, by);
      const found = followFetches(path, text, from, repository, by);
      base ??= found;
    });
  };
  marks.visitMarked((index, status, evidence) => {
    const path = tree.paths[index] as string;
    if (isInert(path)) return;
    if (!usesNetwork && mayBeSkipped(path, evidence.target ?? ROOT)) skipped.push(() => search(path, status, evidence));
    else search(path, status, evidence);
    if (usesNetwork) for (const late of skipped.splice(0)) late();
  });
  if (base) doubtPathsInCode(books, base);
}

function scannedText(tree: FileTree, path: string): string {
  const bytes = tree.scan(path);
  return bytes?.toString(bytes[0] === UTF16_MARK ? "utf16le" : "latin1") ?? "";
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
