import type { Showing } from "../classifier/model.js";
import type { Question, Review, Vote } from "../domain/classifier.js";
import { TwokeyError } from "../domain/errors.js";
import type { Finding } from "../domain/finding.js";
import type { Outcome } from "../domain/outcome.js";
import { snippetFor } from "../triage/ask.js";
import type { TriageInput } from "../triage/input.js";
import { runTriage } from "../triage/run-triage.js";
import type { LabelledFinding, Project } from "./labelled-set.js";

export interface Case {
  readonly label: LabelledFinding;
  readonly question: Question;
}

/**
 * Each finding as a real run would put it, read and masked. Those in installed files are put too: a real run would
 * not ask, but the model must not count on the checker.
 */
export async function casesOf(project: Project, showing: Showing): Promise<Case[]> {
  const { result } = await runTriage(inputOf(project)).catch((error) => {
    if (!(error instanceof TwokeyError)) throw error;
    throw new TwokeyError(error.code, `project ${project.name}: ${error.message}`);
  });
  return result.findings.map((finding, index) => ({
    label: project.findings[index] as LabelledFinding,
    question: questionOf(finding, showing),
  }));
}

export function questionOf(finding: Finding, showing: Showing): Question {
  const { id, scanner, ruleId, severity, message, files, line } = finding;
  const snippet = snippetFor(finding, showing);
  return {
    id,
    scanner,
    ruleId,
    severity,
    message,
    paths: files,
    ...(line !== undefined && { line }),
    ...(snippet !== undefined && { snippet }),
  };
}

/** What the real checker and decision make of these votes, which are given by question id. */
export async function outcomesOf(
  project: Project,
  votes: ReadonlyMap<string, Vote>,
  usage: Review["usage"],
): Promise<Outcome[]> {
  const review: Review = {
    vote: async (questions) => questions.map(({ id }) => votes.get(id) ?? { failure: "no_model" }),
    summarise: async () => null,
    usage,
  };
  return (await runTriage(inputOf(project), { review })).result.findings.map(({ outcome }) => outcome);
}

function inputOf({ files, findings }: Project): TriageInput {
  const reports = findings.map(({ scanner, ruleId, severity, message, line, snippet, paths: [path, ...others] }) => ({
    scanner: { name: scanner },
    findings: [{ ruleId, severity, message, path, line, snippet, related: others.map((other) => ({ path: other })) }],
  }));
  return { artifact: { files: { ...filesOf(findings), ...files } }, reports: [{ content: JSON.stringify(reports) }] };
}

/** Puts each snippet on its line, where the checker looks for placeholders and secrets. */
function filesOf(findings: readonly LabelledFinding[]): Record<string, string> {
  const files = new Map<string, string[]>();
  for (const { paths, line = 1, snippet = "" } of findings) {
    for (const path of paths) {
      const lines = files.get(path) ?? [];
      lines[line - 1] = snippet.replaceAll("\n", " ");
      files.set(path, lines);
    }
  }
  return Object.fromEntries([...files].map(([path, lines]) => [path, `${lines.join("\n")}\n`]));
}
