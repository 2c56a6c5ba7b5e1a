import { posix } from "node:path";
import { parentOf, ROOT } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { TooCostly } from "../../tree/budget.js";
import { boundPattern, UnsafePattern } from "../../tree/glob/bounds.js";
import { remember } from "../../tree/remember.js";

interface Rule {
  readonly step: Step;
  readonly negated: boolean;
  matches(path: string): boolean;
}

/** Which rules match a folder or one above it. */
interface Inherited {
  readonly atOnce: readonly boolean[];
  /** BuildKit forgets a match when the rule could not have changed that folder's own answer. */
  readonly stepwise: readonly boolean[];
  readonly excludedBy: Step | undefined;
}

const MAX_RULES = 2000;
const TOKEN = /\*\*\/?|\\.|./gsu;

/**
 * Gives the rule that keeps a file out of the build context under both the classic builder and BuildKit.
 * Unlike Git's, these patterns are anchored, and a file can be brought back from an excluded folder.
 */
export function compileDockerignore(file: string, text: string): (path: string) => Step | undefined {
  const rules = text.split("\n").flatMap((line, index) => ruleOf(line, file, index + 1) ?? []);
  if (rules.length > MAX_RULES) throw new TooCostly(`${file} has more than ${MAX_RULES} rules`);
  const folders = new Map<string, Inherited>([[ROOT, { atOnce: [], stepwise: [], excludedBy: undefined }]]);

  const judge = (path: string): Inherited => {
    const parent = parentOf(path);
    const above = remember(folders, parent, () => judge(parent));
    const atOnce: boolean[] = [];
    const stepwise: boolean[] = [];
    let excludedBy: Step | undefined;
    let excludedStepwise = false;
    for (const [index, rule] of rules.entries()) {
      const matches = !above.stepwise[index] && rule.matches(path);
      atOnce[index] = above.atOnce[index] || matches;
      stepwise[index] = above.stepwise[index] || (matches && rule.negated === excludedStepwise);
      if (atOnce[index]) excludedBy = rule.negated ? undefined : rule.step;
      if (stepwise[index]) excludedStepwise = !rule.negated;
    }
    return { atOnce, stepwise, excludedBy: excludedStepwise ? excludedBy : undefined };
  };
  return (path) => (rules.length === 0 ? undefined : judge(path).excludedBy);
}

function ruleOf(raw: string, file: string, line: number): Rule | undefined {
  const written = raw.trim();
  if (written === "" || raw.startsWith("#")) return undefined;
  const negated = written.startsWith("!");
  const pattern = posix.normalize(written.slice(negated ? 1 : 0).trim()).replace(/^\/(?=.)|(?<=.)\/$/g, "");
  const guard = boundPattern(pattern.replace(/\*\*/g, "/**/"));
  const expression = expressionOf(pattern);
  return {
    step: { rule: `ignores ${written}`, file, line },
    negated,
    matches(path) {
      guard?.(path);
      return expression.test(path);
    },
  };
}

function expressionOf(pattern: string): RegExp {
  const source = sourceOf(pattern);
  try {
    return new RegExp(`^${source}$`, "u");
  } catch {
    throw new UnsafePattern(pattern, "has a malformed character class");
  }
}

function sourceOf(pattern: string): string {
  // Docker compares `**name` as a plain ending, so it also matches `surname`.
  const isEnding = /^\*\*[^*?[\]\\/][^*?[\]\\]*$/.test(pattern);
  const isPlain = !/[?[\]\\*]/.test(pattern.replace(/^\*\*|\*\*$/, ""));
  return pattern.replace(TOKEN, (token, offset: number) => {
    if (token.startsWith("**")) return isEnding || offset + token.length === pattern.length ? ".*" : "(?:.*/)?";
    if (token === "*") return "[^/]*";
    if (token === "?") return "[^/]";
    if (/^\\[a-z\d]/i.test(token)) throw new UnsafePattern(pattern, "has an escape that differs between platforms");
    const isLiteral = token.startsWith("\\") || /[.+()|{}$]/.test(token) || (token === "^" && isPlain);
    return isLiteral ? `\\u{${token.codePointAt(token.startsWith("\\") ? 1 : 0)?.toString(16)}}` : token;
  });
}
