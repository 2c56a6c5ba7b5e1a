import { isSecretName } from "./patterns.js";

/**
 * What a field of a report holds, going by its name:
 * - `label`: a path, an id or a level. A password that happens to equal one must not change it.
 * - `secret`: a secret as a whole.
 * - `code`: a quotation from the scanned files.
 * - `message`: what the scanner says of the match, or the lines around it.
 * - `personal`: who made a commit, and what they wrote.
 */
export type FieldKind = "label" | "secret" | "code" | "message" | "personal" | "prose";

const LABEL =
  /^(?:\$schema|(?:rule_?|check_|test_|uriBase)?id|guid|level|kind|status|baselineState|(?:issue_|security-|max_)?severity|(?:file_?|skill_|target)?path|file(?:name)?|\w*uri|(?:partial)?fingerprints?|hashes|commit(?:Sha)?|\w*digest|(?:semantic)?version)$/i;
const CODE =
  /^(?:snippet|evidence|match|matched_text|before|lines|code|(?:svalue_)?abstract_content|arguments|raw|value|(?:print)?diff)$/i;
const MESSAGE = /^(?:message|Content|Highlighted|Line)$/;
const PERSONAL = /^(?:[aA]uthor|[eE]mail|Message|commitMessage)$/;

/** The kind of a field whose own name says nothing. */
export function kindWithin(parent: FieldKind, key: string): FieldKind {
  if (parent === "label") return /^(?:text|name|description)$/.test(key) ? "prose" : "label";
  return key === "text" && (parent === "code" || parent === "message") ? parent : "prose";
}

export function kindByName(key: string): FieldKind {
  if (LABEL.test(key)) return "label";
  if (CODE.test(key)) return "code";
  if (MESSAGE.test(key)) return "message";
  if (PERSONAL.test(key)) return "personal";
  return isSecretName(key) ? "secret" : "prose";
}
