import { ROOT } from "../../artifact/paths.js";
import type { Evidence } from "../../domain/manifest.js";
import type { Books } from "../ledger.js";
import { whyOf } from "../marks.js";
import { Repository } from "../repository.js";
import { MAY_HOLD_ADDRESS } from "./addresses.js";
import { followFetches } from "./fetches.js";

/** Files that fetch nothing. All others are searched, since settings and prompts hold addresses as code does. */
const INERT = /\.(?:png|jpe?g|gif|webp|ico|svg|woff2?|ttf|otf|eot|mp[34]|wav|pdf|zip|t?gz|map|snap|lock|sum|csv)$/;

/** Follows raw URLs from every file that is not outside, and then from the files that they fetch. */
export function followRawUrls(books: Books): void {
  const { tree, marks } = books;
  if (tree.paths.every((_, index) => marks.isMarked(index))) return;
  let repository: Repository | undefined;

  marks.visitMarked((index, status, evidence: Evidence) => {
    const path = tree.paths[index] as string;
    if (INERT.test(path) || !MAY_HOLD_ADDRESS.test(tree.scan(path)?.toString("latin1") ?? "")) return;
    books.record({ route: evidence.route, target: evidence.target }, evidence.target ?? ROOT, (ledger) => {
      const text = tree.text(path);
      if (text === undefined) throw new Error(`${path} is too large to read`);
      repository ??= new Repository(tree, books.folders);
      const from = evidence.file === path && !evidence.via ? undefined : whyOf(evidence);
      followFetches(path, text, from, repository, status === "installed" ? ledger : ledger.doubtful());
    });
  });
}
