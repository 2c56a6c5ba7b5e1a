import type { Vote } from "../domain/classifier.js";
import { type Decision, decide, objectionsTo } from "../domain/decide.js";
import type { CheckedFile, Finding, Objection } from "../domain/finding.js";
import { describeEvidence, type Evidence } from "../domain/manifest.js";
import type { OutcomeCode } from "../domain/outcome.js";
import { acceptsReason, type Bar, FILES_SHOWN, type Proof, type ProofTable, valuesIn } from "../domain/proof.js";
import { REASONS, type Reason } from "../domain/reason.js";
import { elsewhere, RANKS } from "../manifest/answers.js";

/** The part of a finding that depends on the choice of installs. */
export type Verdict = Pick<Finding, keyof Decision | "narrowed" | "classifier" | "unanswered" | "checker">;

/** The weakest first. */
const STANDINGS: readonly (OutcomeCode | undefined)[] = [
  undefined,
  "elsewhere",
  "install_unknown",
  "installed",
  "dependency",
];

/** A verdict that lacks only the paths of the finding's files. */
interface Shared extends Decision, Pick<Finding, "narrowed">, Pick<Finding["checker"], "status" | "accepts"> {
  readonly objections: readonly Bar[];
  readonly files: readonly (Omit<CheckedFile, "path"> & { readonly file: number })[];
}

/** Gives one source's findings their verdicts for some of its installs together. Runs and views both come here. */
export class Verdicts {
  readonly #table: ProofTable;
  readonly #chosen: readonly number[];
  readonly #all: readonly number[];
  readonly #known = new Map<string, Shared>();

  constructor(table: ProofTable, installs: readonly { readonly chosen: boolean }[]) {
    this.#table = table;
    this.#all = installs.map((_, at) => at);
    this.#chosen = columnsOf(
      this.#all.filter((at) => installs[at]?.chosen),
      installs.length,
    );
  }

  of({ proof, files: paths }: Pick<Finding, "proof" | "files">, vote: Vote | undefined): Verdict {
    const key = `${proof} ${voteKey(vote)}`;
    const shared = this.#known.get(key) ?? this.#combine(proof as number, vote);
    this.#known.set(key, shared);
    const { outcome, code, reason, narrowed, status, accepts } = shared;
    const files = shared.files.map(({ file, status, roles, evidence }) => ({
      path: paths[file] as string,
      status,
      roles,
      evidence,
    }));
    const objections = shared.objections.map(
      ({ code, detail, file }): Objection => ({
        code,
        detail: file === undefined ? detail : `${paths[file]} ${detail}`,
      }),
    );
    const failure = vote && "failure" in vote ? vote.failure : undefined;
    return {
      outcome,
      code,
      reason,
      narrowed,
      classifier:
        vote === undefined || "failure" in vote
          ? null
          : { reason: vote.reason, ...(vote.rationale !== undefined && { rationale: vote.rationale }) },
      ...(outcome === "stands" && failure && failure !== "no_model" && { unanswered: failure }),
      checker: { status, accepts, objections, files },
    };
  }

  /** The strictest install decides, so a finding is dismissed only when it is for each of them. */
  #combine(row: number, vote: Vote | undefined): Shared {
    const proofs = proofsOf(this.#table, row, this.#chosen);
    const named = vote && "reason" in vote ? vote.reason : null;
    const strictest = highest(proofs, (proof) => strictness(proof, named));
    const decision = decide(strictest, vote);
    const isDismissed = (proof: Proof): boolean => decide(proof, vote).outcome === "dismissed";
    return {
      ...decision,
      narrowed: decision.outcome === "dismissed" && !proofsOf(this.#table, row, this.#all).every(isDismissed),
      status: highest(proofs, weightOf).status,
      accepts: REASONS.filter((reason) => proofs.every((proof) => acceptsReason(proof, reason))),
      objections: objectionsTo(strictest, decision.reason).map((bar) => this.#withEvidence(bar, strictest)),
      files: this.#decidingFiles(proofs),
    };
  }

  #withEvidence(bar: Bar, { files }: Proof): Bar {
    if (bar.code !== "installed" && bar.code !== "install_unknown") return bar;
    const evidence = this.#table.evidence[files.find(({ file }) => file === bar.file)?.evidence ?? -1];
    return evidence ? { ...bar, detail: `${bar.detail}: ${describeEvidence(evidence)}` } : bar;
  }

  /** Those with the worst status, each with the evidence that the manifest gives it. */
  #decidingFiles(proofs: readonly Proof[]): Shared["files"] {
    const worst = weightOf(highest(proofs, weightOf));
    const answers = proofs.filter((proof) => weightOf(proof) === worst).flatMap(({ files }) => files);
    const positions = [...new Set(answers.map(({ file }) => file))].sort((a, b) => a - b).slice(0, FILES_SHOWN);
    return positions.map((file) => {
      const own = answers.filter((answer) => answer.file === file);
      const { status, roles } = highest(own, (answer) => -answer.roles.length);
      const given = [...new Set(own.flatMap(({ evidence }) => evidence ?? []))].map(
        (at) => this.#table.evidence[at] as Evidence,
      );
      const evidence =
        status === "outside"
          ? [...given, ...elsewhere(this.#chosen.length, given.length)]
          : given.filter(({ route }, at) => given.findIndex((other) => other.route === route) === at);
      return { file, status, roles, evidence };
    });
  }
}

/** When no install counts, the answer is the one that follows the last install's. */
export function columnsOf(chosen: readonly number[], installs: number): readonly number[] {
  return chosen.length > 0 ? chosen : [installs];
}

export function proofsOf({ rows, answers }: ProofTable, row: number, installs: readonly number[]): Proof[] {
  return valuesIn(rows[row] ?? [], installs).map((at) => answers[at] as Proof);
}

/** Equal for votes that give the same outcomes. */
export function voteKey(vote: Vote | undefined): string {
  return `${vote && ("failure" in vote ? vote.failure : vote.reason)}`;
}

function weightOf({ files }: Proof): number {
  return RANKS[files[0]?.status ?? "outside"];
}

function strictness(proof: Proof, named: Reason | null): number {
  const refused = REASONS.filter((reason) => !acceptsReason(proof, reason));
  const refusesNamed = named !== null && refused.includes(named);
  const digits = [STANDINGS.indexOf(proof.standing?.code), Number(refusesNamed), refused.length, weightOf(proof)];
  return digits.reduce((sum, digit) => sum * 10 + digit, 0);
}

/** The first of those that score highest. */
function highest<T>(items: readonly T[], score: (item: T) => number): T {
  return items.reduce((best, item) => (score(item) > score(best) ? item : best));
}
