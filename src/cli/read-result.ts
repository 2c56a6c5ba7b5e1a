import type { z } from "zod";
import { describeIssues, TwokeyError } from "../domain/errors.js";
import { DEFAULT_LIMITS } from "../domain/limits.js";
import { decodeText } from "../reports/decode.js";
import { parseJson } from "../reports/json.js";
import { inputName, readInput } from "./read-files.js";

/** A result wraps the records of all its reports, each of which may itself reach the limits. */
const LIMITS = { ...DEFAULT_LIMITS, reportBytes: DEFAULT_LIMITS.unpackedBytes, nesting: DEFAULT_LIMITS.nesting + 10 };

/** A saved result, in any encoding that a report may have. `schema` covers the part that the caller needs. */
export async function readResult<T>(path: string, schema: z.ZodType<T>): Promise<T> {
  const name = inputName(path);
  const text = decodeText(await readInput(path), name, LIMITS, "invalid_input");
  const parsed = schema.safeParse(parseJson(text, name, "invalid_input", LIMITS));
  if (parsed.success) return parsed.data;
  throw new TwokeyError("invalid_input", `${name}: is not a twokey result (${describeIssues(parsed.error.issues)})`);
}
