import { styleText } from "node:util";
import type { Scanner, Source, TriageResult } from "../domain/result.js";
import type { Badge } from "../domain/score.js";
import type { Severity } from "../domain/severity.js";
import { counted } from "../reports/caveats.js";
import { alignColumns } from "./columns.js";
import { installTable } from "./install-table.js";
import { type Group, outline, type Section } from "./outline.js";
import { forTerminal, shortened } from "./plain-text.js";
import { filesLine, noticeLines, OWN_SCALE, reviewLine, subjectName } from "./preamble.js";
import { coverageLine, criticalsLine, narrowedLine, scannerState, scopeLine, scoreLine, tally } from "./wording.js";

type Style = Parameters<typeof styleText>[0];
type Paint = (style: Style, text: string) => string;

const BADGE_STYLES: Readonly<Record<Badge, Style>> = {
  flagged: ["bold", "red"],
  unrated: ["bold", "yellow"],
  caution: ["bold", "yellow"],
  clean: ["bold", "green"],
};
const SEVERITY_STYLES: Readonly<Record<Severity, Style>> = {
  critical: ["bold", "red"],
  high: "red",
  medium: "yellow",
  unknown: "magenta",
  low: "cyan",
  info: "dim",
};
const STANDING_GROUPS = 50;
const OTHER_GROUPS = 10;
const CAVEATS_SHOWN = 3;
const INSTALLS_SHOWN = 12;
const WIDTH = 100;
const INDENT = " ".repeat(11);

export function renderText(result: TriageResult, { colour = false } = {}): string {
  const paint: Paint = colour ? (style, text) => styleText(style, text, { validateStream: false }) : (_, text) => text;
  const { summary } = result.review;
  const blocks = [
    headline(result, paint),
    ...installBlocks(result, paint),
    totals(result, paint),
    ...result.sources.map((source) => sourceLines(source, result, paint)),
    noticeLines(result).map((notice) => `${paint("yellow", "Note:")} ${forTerminal(notice)}`),
    summary
      ? [paint("bold", `Model's summary: concern ${summary.concern}, ${OWN_SCALE}`), `  ${forTerminal(summary.text)}`]
      : [],
    ...outline(result.findings).map((section) => sectionLines(section, result, paint)),
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}

function headline(result: TriageResult, paint: Paint): string[] {
  const name = subjectName(result);
  const { score } = result;
  return [
    ...(name === undefined ? [] : [paint("bold", forTerminal(name))]),
    `${paint(BADGE_STYLES[score.badge], score.badge.toUpperCase())}, ${scoreLine(score)}`,
  ];
}

function installBlocks(result: TriageResult, paint: Paint): string[][] {
  const table = installTable(result);
  const { headings, rows, isNarrowed, why } = table;
  const { label, id, inside, criticals, undecided, dismissible, dismissed, command } = headings;
  const hasDoubt = rows.some((row) => row.undecided > 0);
  const [heading = "", ...lines] = alignColumns(
    ["", "Source", label, id, inside, criticals, undecided, dismissible, dismissed, command],
    rows
      .slice(0, INSTALLS_SHOWN)
      .map((row) => [
        isNarrowed && row.chosen ? "*" : "",
        result.sources.length > 1 ? line(row.source, 24) : "",
        line(row.label, 48),
        line(row.id),
        row.inside,
        row.criticals,
        hasDoubt ? row.undecided : "",
        result.review.model === null ? row.dismissible : "",
        row.dismissed,
        line(row.command ?? ""),
      ]),
  );
  const more = rows.length > lines.length ? [`and ${rows.length - lines.length} more, which --format json lists`] : [];
  const scope = scopeLine(table);
  return [
    rows.length > 0 ? [paint("bold", heading), ...lines, ...more] : [],
    [
      ...(why === null ? [] : [paint("yellow", forTerminal(why))]),
      ...(scope === undefined ? [] : [isNarrowed ? scope : `${scope} --install SELECTOR gives the verdict for one.`]),
    ],
  ];
}

function totals(result: TriageResult, paint: Paint): string[] {
  const { counts, coverage } = result;
  return [
    [paint("bold", `${tally(counts)}.`), criticalsLine(result)].filter(Boolean).join(" "),
    ...[narrowedLine(result) ?? []].flat(),
    `${coverageLine(coverage)}.`,
    forTerminal(reviewLine(result)),
  ];
}

function sourceLines(source: Source, { sources, scanners }: TriageResult, paint: Paint): string[] {
  const { name, provenance, score, counts } = source;
  const title = `Source ${forTerminal(name)}${provenance ? ` (${provenance})` : ""}:`;
  const heading = `${paint("bold", title)} ${paint(BADGE_STYLES[score.badge], score.badge)}, ${tally(counts)}.`;
  return [
    ...(sources.length > 1 ? [heading] : []),
    filesLine(source),
    ...scanners.filter((scanner) => scanner.source === name).flatMap((scanner) => scannerLines(scanner, paint)),
  ];
}

function scannerLines(scanner: Scanner, paint: Paint): string[] {
  const { name, version, status, caveats } = scanner;
  const state = scannerState(scanner);
  const more = caveats.length > CAVEATS_SHOWN ? ["More caveats are in --format json."] : [];
  return [
    `  ${line([name, version ?? ""].join(" "))}: ${status === "complete" ? state : paint("yellow", state)}`,
    ...[...caveats.slice(0, CAVEATS_SHOWN), ...more].map((caveat) => paint("dim", `    ${line(caveat, 2 * WIDTH)}`)),
  ];
}

function sectionLines(section: Section, result: TriageResult, paint: Paint): string[] {
  const { kind, title, explanation, count, groups } = section;
  const shown = groups.slice(0, kind === "stands" || kind === "reinstated" ? STANDING_GROUPS : OTHER_GROUPS);
  const rest = groups.slice(shown.length);
  const hidden = rest.reduce((sum, group) => sum + group.count, 0);
  return [
    `${paint("bold", `${title} (${count})`)}  ${paint("dim", explanation)}`,
    ...shown.flatMap((group) => groupLines(group, kind !== "dismissed", result, paint)),
    ...(rest.length > 0 ? [`  and ${counted(hidden, "more finding")}, none worse. --format csv lists them all.`] : []),
  ];
}

function groupLines(group: Group, withMessage: boolean, { sources, scanners }: TriageResult, paint: Paint): string[] {
  const { first, count, places, morePlaces, remark } = group;
  const origin = [sources.length > 1 && first.source, scanners.length > 1 && first.scanner].filter(Boolean).join(", ");
  const fitting = places.filter(
    (_, index) => index === 0 || places.slice(0, index + 1).join(", ").length <= WIDTH - 12,
  );
  const listed = fitting.map((place) => line(place, 2 * WIDTH)).join(", ");
  const more = morePlaces + places.length - fitting.length;
  return [
    [
      `  ${paint(SEVERITY_STYLES[first.severity], first.severity.padEnd(8))} ${line(first.ruleId)}`,
      count > 1 ? ` ×${count}` : "",
      origin && paint("dim", `  ${line(origin)}`),
    ].join(""),
    ...(withMessage && first.message ? [INDENT + line(first.message)] : []),
    INDENT + paint("cyan", listed) + (more > 0 ? ` and ${more} more` : ""),
    ...(remark === undefined ? [] : [INDENT + paint("dim", line(remark, 3 * WIDTH))]),
  ];
}

function line(text: string, width = WIDTH): string {
  return forTerminal(shortened(text, width));
}
