import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Question, RuleGroup } from "../domain/classifier.js";

export interface Prompt {
  readonly system: string;
  readonly user: string;
  /** The JSON Schema that constrains the answer. */
  readonly schema: Record<string, unknown>;
}

export const CAPS = { name: 100, message: 600, snippet: 600, path: 200, paths: 8, groups: 60, groupPaths: 3 };

export function readPromptFile(name: string): string {
  // A checkout on Windows must give the same digest.
  return readFileSync(new URL(`../../prompts/${name}`, import.meta.url), "utf8").replaceAll("\r\n", "\n");
}

export function digestOf(...parts: unknown[]): string {
  return hash("sha256", JSON.stringify(parts));
}

/** Findings are numbered from 1 within their batch, which is shorter than their ids and says nothing of them. */
export function findingsBlock(questions: readonly Question[]): string {
  return block(
    "findings",
    questions.map((question, index) => findingLine(question, String(index + 1))),
  );
}

export function findingLine(question: Question, id: string): string {
  return dataLine({
    id,
    ...ruleFields(question),
    paths: question.paths.slice(0, CAPS.paths).map((path) => clip(path, CAPS.path)),
    morePaths: Math.max(0, question.paths.length - CAPS.paths) || undefined,
    line: question.line,
    message: clip(question.message, CAPS.message),
    snippet: question.snippet === undefined ? undefined : clip(question.snippet, CAPS.snippet),
  });
}

/** Expects the worst groups first. Those past the cap are only counted. */
export function groupsBlock(groups: readonly RuleGroup[]): string {
  const lines = groups.slice(0, CAPS.groups).map((group) =>
    dataLine({
      ...ruleFields(group),
      count: group.count,
      paths: group.paths.slice(0, CAPS.groupPaths).map((path) => clip(path, CAPS.path)),
    }),
  );
  const unlisted = groups.slice(CAPS.groups).reduce((sum, { count }) => sum + count, 0);
  return block("remaining", unlisted > 0 ? [...lines, dataLine({ unlistedFindings: unlisted })] : lines);
}

/** Keeps both ends, so that padding at one end cannot hide the other. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.floor((length - 1) / 2);
  return `${text.slice(0, half)}…${text.slice(-half)}`.replace(/\p{Cs}/gu, "");
}

function ruleFields({ scanner, ruleId, severity }: Question | RuleGroup): Record<string, string> {
  return { scanner: clip(scanner, CAPS.name), rule: clip(ruleId, CAPS.name), severity };
}

function block(tag: string, lines: string[]): string {
  return `<${tag}>\n${lines.join("\n")}\n</${tag}>`;
}

/** One line of JSON with no way out: no tag, chat-template token, line break or invisible character survives. */
function dataLine(data: Record<string, unknown>): string {
  const line = JSON.stringify(data);
  if (!/[^ -;=-~]/.test(line)) return line;
  return line.replace(/[<\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    character
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join(""),
  );
}
