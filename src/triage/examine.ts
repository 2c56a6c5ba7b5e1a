import { digestTree } from "../artifact/digest.js";
import { CHECKER_VERSION } from "../checker/checker.js";
import { showingFor } from "../classifier/model.js";
import { DEFAULT_LIMITS } from "../domain/limits.js";
import { acceptsAny } from "../domain/proof.js";
import type { Source } from "../domain/result.js";
import { digestPolicy, loadPolicy } from "../policy/load-policy.js";
import type { Policy } from "../policy/schema.js";
import { maskingInNames, maskManifest, maskNames, runMasker } from "../reports/run-masker.js";
import { coverageOf, scoreReports, withSupplied, worstScore } from "../score/score.js";
import { questionFor, type Shown } from "./ask.js";
import type { Asked, Case, Examination, ExaminedRun } from "./examination.js";
import { type ExaminedSource, examineSources, type SourceOptions } from "./examine-source.js";
import { excerptsOf } from "./excerpts.js";
import { fingerprinter } from "./fingerprint.js";
import { sourcesOf, type TriageInput } from "./input.js";
import { noticesFor, targetNotices } from "./notices.js";
import { ProofTableBuilder } from "./proof-table.js";
import { columnsOf, proofsOf } from "./verdicts.js";

export interface ExamineOptions extends Partial<SourceOptions> {
  /** Whether to take the artifacts' digests, which costs a read of every file. */
  readonly digests?: boolean;
  /** Set when no vote will come, so that further questions are of no use. */
  readonly unreviewed?: boolean;
}

/** The first step of a run: all that reads the reports and the artifact. */
export async function examine(input: TriageInput, options: ExamineOptions = {}): Promise<ExaminedRun> {
  const inputs = sourcesOf(input);
  const policy = loadPolicy(input.policy);
  const sources = await examineSources(inputs, policy, { ...options, limits: options.limits ?? DEFAULT_LIMITS });
  const showing = showingFor(input.classifier, input);
  const revealed = sources.flatMap(({ secrets }) => secrets);
  const masker = runMasker(revealed);
  const secrets = revealed.flatMap((each) => [...each]);
  const hideRevealed = maskingInNames(secrets);
  const excerpts = excerptsOf(sources, secrets);
  const hideNames = <T>(data: T): T => hideRevealed(maskNames(data));
  const scanners = sources.flatMap((source) => source.scanners);
  const scanIndexes = new Map(scanners.map((scanner, index) => [scanner, index]));
  const fingerprintOf = fingerprinter();

  const cases: Case[] = [];
  const questions: Asked[] = [];
  const proofs = new ProofTableBuilder();
  const asksFurther = input.perInstall !== false && !options.unreviewed;
  const artifacts = sources.map(({ input: { name }, tree, manifest }) => ({
    source: name,
    digest: options.digests ? digestTree(tree) : "",
    manifest: hideRevealed(maskManifest(manifest, revealed)),
  }));
  for (const [index, source] of sources.entries()) {
    // The manifest has every name, so where it needed no mask, what the checker says of a finding needs none.
    const hide = artifacts[index]?.manifest === source.manifest ? <T>(data: T): T => data : maskNames;
    const chosen = columnsOf(source.chosen, source.answers.installs.length);
    const isOpen = new Map<number, boolean>();
    proofs.table.contents.push(source.answers.contents());
    for (const examined of source.findings) {
      const { reported, scanner, concern } = examined;
      const proof = proofs.add(examined.proofs, source.answers);
      const id = `f${cases.length + 1}`;
      // The fingerprint must not depend on what the run's other reports reveal.
      const identity = { id, fingerprint: fingerprintOf(examined), scan: scanIndexes.get(scanner) as number, proof };
      const shown = hideRevealed({
        reported: masker.finding(reported),
        scanner: { source: scanner.source, name: scanner.name },
        concern: hide(concern),
        excerpt: excerpts.get(examined),
      });
      cases.push(caseOf(identity, shown));
      if (!isOpen.has(proof))
        isOpen.set(proof, !proofsOf(proofs.table, proof, chosen).some(({ standing }) => standing));
      if (isOpen.get(proof)) questions.push(questionFor(id, shown, showing));
      else if (asksFurther && examined.proofs.some((each) => acceptsAny(each.proof)))
        questions.push({ ...questionFor(id, shown, showing), further: true });
    }
  }

  const described = sources.map((source) => hideNames(describeSource(source, policy)));
  const examination: Examination = {
    ...(input.subject && { subject: input.subject }),
    ...(input.scan && { scan: input.scan }),
    score: withSupplied(worstScore(described.map(({ score }) => score)), input.scan),
    coverage: coverageOf(scanners),
    notices: [...described.flatMap(targetNotices), ...hideNames(sources.flatMap(noticesFor))],
    sources: described,
    scanners: hideRevealed(scanners.map(masker.scanner)),
    installs: artifacts.flatMap(({ source, manifest }) => manifest.installs.map((install) => ({ ...install, source }))),
    proofs: hideNames(proofs.table),
    cases,
  };
  const settings = { policy: policy.name, policyDigest: digestPolicy(policy), checkerVersion: CHECKER_VERSION };
  const sent = { snippetsSent: showing.sendSnippets, ...(showing.sendExcerpts && { excerptsSent: true as const }) };
  return { examination, settings: { ...settings, ...sent }, questions, artifacts };
}

function caseOf(
  { id, fingerprint, scan, proof }: Pick<Case["finding"], "id" | "fingerprint" | "scan" | "proof">,
  { reported, scanner, concern, excerpt }: Shown,
): Case {
  const finding = {
    id,
    fingerprint,
    source: scanner.source,
    scan,
    scanner: scanner.name,
    ruleId: reported.ruleId,
    severity: reported.severity,
    rawSeverity: reported.rawSeverity,
    message: reported.message,
    ...(reported.snippet !== undefined && { snippet: reported.snippet }),
    path: reported.path,
    ...(reported.line !== undefined && { line: reported.line }),
    files: concern.files as string[],
    proof,
  };
  return { finding, excerpt, record: reported.record };
}

function describeSource(source: ExaminedSource, policy: Policy): Omit<Source, "counts"> {
  const { input, manifest, scanners } = source;
  const severities = source.findings.map(({ reported }) => reported.severity);
  const files = { installed: 0, outside: 0, unknown: 0 };
  for (const { status } of manifest.files) files[status]++;
  return {
    name: input.name,
    ...(input.provenance && { provenance: input.provenance }),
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
      installs: input.installs && [...input.installs],
      published: [input.published ?? []].flat().length,
      reports: [...source.reports],
    }),
  };
}

/** Keeps the library's result equal to its JSON. */
function withoutUndefined<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, field]) => field !== undefined)) as T;
}
