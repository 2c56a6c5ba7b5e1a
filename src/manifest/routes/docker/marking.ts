import { childOf, ROOT } from "../../../artifact/paths.js";
import type { Ledger } from "../../effects/ledger.js";
import { lineCounter } from "../../tree/lines.js";
import { repositoryOf } from "../../tree/repository.js";
import type { Reading } from "./readings.js";

const CLONE = /\b(?:git clone|ADD)\b.{0,200}?(?:\/\/|@)[\w.-]{1,100}[/:]([\w-]{1,100})\/([\w.-]{1,100})(?![\w./-])/gi;
const CHECKOUT =
  /^[^#\n]{0,500}?\bgit (?:\S{1,200} ){0,4}?(?:checkout|reset|restore|switch|stash|worktree|archive|clone)\b/m;
const COPIES_HISTORY = /(?:^\s{0,9}(?:COPY|ADD)\b.{0,200}?[\s"]|\b(?:source|src)=)(?:\.?\/)?\.git\/?[\s",]/im;
const OTHER_HISTORY = /\bgit (?:\S{1,200} ){0,4}?(?:clone|fetch)\b/;

/** An image can take the whole repository from its host or from a copy of `.git`, whatever else it is sent. */
export function doubtOwnClone(file: string, ledger: Ledger): void {
  const text = ledger.tree.textIfAny(file);
  const clones = [...text.matchAll(CLONE)];
  const repository = clones.length > 0 ? repositoryOf(ledger.tree) : undefined;
  const own = clones.find(([, owner = "", name = ""]) => repository?.kinshipOf(owner, name) === "own");
  if (own) ledger.unknown(ROOT, { rule: "clones the repository", file, line: lineCounter(text)(own.index) });
  // `COPY . .` brings the history too, so a checkout is the tree's own unless another repository was fetched.
  const checkout = text.includes("git ") ? CHECKOUT.exec(text) : null;
  if (checkout && (COPIES_HISTORY.test(text) || !OTHER_HISTORY.test(text)))
    ledger.unknown(ROOT, { rule: "takes files from Git's history", file, line: lineCounter(text)(checkout.index) });
}

export function markReading(
  { build, context, fitsBest }: Pick<Reading, "build" | "context" | "fitsBest">,
  hasBuilder: boolean,
  ledger: Ledger,
  target?: string,
): void {
  build.mark(ledger, target);
  for (const { path, why } of build.missing) {
    if (ledger.tree.kind(childOf(context, path))) continue;
    // It may be spelt in another letter case, or be made from anything before the build.
    ledger.unknown(childOf(context, path), why);
    if (fitsBest && !hasBuilder)
      ledger.unknown(context, { ...why, rule: `${why.rule} takes ${path}, which the tree does not hold` });
  }
}
