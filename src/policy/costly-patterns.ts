import { createContext, Script } from "node:vm";
import { braceExpand } from "minimatch";
import { MAX_PLACEHOLDER_LENGTH, matchWholeValues } from "./matchers.js";

// A policy is the operator's own, but the paths and values that it is matched with are a stranger's.

const MAX_EXPANSIONS = 256;
const MAX_WILDCARDS = 3;

export function whyGlobIsCostly(glob: string): string | undefined {
  const expansions = braceExpand(glob, { braceExpandMax: MAX_EXPANSIONS + 1 });
  if (expansions.length > MAX_EXPANSIONS) return `expands to more than ${MAX_EXPANSIONS} globs`;
  if (expansions.some((expansion) => /[*+?@!]\(/.test(expansion))) return "has a group; write choices as {a,b}";
  const isWild = (names: string[]): boolean =>
    names.filter((name) => name === "**").length > MAX_WILDCARDS ||
    names.some((name) => name.split(/\*+/).length - 1 > MAX_WILDCARDS);
  return expansions.some((expansion) => isWild(expansion.split("/")))
    ? `has more than ${MAX_WILDCARDS} stars in a name, or ** more than ${MAX_WILDCARDS} times`
    : undefined;
}

/** The trial takes under a millisecond or, where a repetition is ambiguous, for ever. */
const PATIENCE_MS = 3000;
const TRIAL = new Script("trial()");
let sandbox: { trial?: () => void } | undefined;

/** Tries the expression on long runs of one character that fail at their end. Only a script's timeout can stop a match. */
export function whyExpressionIsCostly(pattern: string): string | undefined {
  const matches = matchWholeValues([pattern]);
  const start = /^[\w<-]*/.exec(pattern)?.[0] ?? "";
  const values = [...new Set(`a0 ${pattern}`)].map((character) => start.padEnd(MAX_PLACEHOLDER_LENGTH - 1, character));
  sandbox ??= createContext({});
  sandbox.trial = () => values.map((value) => matches(`${value}\n`));
  try {
    TRIAL.runInContext(sandbox, { timeout: PATIENCE_MS });
    return undefined;
  } catch {
    return "backtracks without bound; do not repeat a group that itself repeats";
  }
}
