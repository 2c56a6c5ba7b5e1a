import type { FileTree } from "../artifact/file-tree.js";
import { nameOf } from "../artifact/paths.js";
import { opacityOf } from "../checker/opaque.js";
import type { Excerpt } from "../domain/finding.js";
import { suspicionOf } from "../reports/finish.js";
import { LineMasker, searchedPart, sourceLines } from "../reports/run-masker.js";
import type { Examined, ExaminedSource } from "./examine-source.js";

const LINES_AROUND = 2;

type Suspicion = NonNullable<ReturnType<typeof suspicionOf>>;

type Range = [first: number, last: number];

interface Line {
  readonly part: string;
  suspicion?: Suspicion;
  neighbour?: string;
  reported?: string;
}

interface Window {
  readonly finding: Examined;
  readonly startLine: number;
  /** The reported line, and those that it wraps onto. */
  readonly reported: Range;
  readonly lines: readonly Line[];
}

/** The masked lines around each finding that names a line of one text file. */
export function excerptsOf(sources: readonly ExaminedSource[], revealed: Iterable<string>): Map<Examined, Excerpt> {
  const windows = sources.flatMap(({ tree, findings }) =>
    [...byFile(findings)].flatMap(([path, own]) => windowsIn(tree, path, own)),
  );
  const masker = new LineMasker(revealed);
  const lines = new Set(windows.flatMap(({ lines }) => lines));
  for (const { part, suspicion } of lines) masker.study(part, suspicion);
  const shown = (line: Line, isReported: boolean): string => {
    const as = isReported ? "reported" : "neighbour";
    line[as] ??= masker.shown(line.part, as);
    return line[as];
  };
  return new Map(
    windows.map(({ finding, startLine, reported: [first, last], lines }) => {
      const texts = lines.map((line, at) => shown(line, startLine + at >= first && startLine + at <= last));
      return [finding, { startLine, text: texts.join("\n") }];
    }),
  );
}

function byFile(findings: readonly Examined[]): Map<string, Examined[]> {
  const groups = new Map<string, Examined[]>();
  for (const finding of findings) {
    const { reported, concern } = finding;
    const [path] = concern.files;
    const [place] = reported.locations;
    const isOneFile = path !== undefined && concern.files.length === 1 && concern.unresolved.length === 0;
    // A line in the history, in an archive's member or in a text that the scanner put together is not this file's.
    if (!isOneFile || reported.line === undefined || reported.about === "history" || concern.inArchive) continue;
    if (place?.kind === "skill" && nameOf(path) !== "SKILL.md") continue;
    if (groups.has(path)) groups.get(path)?.push(finding);
    else groups.set(path, [finding]);
  }
  return groups;
}

function windowsIn(tree: FileTree, path: string, findings: readonly Examined[]): Window[] {
  if (opacityOf(tree, path) !== undefined) return [];
  const all = sourceLines(tree.text(path) ?? "");
  const taken = new Map<number, Line>();
  const windows: Window[] = [];
  const secretRanges: Record<Suspicion, Range[]> = { mentioned: [], detected: [] };
  for (const finding of findings) {
    const { line = 0, locations } = finding.reported;
    if (line < 1 || line > all.length) continue;
    const startLine = Math.max(1, line - LINES_AROUND);
    const lines = all.slice(startLine - 1, line + LINES_AROUND).map((text, offset) => {
      const known = taken.get(startLine + offset) ?? { part: searchedPart(text) };
      taken.set(startLine + offset, known);
      return known;
    });
    const last = line + linesWrapped(taken.get(line)?.part.trimEnd() ?? "");
    windows.push({ finding, startLine, reported: [line, last], lines });
    const suspicion = suspicionOf(finding.reported);
    if (suspicion) secretRanges[suspicion].push([line, Math.max(last, locations[0]?.endLine ?? line)]);
  }
  // The stricter one comes last, and so wins.
  for (const suspicion of ["mentioned", "detected"] as const) {
    for (const line of linesIn(secretRanges[suspicion], taken, all.length)) line.suspicion = suspicion;
  }
  return windows;
}

/** A value wraps onto the next line, and a call's arguments onto any that are shown. */
function linesWrapped(line: string): number {
  return /[([{\\]$/.test(line) ? LINES_AROUND : Number(/[=:|>-]$/.test(line));
}

/** Another finding's excerpt may show any line of a secret's range. */
function* linesIn(ranges: Range[], taken: ReadonlyMap<number, Line>, count: number): Iterable<Line> {
  let marked = 0;
  for (const [first, last] of ranges.sort((a, b) => a[0] - b[0])) {
    for (let at = Math.max(first, marked + 1); at <= Math.min(last, count); at++) {
      const line = taken.get(at);
      if (line) yield line;
      marked = at;
    }
  }
}
