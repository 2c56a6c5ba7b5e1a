import type { Finding } from "../../domain/finding.js";
import { dismissedFor } from "../../domain/outcome-under.js";
import type { TriageResult } from "../../domain/result.js";
import { type Fields, fields, items } from "../../reports/fields.js";
import { checkerSays, describeRemark } from "../wording.js";

/** Adds to a result and takes nothing from it. */
export function withVerdict(result: Fields, finding: Finding, run: TriageResult): Fields {
  const { id, fingerprint, severity, rawSeverity, outcome, code, reason, narrowed, reinstated, annotations } = finding;
  const twokey = { id, fingerprint, severity, rawSeverity, outcome, code, reason, narrowed, reinstated, annotations };
  // A suppression speaks for the overall verdict alone.
  const installs = run.installs && dismissedFor(run, finding).map((install) => install.id);
  return {
    ...result,
    ...(outcome === "dismissed" && { suppressions: [...items(result.suppressions), suppression(finding, run.review)] }),
    properties: { ...fields(result.properties), twokey: { ...twokey, dismissedFor: installs } },
  };
}

function suppression(finding: Finding, { model }: TriageResult["review"]): Fields {
  const { reason, classifier, checker, narrowed, reinstated } = finding;
  const justification = [
    `Key 1, the model ${model}, named ${reason}.`,
    `Key 2, the checker, agreed${narrowed ? ", for the narrowed choice of installs" : ""}: ${checkerSays(finding)}.`,
    ...(reinstated ? [`Reinstated ${describeRemark(reinstated)}`] : []),
  ];
  return {
    kind: "external",
    status: reinstated ? "rejected" : "accepted",
    justification: justification.join(" "),
    properties: { classifier: { model, ...classifier }, checker: { status: checker.status, files: checker.files } },
  };
}
