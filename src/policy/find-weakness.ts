import { messageOf } from "../domain/errors.js";
import { ROLES } from "../domain/reason.js";
import { whyExpressionIsCostly, whyGlobIsCostly } from "./costly-patterns.js";
import { type Matcher, matchGlobs, matchWholeValues } from "./matchers.js";
import type { Policy } from "./schema.js";

// Names and values with no meaning: only a pattern that accepts anything accepts these.
const ORDINARY_FILES = ["qzv.js", "qzv/kwx.js", "qzv/kwx/jdf.py"];
const REAL_VALUES = ["r7Kq2ZpW9xLm4Vt8Bn3Yc6Hd", "9f86d081884c7d659a2feaa0c55ad015", "qzvkwxjdf"];

/** Names a pattern that does not compile, that could hang a run, or that is so wide that it would switch a check off. */
export function findWeakness(policy: Policy): string | undefined {
  const lists: [string, readonly string[], (patterns: string[]) => Matcher, readonly string[]][] = [
    ...ROLES.map((role): (typeof lists)[number] => [`roles.${role}`, policy.roles[role], matchGlobs, ORDINARY_FILES]),
    ["installers", policy.installers, matchGlobs, []],
    ["placeholders", policy.placeholders, matchWholeValues, REAL_VALUES],
  ];
  for (const [field, patterns, compile, mustNotMatch] of lists) {
    for (const pattern of patterns) {
      const where = `${field}: ${JSON.stringify(pattern)}`;
      if (compile === matchGlobs && /^(!|\.?\/)|\\|\/$/.test(pattern)) {
        return `${where} would match nothing; write globs like docs/** or **/*.md`;
      }
      try {
        const costly = compile === matchGlobs ? whyGlobIsCostly(pattern) : whyExpressionIsCostly(pattern);
        if (costly !== undefined) return `${where} ${costly}`;
        const matched = mustNotMatch.find(compile([pattern]));
        if (matched !== undefined)
          return `${where} matches anything, even ${matched}; a policy cannot switch a check off`;
      } catch (error) {
        return `${where}: ${messageOf(error)}`;
      }
    }
  }
  const badName = Object.values(policy.folders)
    .flat()
    .find((name) => !/^[^\\/*?[\]{}!]+$/.test(name));
  return badName && `folders: ${JSON.stringify(badName)} must be a plain folder name`;
}
