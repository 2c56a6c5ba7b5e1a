import type { Why } from "../../effects/effect.js";
import { embeddedAt, markSourcesOfOutput } from "../../effects/generated/index.js";
import type { Ledger } from "../../effects/ledger.js";
import { constantTexts, stringsIn } from "./constant-text.js";
import { type Invocation, pathsGivenTo } from "./embedding.js";
import { pathsOf, type Reached } from "./reach.js";
import { is, splitAtCommas } from "./tokens.js";

/** Marks what a macro or an attribute in `file` embeds, and returns what it may compile as Rust. */
export function followInvocation(invocation: Invocation, file: string, why: Why, ledger: Ledger): Reached[] {
  const { name, operands, folder, crate, environment } = invocation;
  if (/^(cpp|(global_|naked_)?asm)$/.test(name)) {
    const code = stringsIn(operands, environment).map((text) => (name === "cpp" ? `#include "${text}"` : text));
    ledger.start({ kind: "code", language: "c", path: file, text: code.join("\n"), cwd: crate }, why);
    return [];
  }
  // rust-embed has an attribute of the same name.
  const standard = /^include(_str|_bytes)?$/.test(name) && !operands.some((token) => is(token, "="));
  const reached = standard
    ? constantTexts(splitAtCommas(operands)[0] ?? [], environment).flatMap((text) =>
        pathsOf(text, folder, crate, true, ledger),
      )
    : pathsGivenTo(invocation, ledger);
  const isCode = ({ path }: Reached): boolean => (standard ? name === "include" : path.endsWith(".rs"));
  for (const { path, certain } of reached.filter((each) => !isCode(each))) {
    (certain ? ledger : ledger.doubtful()).installed(path, why);
    const inDoubt = !certain || ledger === ledger.doubtful();
    if (!inDoubt) markSourcesOfOutput(embeddedAt(ledger.tree, path), { folder: crate }, why, ledger);
  }
  return reached.filter(isCode);
}
