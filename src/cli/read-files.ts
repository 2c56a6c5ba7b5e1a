import { readdir, readFile, stat } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { minimatch } from "minimatch";
import { type InputErrorCode, messageOf, TwokeyError } from "../domain/errors.js";
import type { ReportInput } from "../triage/input.js";

const STANDARD_INPUT = "-";
const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "no such file",
  EISDIR: "is a folder",
  EACCES: "permission denied",
};

export function causeOf(error: unknown): string {
  return CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
}

export function inputName(path: string): string {
  return path === STANDARD_INPUT ? "standard input" : path;
}

/** "-" is standard input. */
export async function readInput(path: string, code: InputErrorCode = "invalid_input"): Promise<Buffer> {
  try {
    return await (path === STANDARD_INPUT ? buffer(process.stdin) : readFile(path));
  } catch (cause) {
    throw new TwokeyError(code, `${path}: ${causeOf(cause)}`, { cause });
  }
}

export interface ReportFlags {
  /** "FORMAT" for all the reports, or "FILE=FORMAT" for one. */
  readonly inputFormat?: readonly string[];
  readonly excludeReport?: readonly string[];
}

/** Each path is a report, a folder of reports or "-". */
export async function readReports(
  paths: readonly string[],
  { inputFormat = [], excludeReport = [] }: ReportFlags = {},
): Promise<ReportInput[]> {
  if (paths.filter((path) => path === STANDARD_INPUT).length > 1) {
    throw new TwokeyError("invalid_input", "standard input can be read only once");
  }
  const files = (await Promise.all(paths.map((path) => filesAt(path, excludeReport)))).flat();
  const formatOf = formatFinder(inputFormat, files);
  const reports: ReportInput[] = [];
  for (const file of files) {
    reports.push({
      name: inputName(file),
      content: await readInput(file, "unreadable_report"),
      format: formatOf(file),
    });
  }
  return reports;
}

/** Every file of a folder must be a report, unless it is excluded: passing over one would hide its findings. */
async function filesAt(path: string, excluded: readonly string[]): Promise<string[]> {
  const stats = path === STANDARD_INPUT ? undefined : await stat(path).catch(() => undefined);
  if (!stats?.isDirectory()) return [path];
  const entries = await readdir(path, { recursive: true, withFileTypes: true }).catch((cause: unknown) => {
    throw new TwokeyError("unreadable_report", `${path}: ${causeOf(cause)}`, { cause });
  });
  const files = entries
    .filter(
      (entry) =>
        (entry.isFile() || entry.isSymbolicLink()) &&
        !/^(?:\.DS_Store|\._.*|\.gitkeep|Thumbs\.db|desktop\.ini)$/.test(entry.name),
    )
    .map((entry) => join(entry.parentPath, entry.name));
  const kept = files.filter((file) => !excluded.some((pattern) => matches(relative(path, file), pattern)));
  if (kept.length > 0) return kept.sort();
  const why = files.length > 0 ? "all of the folder's files are excluded" : "the folder holds no report";
  throw new TwokeyError("unreadable_report", `${path}: ${why}`);
}

/** A pattern without a slash matches a name at any depth, and one that matches a folder takes all below it. */
function matches(path: string, pattern: string): boolean {
  const glob = pattern.includes("/") ? pattern.replace(/^\.?\/|\/$/g, "") : `**/${pattern}`;
  return [glob, `${glob}/**`].some((each) => minimatch(path.replaceAll(sep, "/"), each, { dot: true, nonegate: true }));
}

function formatFinder(formats: readonly string[], files: readonly string[]): (file: string) => string | undefined {
  const byFile = new Map<string, string>();
  for (const given of formats.filter((each) => each.includes("="))) {
    const split = given.lastIndexOf("=");
    const file = files.find((each) => join(each) === join(given.slice(0, split)));
    if (file === undefined)
      throw new TwokeyError("invalid_input", `--input-format ${given}: that file is not among the reports`);
    byFile.set(file, given.slice(split + 1));
  }
  const forAll = formats.findLast((each) => !each.includes("="));
  return (file) => byFile.get(file) ?? forAll;
}
