import { TwokeyError } from "../domain/errors.js";
import { DEFAULT_LIMITS, type Limits } from "../domain/limits.js";
import type { Scan } from "../domain/report.js";
import { Masker } from "../redact/masker.js";
import { maskingInNames } from "../redact/names.js";
import { checkSize } from "./check-size.js";
import { decodeText } from "./decode.js";
import { Malformed } from "./fields.js";
import { finishScans, type NamedScan, studyScans } from "./finish.js";
import { isLogRecord, readerFor, readerNamed } from "./identify.js";
import { type Document, parseDocuments } from "./json.js";
import { maskInPlace } from "./masked-text.js";
import type { Reader } from "./reader.js";

export { REPORT_FORMATS } from "./readers/index.js";

interface ReportFile {
  readonly content: string | Uint8Array;
  /** For error messages. */
  readonly name: string;
  /** Only needed when the content cannot tell. */
  readonly format?: string;
}

/** Every run in a report, with every finding, and with secrets masked. */
export function readReport(report: ReportFile, limits: Limits = DEFAULT_LIMITS): Scan[] {
  return readWithSecrets(report, limits).scans;
}

/** Also gives the secrets that the report revealed, to be hidden in the run's other reports, and those that work. */
export function readWithSecrets(
  { content, name, format }: ReportFile,
  limits: Limits,
): { scans: Scan[]; secrets: ReadonlySet<string>; working: string[] } {
  const text = decodeText(content, name, limits);
  const scans = text.trim() === "" ? [failedScan(name, format)] : draftScans(parse(text, name, limits), name, format);
  checkSize(scans, text, name, limits);
  const masker = new Masker();
  const working = scans.flatMap(({ findings }) =>
    findings.flatMap((each) => (each.verified && each.secrets?.[0]) || []),
  );
  return { scans: finishScans(scans, masker), secrets: masker.secrets, working };
}

/**
 * The whole report as text, unchanged but for masked secrets, its own and those `known` from elsewhere.
 * One that cannot be read is masked as far as it can be.
 */
export function maskedReportText(
  content: string | Uint8Array,
  limits: Limits = DEFAULT_LIMITS,
  known: Iterable<string> = [],
): string {
  const masker = Masker.knowing(known);
  const text = decodeText(content, "report", limits);
  const masked = maskInPlace(text, studyText(text, masker, limits), masker);
  return maskingInNames([...masker.secrets])(masked);
}

/** Each of a run's reports, with the secrets of all of them masked. */
export function maskedReportTexts(
  contents: readonly (string | Uint8Array)[],
  limits: Limits = DEFAULT_LIMITS,
): string[] {
  const known = contents.length > 1 ? secretsIn(contents, limits) : [];
  return contents.map((content) => maskedReportText(content, limits, known));
}

/** Every secret that any of a run's reports reveals. */
export function secretsIn(contents: readonly (string | Uint8Array)[], limits: Limits = DEFAULT_LIMITS): string[] {
  return contents.flatMap((content) => {
    const masker = new Masker();
    studyText(decodeText(content, "report", limits), masker, limits);
    return [...masker.secrets];
  });
}

function studyText(text: string, masker: Masker, limits: Limits): Document[] {
  const name = "report";
  let documents: Document[] = [];
  try {
    documents = parse(text, name, limits);
    for (const { value } of documents) masker.study(value);
    const scans = draftScans(documents, name, undefined);
    checkSize(scans, text, name, limits);
    studyScans(scans, masker);
  } catch (error) {
    if (!(error instanceof TwokeyError)) throw error;
  }
  return documents;
}

function parse(text: string, name: string, limits: Limits): Document[] {
  // Go writes a list that was never filled as null.
  if (text.trim() === "null") return [{ value: [], start: 0, end: text.length }];
  return parseDocuments(text, name, "unreadable_report", limits);
}

/** A scanner that crashes leaves an empty file. */
function failedScan(name: string, format: string | undefined): NamedScan {
  if (format === undefined) {
    const advice = "Name its format to record the scanner as incomplete.";
    throw new TwokeyError("unreadable_report", `${name}: is empty, so the scan failed. ${advice}`);
  }
  const run = namesFor(readerNamed(format, name), format);
  return { ...run, status: "incomplete", caveats: ["Its report is empty."], findings: [] };
}

function draftScans(documents: readonly Document[], name: string, format: string | undefined): NamedScan[] {
  const named = format === undefined ? undefined : readerNamed(format, name);
  const values = documents.map(({ value }) => value).filter((value) => !isLogRecord(value));
  const first = readerFor(values[0], name, named);
  const read = (reader: Reader, value: unknown): NamedScan[] => {
    try {
      return reader.read(value).map((scan) => ({ ...namesFor(reader, format), ...scan }));
    } catch (error) {
      if (!(error instanceof Malformed)) throw error;
      throw new TwokeyError("invalid_report", `${name}: is not a valid ${reader.format} report: ${error.message}`);
    }
  };
  if (first.stream) return read(first, values);
  return values.flatMap((value) => {
    const reader = readerFor(value, name, named);
    return read(reader, reader.stream ? [value] : value);
  });
}

function namesFor({ format, aliases }: Reader, asked: string | undefined): { name: string; format: string } {
  return { name: aliases?.find((alias) => alias === asked?.trim().toLowerCase()) ?? format, format };
}
