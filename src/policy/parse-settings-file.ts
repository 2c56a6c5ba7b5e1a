import { createRequire } from "node:module";
import type { ParseError } from "jsonc-parser";
import { type InputErrorCode, messageOf, TwokeyError } from "../domain/errors.js";
import { DEFAULT_LIMITS } from "../domain/limits.js";
import { decodeText } from "../reports/decode.js";

/** Their parser is slow, and a registry record may come from anyone. */
const LIMITS = { ...DEFAULT_LIMITS, reportBytes: 1024 ** 2 };

/** People edit these files by hand, so comments and trailing commas are fine, and a repeated key is an error. */
export function parseSettingsFile(bytes: Uint8Array, name: string, code: InputErrorCode): unknown {
  const { parse, printParseErrorCode, visit } = createRequire(import.meta.url)(
    "jsonc-parser",
  ) as typeof import("jsonc-parser");
  try {
    const text = decodeText(bytes, name, LIMITS);
    if (text.trim() === "") throw new Error("is empty");
    if (text.trimStart().startsWith("```"))
      throw new Error("starts with a Markdown fence; keep only the JSON inside it");
    const errors: ParseError[] = [];
    const settings: unknown = parse(text, errors, { allowTrailingComma: true });
    const lineAt = (offset: number): number => text.slice(0, offset).split("\n").length;
    if (errors[0])
      throw new Error(`not valid JSON: ${printParseErrorCode(errors[0].error)} on line ${lineAt(errors[0].offset)}`);

    const seen = new Set<string>();
    visit(text, {
      onObjectProperty(key, offset, _length, _line, _column, parents) {
        const path = [...parents(), key].join(".");
        if (key === "__proto__") throw new Error(`${path} on line ${lineAt(offset)} is no setting`);
        if (seen.has(path)) throw new Error(`${path} is given again on line ${lineAt(offset)}`);
        seen.add(path);
      },
    });
    return settings;
  } catch (cause) {
    const message = cause instanceof TwokeyError ? cause.message : `${name}: ${messageOf(cause)}`;
    throw new TwokeyError(code, message, { cause });
  }
}
