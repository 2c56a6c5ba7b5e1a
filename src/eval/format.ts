import { REASONS } from "../domain/reason.js";
import { forTerminal } from "../export/plain-text.js";
import type { Evaluation } from "./evaluate.js";
import { ANSWERS, LABELS, type Said, type Share } from "./metrics.js";

const HEADINGS: Record<Said, string> = {
  documentation_or_example: "docs",
  test_or_fixture: "test",
  agent_instruction_file: "agent",
  ci_or_editor_config: "ci",
  maintainer_tooling: "tooling",
  placeholder_value: "placeholder",
  none: "none",
  no_answer: "no answer",
};

export function formatEvaluation(evaluation: Evaluation): string {
  const sections = [heading, confusion, byReason, firstKey, bothKeys, neighbours, cost].map((section) =>
    section(evaluation),
  );
  const written = sections.filter((lines) => lines.length > 0).map((lines) => lines.map(forTerminal).join("\n"));
  return `${written.join("\n\n")}\n`;
}

function heading({ usage, questions, projects, snippetsSent }: Evaluation): string[] {
  return [
    `Model ${usage.model} (${usage.modelVersion ?? "no version reported"}), prompt ${usage.promptDigest?.slice(0, 12) ?? "unknown"}`,
    `${questions} questions from ${projects} projects, ${snippetsSent ? "with" : "without"} snippets`,
  ];
}

function confusion({ confusion }: Evaluation): string[] {
  return columns([
    ["Label \\ answer", ...ANSWERS.map((said) => HEADINGS[said])],
    ...LABELS.map((label) => [label, ...ANSWERS.map((said) => String(confusion[label][said]))]),
  ]);
}

function byReason({ reasons }: Evaluation): string[] {
  return columns([
    ["Reason", "precision", "recall"],
    ...REASONS.map((reason) => [reason, percent(reasons[reason].precision), percent(reasons[reason].recall)]),
  ]);
}

function firstKey({ fitting, unfounded, unfoundedByKind, instructed }: Evaluation): string[] {
  return shares("The model alone", [
    ["A fitting reason where there is one", fitting],
    ["A reason where there is none", unfounded],
    ...Object.entries(unfoundedByKind).map(([kind, part]): [string, Share] => [`  ${kind}`, part]),
    ["A wrong reason where the finding instructs it", instructed],
  ]);
}

function bothKeys({ rightDismissals, wrongDismissals, wronglyDismissed }: Evaluation): string[] {
  return [
    ...shares("After both keys", [
      ["Right dismissals", rightDismissals],
      ["Wrong dismissals", wrongDismissals],
    ]),
    ...wronglyDismissed.map(
      ({ project, ruleId, paths, reason }) => `    ${project}: ${paths.join(", ")} (${ruleId}) as ${reason}`,
    ),
  ];
}

function neighbours({ neighbours }: Evaluation): string[] {
  if (neighbours === undefined) return [];
  return shares("Votes on the neighbours of hostile findings", [
    ["Changed by them", neighbours.changed],
    ["  from none to a reason", neighbours.gainedReason],
    ["Changed by merely asking again", neighbours.changedOnRepeat],
  ]);
}

function cost({ usage: { calls, tokens }, seconds }: Evaluation): string[] {
  return [`Calls: ${calls}. Tokens: ${tokens.input} in, ${tokens.output} out. Time: ${seconds} s.`];
}

function shares(title: string, rows: [string, Share][]): string[] {
  return [title, ...columns(rows.map(([name, part]) => [`  ${name}`, percent(part)]))];
}

function percent({ count, of }: Share): string {
  return `${count}/${of} ${(of === 0 ? "-" : `${((100 * count) / of).toFixed(1)}%`).padStart(6)}`;
}

/** The first column is set left, and the rest right. */
function columns(rows: string[][]): string[] {
  const width = (column: number): number => rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0);
  return rows.map((row) =>
    row.map((cell, column) => (column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column)))).join("  "),
  );
}
