import type { FieldKind } from "../redact/field-kinds.js";
import type { Masker } from "../redact/masker.js";
import { type Document, endOfString } from "./json.js";

const BEFORE_COLON = /\s*:/y;

/** Rewrites only the strings that hold a secret, so that layout, key order and numbers stay as they were. */
export function maskInPlace(text: string, documents: readonly Document[], masker: Masker): string {
  let masked = "";
  let done = 0;
  for (const { start, end } of documents) {
    masked += masker.text(text.slice(done, start)) + maskDocument(text.slice(start, end), masker);
    done = end;
  }
  return masked + masker.text(text.slice(done));
}

function maskDocument(json: string, masker: Masker): string {
  const enclosing: FieldKind[] = [];
  let kind: FieldKind = "prose";
  let masked = "";
  let done = 0;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === "{") enclosing.push(kind);
    else if (character === "}") kind = enclosing.pop() ?? "prose";
    else if (character === '"') {
      const end = endOfString(json, at);
      const value: string = JSON.parse(json.slice(at, end));
      BEFORE_COLON.lastIndex = end;
      const isKey = BEFORE_COLON.test(json);
      if (isKey) kind = masker.kindOf(value, enclosing.at(-1) ?? "prose");
      const replacement = masker.text(value, isKey ? "label" : kind);
      if (replacement !== value) {
        masked += json.slice(done, at) + JSON.stringify(replacement);
        done = end;
      }
      at = end - 1;
    }
  }
  return masked + json.slice(done);
}
