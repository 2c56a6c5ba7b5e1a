import type { Scanner, Source, TriageResult } from "../domain/result.js";
import { counted } from "../reports/caveats.js";
import { installTable } from "./install-table.js";
import { type Group, outline, type Section } from "./outline.js";
import { forTerminal, shortened } from "./plain-text.js";
import { filesLine, noticeLines, OWN_SCALE, reviewLine, subjectName } from "./preamble.js";
import { coverageLine, criticalsLine, narrowedLine, scannerState, scopeLine, scoreLine, tally } from "./wording.js";

/** GitHub refuses a comment of more than 65,536 characters. This leaves room for a line or two of the caller's. */
const MAX_BYTES = 64_000;
const MOST_ROWS = 64;
const INSTALLS_SHOWN = 12;

export function renderMarkdown(result: TriageResult): string {
  const sections = outline(result.findings);
  let rows = MOST_ROWS;
  let comment = render(result, sections, rows);
  while (Buffer.byteLength(comment) > MAX_BYTES && rows > 0) {
    rows = Math.floor(rows / 2);
    comment = render(result, sections, rows);
  }
  return comment;
}

/** No list gets more than `rows` entries. */
function render(result: TriageResult, sections: readonly Section[], rows: number): string {
  const { score, counts, coverage, review, sources, scanners } = result;
  const name = subjectName(result);
  const list = <T>(entries: readonly T[], noun: string, toItem: (entry: T) => string): string => {
    const more = entries.length > rows ? [`${counted(entries.length - rows, `more ${noun}`)} in the full result`] : [];
    return [...entries.slice(0, rows).map(toItem), ...more].map((item) => `- ${item}`).join("\n");
  };
  const blocks = [
    `## twokey: ${score.badge}${name === undefined ? "" : ` ${code(name)}`}`,
    ...installBlocks(result, Math.min(rows, INSTALLS_SHOWN)),
    [`**${tally(counts)}.**`, criticalsLine(result), narrowedLine(result), `${coverageLine(coverage)}.`]
      .filter(Boolean)
      .join(" "),
    `Badge **${score.badge}**, ${scoreLine(score)} ${code(reviewLine(result))}`,
    list(sources, "source", (source) => sourceItem(source, sources.length > 1)),
    list(scanners, "scanner", (scanner) => scannerItem(scanner, sources.length > 1)),
    list(noticeLines(result), "note", (notice) => `Note: ${code(notice, 500)}`),
    review.summary ? `**Model's summary:** concern ${review.summary.concern}, ${OWN_SCALE}.` : "",
    review.summary ? `> ${code(review.summary.text, 1500)}` : "",
    ...sections.map((section) => sectionBlock(section, rows, sources.length > 1)),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function installBlocks(result: TriageResult, most: number): (string | undefined)[] {
  const table = installTable(result);
  const { headings, rows, isNarrowed, why } = table;
  const { label, id, inside, criticals, undecided, dismissed, command } = headings;
  const lines = rows.slice(0, most).map((row) => {
    const source = result.sources.length > 1 ? ` of ${cell(row.source)}` : "";
    const name = `${cell(row.label)}${source}${isNarrowed && row.chosen ? " \\*" : ""}`;
    return [
      name,
      cell(row.id),
      row.command ? cell(row.command) : "",
      row.inside,
      row.criticals,
      row.undecided,
      row.dismissed,
    ];
  });
  const [heading, ...body] = [[label, id, command, inside, criticals, undecided, dismissed], ...lines].map(
    (cells) => `| ${cells.join(" | ")} |`,
  );
  return [
    lines.length > 0 ? [heading, "|---|---|---|--:|--:|--:|--:|", ...body].join("\n") : "",
    rows.length > most ? `${counted(rows.length - most, "more install")} in the full result.` : "",
    why === null ? "" : `> ${code(why, 600)}`,
    scopeLine(table)?.replace("*", "\\*"),
  ];
}

function sourceItem(source: Source, several: boolean): string {
  const { name, provenance, score, counts } = source;
  const heading = `Source ${code(name)}${provenance ? ` (${provenance})` : ""}: **${score.badge}**, ${tally(counts)}. `;
  return (several ? heading : "") + filesLine(source);
}

function scannerItem(scanner: Scanner, several: boolean): string {
  const { name, version, source, caveats } = scanner;
  const where = several ? ` on ${code(source)}` : "";
  const caveat = caveats.length > 0 ? `. ${code(caveats.join(" "), 300)}` : "";
  return `${code([name, version ?? ""].join(" "))}${where}: ${scannerState(scanner)}${caveat}`;
}

function sectionBlock({ kind, title, explanation, count, groups }: Section, rows: number, several: boolean): string {
  const hidden = groups.slice(rows).reduce((sum, group) => sum + group.count, 0);
  const table = [
    "| Severity | Rule | Count | Where | Details |",
    "|---|---|--:|---|---|",
    ...groups.slice(0, rows).map((group) => groupRow(group, several)),
  ];
  return [
    `<details${kind === "stands" || kind === "reinstated" ? " open" : ""}><summary><b>${title} (${count})</b></summary>`,
    explanation,
    ...(rows > 0 ? [table.join("\n")] : []),
    ...(hidden > 0 ? [`${counted(hidden, "more finding")} in the full result, none worse than those shown.`] : []),
    "</details>",
  ].join("\n\n");
}

function groupRow({ first, count, places, morePlaces, remark }: Group, several: boolean): string {
  const stacked = (texts: readonly (string | false | undefined)[], length?: number): string =>
    texts.flatMap((text) => (text ? [cell(text, length)] : [])).join("<br>");
  const cells = [
    first.severity,
    stacked([first.ruleId, first.scanner, several && first.source]),
    count,
    stacked(places) + (morePlaces > 0 ? `<br>and ${morePlaces} more` : ""),
    stacked([first.message, remark], 200),
  ];
  return `| ${cells.join(" | ")} |`;
}

/** Only in a code span do mentions, issue numbers, links, emoji and HTML all stay text. */
function code(text: string, length = 120): string {
  const line = forTerminal(shortened(text, length));
  const fence = "`".repeat(1 + Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length)));
  return fence.length > 1 || line === "" ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** A bar ends a cell even inside a code span, and renderers disagree about one that follows a backslash. */
function cell(text: string, length?: number): string {
  return code(text, length).replace(/\\?\|/g, (bar) => (bar === "|" ? "\\|" : "\\ \\|"));
}
