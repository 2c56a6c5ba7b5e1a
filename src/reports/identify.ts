import { TwokeyError } from "../domain/errors.js";
import { fields, isFields } from "./fields.js";
import { TRY_SARIF } from "./json.js";
import type { Reader } from "./reader.js";
import { READERS, REPORT_FORMATS } from "./readers/index.js";

const namesOf = (reader: Reader): string[] => [reader.format, ...(reader.aliases ?? [])];

/** The other scanners that write a format. A report does not say which of them wrote it. */
export function otherWritersOf(format: string | null): string[] {
  return READERS.filter((reader) => reader.format === format).flatMap(({ aliases = [] }) => aliases);
}

export function readerNamed(format: string, name: string): Reader {
  const reader = READERS.find((candidate) => namesOf(candidate).includes(format.trim().toLowerCase()));
  if (reader) return reader;
  throw unknown(name, `${JSON.stringify(format.slice(0, 60))} is no report format`);
}

/** By content. The caller's word, or else the file's name, only decides what content cannot. */
export function readerFor(document: unknown, name: string, named: Reader | undefined): Reader {
  if (named?.recognises(document)) return named;
  const found = READERS.find((reader) => reader.recognises(document));
  if (named) {
    if (!found && named.allows?.(document)) return named;
    const other = found ? `; it looks like ${found.format}` : "";
    throw new TwokeyError("invalid_report", `${name}: is not in the format ${named.format}${other}`);
  }
  if (found) return found;
  const possible = READERS.filter((reader) => reader.allows?.(document));
  const fileName = name.slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1).toLowerCase();
  const hinted = possible.find((reader) => namesOf(reader).some((format) => fileName.includes(format)));
  if (hinted) return hinted;
  throw unknown(name, whyUnknown(document, possible.length > 0));
}

/** A line of a structured log. */
export function isLogRecord(document: unknown): boolean {
  if (!isFields(document) || !("msg" in document || "message" in document || "event" in document)) return false;
  const stamped = "level" in document || "time" in document || "timestamp" in document;
  return stamped && !READERS.some((reader) => reader.recognises(document));
}

function whyUnknown(document: unknown, ambiguous: boolean): string {
  const { runs, schemaVersion, counts } = fields(document);
  if (runs !== undefined) return "is SARIF of another version than 2.1.0";
  if (schemaVersion !== undefined && counts !== undefined) return "is a twokey result, not a scanner's report";
  // A document with content of its own is foreign, though some format would allow it.
  const isBare = Object.values(fields(document)).every((value) => typeof value !== "object" || isEmpty(value));
  if (!ambiguous || !isBare) return `is in no known report format. ${TRY_SARIF}`;
  return 'holds too little to tell its format; name it with --input-format, or "format" beside the content';
}

function isEmpty(value: object | null): boolean {
  return Object.keys(value ?? {}).length === 0;
}

function unknown(name: string, why: string): TwokeyError {
  return new TwokeyError("unknown_format", `${name}: ${why}. The formats are ${REPORT_FORMATS.join(", ")}.`);
}
