import { isWithin } from "../../artifact/paths.js";
import type { Finding } from "../../domain/finding.js";
import { filesOf, isAppealed, isLeft, NONE, placesOf } from "./groups.js";
import { hasWords, searchText } from "./words.js";

/** States that are laid over an outcome, and that the outcome filter offers beside the five. */
export const STATES = new Map<string, { text: string; holds: (finding: Finding) => boolean }>([
  ["left", { text: "Left to look at", holds: isLeft }],
  ["reinstated", { text: "Reinstated", holds: ({ reinstated }) => reinstated !== undefined }],
  ["narrowed", { text: "Dismissed by narrowing", holds: ({ narrowed }) => narrowed }],
  [
    "urgent",
    {
      text: "Appealed, or critical and left",
      holds: (each) => isAppealed(each) || (each.severity === "critical" && isLeft(each)),
    },
  ],
]);

export function statesOf(finding: Finding): string[] {
  return [finding.outcome, ...[...STATES].filter(([, { holds }]) => holds(finding)).map(([name]) => name)];
}

/** Every list, count and bulk act of the pages and the API selects its findings with these. */
const TESTS = {
  outcome: (finding, value) => STATES.get(value)?.holds(finding) ?? finding.outcome === value,
  severity: ({ severity }, value) => severity === value,
  status: ({ checker }, value) => checker.status === value,
  reason: ({ reason, classifier }, value) => (reason ?? classifier?.reason) === value,
  code: ({ code }, value) => code === value,
  scanner: ({ scanner }, value) => scanner === value,
  scan: ({ scan }, value) => String(scan) === value,
  rule: ({ ruleId }, value) => (ruleId || NONE) === value,
  reinstated: ({ reinstated }, value) => String(reinstated !== undefined) === value,
  assessment: ({ assessment }, value) => (assessment?.verdict ?? "none") === value,
  source: ({ source }, value) => source === value,
  file: (finding, value) => filesOf(finding).includes(value),
  folder: (finding, value) => finding.files.length > 0 && placesOf(finding).some((path) => isWithin(value, path)),
  path: (finding, value) => isAt(finding, value),
  q: (finding, value) => hasWords(searchText(finding), value),
} satisfies Record<string, (finding: Finding, value: string) => boolean>;

type FilterName = keyof typeof TESTS;
export type Filter = { readonly [name in FilterName]?: string | undefined };
export const FILTER_NAMES = Object.keys(TESTS) as FilterName[];

export function applyFilter(findings: readonly Finding[], filter: Filter): readonly Finding[] {
  return FILTER_NAMES.reduce((kept, name) => {
    const [value, holds] = [filter[name], TESTS[name]];
    return value === undefined ? kept : kept.filter((finding) => holds(finding, value));
  }, findings);
}

/** `typed` may be written as docs, docs/, ./docs, /docs or docs/a.md:3. The path as reported counts too. */
function isAt({ path, files, line }: Finding, typed: string): boolean {
  const suffix = `:${line}`;
  const folders = [typed, ...(typed.endsWith(suffix) ? [typed.slice(0, -suffix.length)] : [])]
    .map((each) => each.replace(/\/$/, ""))
    .flatMap((each) => [each, each.replace(/^\.?\//, "")]);
  const holds = (place: string): boolean => place === typed || folders.some((folder) => isWithin(folder, place));
  return files.some(holds) || (path !== null && holds(path));
}

/** The value that exists, where what was typed differs from it only in letter case or spaces around it. */
export function meant(typed: string | undefined, values: readonly string[]): string | undefined {
  if (typed === undefined || values.includes(typed)) return typed;
  const plain = typed.trim();
  return values.find((value) => value.toLowerCase() === plain.toLowerCase()) ?? (plain || undefined);
}

/** A filter that a person typed, in the run's own spelling. */
export function asMeant(filter: Filter, findings: readonly Finding[]): Filter {
  const { rule, path } = filter;
  const rules = (): string[] => findings.map(({ ruleId }) => ruleId);
  return { ...filter, rule: rule && meant(rule, rules()), path: path && pathMeant(path, findings) };
}

/** It may differ in letter case or slashes, or give only the end of one file's path. */
function pathMeant(typed: string, findings: readonly Finding[]): string | undefined {
  if (findings.some((finding) => isAt(finding, typed))) return typed;
  const path = typed.trim().replaceAll("\\", "/");
  const start = path.replace(/^\.?\//, "").replace(/(:\d+|\/)$/, "");
  const files = [...new Set(findings.flatMap((finding) => finding.files))];
  const wanted = start.toLowerCase();
  const fromRoot = files.find((file) => isWithin(wanted, file.toLowerCase()))?.slice(0, start.length);
  const [only, another] = files.filter((file) => file.toLowerCase().endsWith(`/${wanted}`));
  if (findings.some((finding) => isAt(finding, path))) return path || undefined;
  return path.replace(start, () => fromRoot ?? (another ? undefined : only) ?? start) || undefined;
}
