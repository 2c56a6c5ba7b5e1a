import { ROOT } from "../../../artifact/paths.js";
import { decodeText } from "../../../artifact/text.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { findMentions } from "../../effects/unread-code.js";
import { languageByName } from "../../tree/language.js";
import { repositoryOf } from "../../tree/repository.js";
import { perTree } from "../../tree/tree.js";
import type { Answer } from "../../walk/evidence.js";
import type { Walk } from "../../walk/walk.js";
import { MAY_HOLD_ADDRESS } from "./addresses.js";
import { followFetches, HAS_FOLDER } from "./fetches.js";
import { followOtherAddresses, MAY_HOLD_OTHER_ADDRESS } from "./other-addresses.js";
import { followOwnSite, siteHostsOf } from "./own-site.js";
import { isInert, mayBeSkipped, USES_NETWORK } from "./search-filter.js";

const HOLDS_ADDRESS = 1;
const SPEAKS_OF_NETWORK = 2;
const SCANNED = 4;

/** What each file was found to hold. Most are only scanned, which is too quick to be worth a task. */
const signsOf = perTree<Uint8Array, []>((tree) => new Uint8Array(tree.paths.length));

/** Follows raw URLs from every file that is not outside, and then from the files that they fetch. */
export function followRawUrls(walk: Walk): void {
  if (!walk.marks.isFull) walk.guard(() => searchMarked(walk));
}

function searchMarked(walk: Walk): void {
  const { tree, marks, analysis } = walk;
  const signs = signsOf(tree);
  const skipped: number[] = [];
  let usesNetwork = repositoryOf(tree).isDeclared;

  const search = (index: number): void => {
    const path = tree.paths[index] as string;
    signs[index] ||= signsIn(decodeText(tree.scan(path) ?? new Uint8Array()), siteHostsOf(tree));
    usesNetwork ||= ((signs[index] as number) & SPEAKS_OF_NETWORK) > 0;
    if (((signs[index] as number) & HOLDS_ADDRESS) === 0) return;
    const answer = marks.answerAt(index) as number;
    const { route, target } = analysis.evidence.answers[answer] as Answer;
    walk.run(
      { route, target },
      target ?? ROOT,
      `addresses in ${path}`,
      (ledger, why) => followAddresses(path, why, ledger),
      answer,
    );
  };

  for (const index of marks.order) {
    const path = tree.paths[index] as string;
    if (marks.isFull) return;
    if (isInert(path)) continue;
    const { target = ROOT } = analysis.evidence.answers[marks.answerAt(index) as number] as Answer;
    if (!usesNetwork && mayBeSkipped(path, target)) skipped.push(index);
    else search(index);
    if (usesNetwork) for (const late of skipped.splice(0)) search(late);
  }
  doubtPathsInCode(walk);
}

function signsIn(text: string, sites: readonly string[]): number {
  const holdsAddress =
    MAY_HOLD_ADDRESS.test(text) ||
    MAY_HOLD_OTHER_ADDRESS.test(text) ||
    [".github.io/", ...sites].some((host) => text.includes(host));
  return SCANNED | (holdsAddress ? HOLDS_ADDRESS : 0) | (USES_NETWORK.test(text) ? SPEAKS_OF_NETWORK : 0);
}

function followAddresses(path: string, from: Why, ledger: Ledger): void {
  const { tree } = ledger;
  const text = decodeText(tree.scan(path) ?? new Uint8Array());
  tree.spend(text.length >> 4);
  followOtherAddresses(path, text, from, repositoryOf(tree), ledger);
  followOwnSite(path, text, from, repositoryOf(tree), ledger);
  const base = followFetches(path, text, from, repositoryOf(tree), ledger);
  if (base) ledger.fact("holds the repository's address", base);
}

/** One file defines the repository's address, so any installed code may add a path to it. */
function doubtPathsInCode(walk: Walk): void {
  const { tree, marks, analysis } = walk;
  const [{ caller } = {}] = walk.facts.get("holds the repository's address") ?? [];
  if (caller === undefined) return;
  const author = { route: "tree" };
  const from = analysis.evidence.answerOf("unknown", author, caller, "named");
  for (const path of marks.order.flatMap((index) => (marks.isInstalled(index) && tree.paths[index]) || [])) {
    const work = (ledger: Ledger, why: Why): void =>
      findMentions({ path, text: tree.textIfAny(path), why, cwd: ROOT }, ledger.atRuntime(), HAS_FOLDER);
    if (languageByName(path)) walk.run(author, ROOT, `paths in ${path}`, work, from);
  }
}
