import { childOf, ROOT } from "../../../artifact/paths.js";
import type { Ledger } from "../../effects/ledger.js";
import { lineCounter } from "../../tree/lines.js";
import { Repository } from "../../tree/repository.js";
import type { Reading } from "./readings.js";

const CLONE = /\b(?:git clone|ADD)\b.{0,200}?(?:\/\/|@)[\w.-]{1,100}[/:]([\w-]{1,100})\/([\w.-]{1,100})(?![\w./-])/gi;

/** An image can take the whole repository from its host, and nothing from the context. */
export function doubtOwnClone(file: string, ledger: Ledger): void {
  const text = ledger.tree.textIfAny(file);
  const clones = [...text.matchAll(CLONE)];
  const repository = clones.length > 0 ? new Repository(ledger.tree, ledger.folders) : undefined;
  const own = clones.find(([, owner = "", name = ""]) => repository?.kinshipOf(owner, name) === "own");
  if (own) ledger.unknown(ROOT, { rule: "clones the repository", file, line: lineCounter(text)(own.index) });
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
