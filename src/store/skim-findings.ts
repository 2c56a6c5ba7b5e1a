import type { CheckerAnswer, Finding } from "../domain/finding.js";
import { linesOf } from "./documents.js";

const PLAIN = String.raw`"([^"\\]*)"`;
const TEXT = String.raw`(?:"[^"\\]*(?:\\.[^"\\]*)*"|null)`;
/** The start of a stored finding in one plainly named file. Any other line is parsed whole. */
const OUTLINE = new RegExp(
  String.raw`^\{"id":${TEXT},"fingerprint":${PLAIN},` +
    String.raw`("source":${TEXT},"scan":\d+,"scanner":${TEXT},"ruleId":${TEXT},"severity":${TEXT}),` +
    `"rawSeverity":${TEXT},"message":${TEXT},(?:"snippet":${TEXT},)?` +
    String.raw`"path":${TEXT},(?:"line":\d+,)?"files":\[${PLAIN}\],"proof":\d+,` +
    `("outcome":${TEXT},"code":${TEXT},"reason":${TEXT},"narrowed":(?:true|false)),` +
    String.raw`"classifier":(?:null|\{"reason":${TEXT}(?:,"rationale":${TEXT})?\}),"checker":\{("status":${TEXT})`,
);
/** Bounds the pattern's backtracking stack. */
const LONGEST_SKIMMED = 100_000;

const DETAILS = [
  "id",
  "fingerprint",
  "rawSeverity",
  "message",
  "snippet",
  "path",
  "line",
  "proof",
  "classifier",
  "excerpt",
  "record",
] as const;
const CHECKER_DETAILS = ["accepts", "objections", "files"] as const;

type Origin = Pick<Finding, "source" | "scan" | "scanner" | "ruleId" | "severity">;
type Decision = Pick<Finding, "outcome" | "code" | "reason" | "narrowed">;

class Skimmed {
  readonly source: Origin["source"];
  readonly scan: Origin["scan"];
  readonly scanner: Origin["scanner"];
  readonly ruleId: Origin["ruleId"];
  readonly severity: Origin["severity"];
  readonly outcome: Decision["outcome"];
  readonly code: Decision["code"];
  readonly reason: Decision["reason"];
  readonly narrowed: Decision["narrowed"];
  readonly files: string[];
  readonly checker: SkimmedAnswer;
  readonly #text: string;
  #whole: Finding | undefined;

  constructor(text: string, file: string, origin: Origin, decision: Decision, status: CheckerAnswer["status"]) {
    ({
      source: this.source,
      scan: this.scan,
      scanner: this.scanner,
      ruleId: this.ruleId,
      severity: this.severity,
    } = origin);
    ({ outcome: this.outcome, code: this.code, reason: this.reason, narrowed: this.narrowed } = decision);
    this.files = [file];
    this.checker = new SkimmedAnswer(this, status);
    this.#text = text;
  }

  whole(): Finding {
    this.#whole ??= JSON.parse(this.#text) as Finding;
    return this.#whole;
  }
}

class SkimmedAnswer {
  readonly status: CheckerAnswer["status"];
  readonly #finding: Skimmed;

  constructor(finding: Skimmed, status: CheckerAnswer["status"]) {
    this.status = status;
    this.#finding = finding;
  }

  whole(): CheckerAnswer {
    return this.#finding.whole().checker;
  }
}

function readOnDemand<Whole>(prototype: { whole(): Whole }, names: readonly (keyof Whole)[]): void {
  for (const name of names) {
    Object.defineProperty(prototype, name, {
      get(this: typeof prototype) {
        return this.whole()[name];
      },
    });
  }
}
readOnDemand(Skimmed.prototype, DETAILS);
readOnDemand(SkimmedAnswer.prototype, CHECKER_DETAILS);

/**
 * For pages, which count and group all findings but show few: a finding's details are parsed when one is first read.
 * A copy of such a finding lacks them, so those with a fingerprint in `toCopy` are parsed at once.
 */
export function skimFindings(parts: readonly Uint8Array[], toCopy: Pick<ReadonlySet<string>, "has">): Finding[] {
  const known = new Map<string, Finding & CheckerAnswer>();
  const parsed = (fields = ""): Finding & CheckerAnswer => {
    if (!known.has(fields)) known.set(fields, JSON.parse(`{${fields}}`));
    return known.get(fields) as Finding & CheckerAnswer;
  };
  return parts.flatMap(linesOf).map((text) => {
    const match = text.length > LONGEST_SKIMMED ? null : OUTLINE.exec(text);
    if (match === null || toCopy.has(match[1] as string)) return JSON.parse(text);
    return new Skimmed(text, match[3] as string, parsed(match[2]), parsed(match[4]), parsed(match[5]).status);
  });
}
