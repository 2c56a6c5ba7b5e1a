import { type Fields, fields, isFields, items, keyword, number } from "../../reports/fields.js";

const LEVELS = ["none", "note", "warning", "error"];
const POSITIONS = ["startLine", "endLine", "startColumn", "endColumn"];
const NOT_IN_A_URI = /%(?![\da-fA-F]{2})|[^\w.~:/?#@!$&'()*+,;=%-]+/g;

/**
 * Mends the ways in which scanners break the SARIF schema. What cannot stay where it was moves to
 * `properties.original` of the object that held it, so nothing is lost.
 */
export function repair(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(repair);
  if (!isFields(value)) return value;
  const mended: [string, unknown][] = [];
  const original: [string, unknown][] = [];
  for (const [key, field] of Object.entries(value)) {
    const valid = mend(key, field);
    if (valid !== field) original.push([key, field]);
    if (valid !== undefined) mended.push([key, key === "properties" ? valid : repair(valid)]);
  }
  const result = Object.fromEntries(mended);
  if (original.length === 0) return result;
  return { ...result, properties: { ...fields(result.properties), original: Object.fromEntries(original) } };
}

/** The same value when it is valid, a valid spelling of it, or undefined when it has none. */
function mend(key: string, value: unknown): unknown {
  if (value === null) return undefined;
  if (key === "level") return LEVELS.find((level) => level === keyword(value));
  if (POSITIONS.includes(key)) return Number.isInteger(number(value)) && Number(value) > 0 ? Number(value) : undefined;
  if (key === "fixes")
    return items(value).every((fix) => items(fields(fix).artifactChanges).length > 0) ? value : undefined;
  if (key === "uri" && typeof value === "string") return asUri(value);
  if (key.endsWith("Uri") && typeof value === "string")
    return /^[a-z][a-z\d+.-]*:/i.test(value) ? asUri(value) : undefined;
  return key === "properties" ? withDistinctTags(value) : value;
}

function asUri(path: string): string {
  return path.replace(NOT_IN_A_URI, (text) =>
    text === "%"
      ? "%25"
      : encodeURIComponent(Buffer.from(text.replaceAll("\\", "/")).toString()).replaceAll("%2F", "/"),
  );
}

function withDistinctTags(properties: unknown): Fields | undefined {
  if (!isFields(properties)) return undefined;
  const { tags } = properties;
  const distinct = [...new Set(items(tags).filter((tag) => typeof tag === "string"))];
  const valid = tags === undefined || (Array.isArray(tags) && distinct.length === tags.length);
  return valid ? properties : { ...properties, tags: distinct };
}
