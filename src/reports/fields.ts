/** Scanners' JSON is read field by field: what is odd is kept as far as it can be, and only a broken list is an error. */
export type Fields = Readonly<Record<string, unknown>>;

/** A report that cannot be read without losing findings. `readReport` adds the file's name. */
export class Malformed extends Error {}

const NOTHING: Fields = Object.freeze({});

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An empty object for anything else, so that a chain of optional fields needs no checks. */
export function fields(value: unknown): Fields {
  return isFields(value) ? value : NOTHING;
}

export function items(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** A list in which findings stand. Skipping any part of it would shorten the report. */
export function records(value: unknown, where: string): readonly Fields[] {
  if (!Array.isArray(value)) throw new Malformed(`${where} must be a list`);
  const odd = value.findIndex((item) => !isFields(item));
  if (odd >= 0) throw new Malformed(`${where}[${odd}] must be an object`);
  return value;
}

/** For scanners that leave an empty list out. */
export function optionalRecords(value: unknown, where: string): readonly Fields[] {
  return value === undefined || value === null ? [] : records(value, where);
}

/** Findings that stand under their file's or package's name. */
export function keyed(value: unknown, where: string): [string, unknown][] {
  if (!isFields(value)) throw new Malformed(`${where} must be an object`);
  return Object.entries(value);
}

/** Undefined when empty. */
export function text(value: unknown): string | undefined {
  if (typeof value === "number") return String(value);
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function texts(value: unknown): string[] {
  return items(value).flatMap((item) => text(item) ?? []);
}

/** A keyword, whatever its letter case, width or full stop. */
export function keyword(value: unknown): string | undefined {
  return text(value)?.normalize("NFKC").trim().toLowerCase().replace(/\.$/, "");
}

export function number(value: unknown): number | undefined {
  const parsed = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof parsed === "number" && Number.isFinite(parsed) ? parsed : undefined;
}

/** Scanners write 0 or -1 for no line. */
export function lineNumber(value: unknown): number | undefined {
  const line = number(value);
  return line !== undefined && Number.isSafeInteger(line) && line > 0 ? line : undefined;
}

export function isTrue(value: unknown): boolean {
  return value === true || keyword(value) === "true";
}

/** Those of `keys` that `source` has. */
export function pick(source: Fields, keys: readonly string[]): Fields {
  return Object.fromEntries(keys.filter((key) => Object.hasOwn(source, key)).map((key) => [key, source[key]]));
}

export function omit(source: Fields, keys: readonly string[]): Fields {
  return Object.fromEntries(Object.entries(source).filter(([key]) => !keys.includes(key)));
}

/** "Title: description", or whichever there is. */
export function titled(title: unknown, description: unknown): string {
  const [head, body] = [text(title), text(description)];
  if (head === undefined || body === undefined) return head ?? body ?? "";
  return body.startsWith(head) ? body : `${head}: ${body}`;
}
