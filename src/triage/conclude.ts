import { acceptedReasons } from "../checker/checker.js";
import type { Vote } from "../domain/classifier.js";
import type { Finding } from "../domain/finding.js";
import { countOutcomes, type Source } from "../domain/result.js";
import type { Policy } from "../policy/schema.js";
import { coverageOf, scoreReports, withSupplied } from "../score/score.js";
import { decide } from "./decide.js";
import type { Examined, ExaminedSource } from "./examine-source.js";

type Identity = Pick<Finding, "id" | "fingerprint" | "scan">;

/** The finding as it came in, with its outcome and both keys' answers. */
export function concludeFinding(
  identity: Identity,
  examined: Examined,
  source: ExaminedSource,
  vote: Vote | undefined,
): Finding {
  const { reported, scanner, concern, proof } = examined;
  const { outcome, code, reason } = decide(proof, vote);
  return {
    id: identity.id,
    fingerprint: identity.fingerprint,
    source: scanner.source,
    scan: identity.scan,
    scanner: scanner.name,
    ruleId: reported.ruleId,
    severity: reported.severity,
    rawSeverity: reported.rawSeverity,
    message: reported.message,
    ...(reported.snippet !== undefined && { snippet: reported.snippet }),
    path: reported.path,
    ...(reported.line !== undefined && { line: reported.line }),
    files: concern.files as string[],
    outcome,
    code,
    reason,
    narrowed: outcome === "dismissed" && decide(source.unnarrowed(examined), vote).outcome !== "dismissed",
    classifier:
      vote === undefined || "failure" in vote
        ? null
        : { reason: vote.reason, ...(vote.rationale !== undefined && { rationale: vote.rationale }) },
    checker: {
      status: proof.status,
      accepts: acceptedReasons(proof),
      objections: proof.objectionsTo(reason),
      files: proof.files,
    },
    record: reported.record,
  };
}

export function concludeSource(source: ExaminedSource, findings: readonly Finding[], policy: Policy): Source {
  const { input, manifest, scanners } = source;
  const severities = source.findings.map(({ reported }) => reported.severity);
  const files = { installed: 0, outside: 0, unknown: 0 };
  for (const { status } of manifest.files) files[status]++;
  return {
    name: input.name,
    ...(input.provenance && { provenance: input.provenance }),
    counts: countOutcomes(findings),
    score: withSupplied(scoreReports(severities, scanners, policy.weights), input.scan),
    coverage: coverageOf(scanners),
    targets: manifest.targets,
    leftOut: manifest.leftOut,
    publishedOnly: manifest.publishedOnly,
    files,
    settings: withoutUndefined({
      scanRoot: input.scanRoot,
      routes: input.routes && [...input.routes],
      targets: input.targets && [...input.targets],
      published: [input.published ?? []].flat().length,
      reports: [...source.reports],
    }),
  };
}

/** Keeps the library's result equal to its JSON. */
function withoutUndefined<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as T;
}
