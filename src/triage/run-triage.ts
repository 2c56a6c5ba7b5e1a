import { digestTree } from "../artifact/digest.js";
import type { FileTree } from "../artifact/file-tree.js";
import { CHECKER_VERSION } from "../checker/checker.js";
import { openReview } from "../classifier/review.js";
import type { Review } from "../domain/classifier.js";
import { DEFAULT_LIMITS, type Limits } from "../domain/limits.js";
import type { Manifest } from "../domain/manifest.js";
import { countOutcomes, type TriageResult } from "../domain/result.js";
import { digestPolicy, loadPolicy } from "../policy/load-policy.js";
import type { Policy } from "../policy/schema.js";
import { coverageOf, withSupplied, worstScore } from "../score/score.js";
import { questionFor, remainingGroups } from "./ask.js";
import { concludeFinding, concludeSource } from "./conclude.js";
import { type ExaminedSource, examineSources } from "./examine-source.js";
import { fingerprinter } from "./fingerprint.js";
import { sourcesOf, type TriageInput } from "./input.js";
import { noticesFor } from "./notices.js";

export interface RunOptions {
  /** In place of the input's classifier. A function is given the digest of the artifacts, to scope a cache by. */
  readonly review?: Review | ((scope: string) => Review);
  readonly limits?: Limits;
}

/** A result, with what the store and the panel keep beside it. */
export interface TriageRun {
  readonly result: TriageResult;
  readonly policy: Policy;
  readonly sources: readonly { readonly name: string; readonly tree: FileTree; readonly manifest: Manifest }[];
}

/** Gives every finding of the reports one outcome, beside its unchanged severity. */
export async function triage(input: TriageInput): Promise<TriageResult> {
  return (await runTriage(input)).result;
}

export async function runTriage(input: TriageInput, options: RunOptions = {}): Promise<TriageRun> {
  const inputs = sourcesOf(input);
  const policy = loadPolicy(input.policy);
  const sources = await examineSources(inputs, policy, options.limits ?? DEFAULT_LIMITS);
  let numbered = 0;
  const cases = sources.flatMap((source) =>
    source.findings.map((examined) => ({ id: `f${++numbered}`, examined, source })),
  );

  const review = reviewFor(input, options, sources);
  const snippetsSent = input.sendSnippets ?? false;
  const asked = cases.filter(({ examined }) => examined.proof.standing === undefined);
  const answers = await review.vote(asked.map(({ id, examined }) => questionFor(id, examined, snippetsSent)));
  const votes = new Map(asked.map(({ id }, index) => [id, answers[index]]));

  const scanners = sources.flatMap((source) => source.scanners);
  const scanIndexes = new Map(scanners.map((scanner, index) => [scanner, index]));
  const fingerprintOf = fingerprinter();
  const findings = cases.map(({ id, examined, source }) => {
    const identity = { id, fingerprint: fingerprintOf(examined), scan: scanIndexes.get(examined.scanner) as number };
    return concludeFinding(identity, examined, source, votes.get(id));
  });
  const summary = await review.summarise(remainingGroups(findings));
  const concluded = sources.map((source) =>
    concludeSource(
      source,
      findings.filter((finding) => finding.source === source.input.name),
      policy,
    ),
  );

  const result: TriageResult = {
    schemaVersion: 1,
    ...(input.subject && { subject: input.subject }),
    ...(input.scan && { scan: input.scan }),
    counts: countOutcomes(findings),
    score: withSupplied(worstScore(concluded.map(({ score }) => score)), input.scan),
    coverage: coverageOf(scanners),
    notices: sources.flatMap(noticesFor),
    sources: concluded,
    scanners,
    review: {
      ...(await review.usage()),
      policy: policy.name,
      policyDigest: digestPolicy(policy),
      checkerVersion: CHECKER_VERSION,
      snippetsSent,
      summary,
    },
    findings,
  };
  return { result, policy, sources: sources.map(({ input: { name }, tree, manifest }) => ({ name, tree, manifest })) };
}

function reviewFor(input: TriageInput, { review }: RunOptions, sources: readonly ExaminedSource[]): Review {
  if (typeof review === "function") return review(sources.map(({ tree }) => digestTree(tree)).join());
  return review ?? openReview(input.classifier, { scope: "", budget: input.budget, signal: input.signal });
}
