import { isSecretName } from "./patterns.js";

/**
 * What a field of a report holds, going by its name:
 * - `label`: a path, an id or a level. A password that happens to equal one must not change it.
 * - `secret`: a secret as a whole.
 * - `code`: a quotation from the scanned files.
 * - `personal`: who made a commit, and what they wrote.
 */
export type FieldKind = "label" | "secret" | "code" | "personal" | "prose";

const LABEL =
  /^(?:\$schema|(?:rule_?|check_|test_|uriBase)?id|guid|level|kind|status|baselineState|(?:issue_|security-|max_)?severity|(?:file_?|skill_|target)?path|file(?:name)?|target|\w*uri|(?:partial)?fingerprints?|hashes|commit(?:Sha)?|\w*digest|(?:semantic)?version)$/i;
const CODE =
  /^(?:snippet|evidence|match|matched_(?:text|string)|before|lines|code|content|highlighted|(?:svalue_)?abstract_content|arguments|raw)$/i;
const PERSONAL = /^(?:[aA]uthor|[eE]mail|Message|commitMessage)$/;

/** `parent` is the kind of the object that holds the field. */
export function kindOf(key: string, parent: FieldKind, known: Map<string, FieldKind>): FieldKind {
  let kind = known.get(key);
  if (kind === undefined) {
    kind = kindByName(key);
    known.set(key, kind);
  }
  if (kind !== "prose") return kind;
  if (parent === "label" && !/^(?:text|name|description|message)$/.test(key)) return "label";
  return parent === "code" && key === "text" ? "code" : "prose";
}

function kindByName(key: string): FieldKind {
  if (LABEL.test(key)) return "label";
  if (CODE.test(key)) return "code";
  if (PERSONAL.test(key)) return "personal";
  return isSecretName(key) ? "secret" : "prose";
}
