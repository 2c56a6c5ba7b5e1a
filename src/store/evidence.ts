import { TwokeyError } from "../domain/errors.js";
import type { TriageResult } from "../domain/result.js";
import type { Policy } from "../policy/schema.js";
import { toColumn } from "./columns.js";
import {
  FINDINGS_DOCUMENT,
  listDocuments,
  POLICY_DOCUMENT,
  RESULT_DOCUMENT,
  readDocument,
  readJson,
  readParts,
  unpackFindings,
} from "./documents.js";
import type { Store } from "./store.js";
import type { Overview } from "./views.js";

interface Evidence {
  /** As it was stored, with no later act laid over it. */
  readonly result: TriageResult;
  readonly policy: Policy;
  readonly reports: readonly { source: string; content: Uint8Array }[];
  readonly artifacts: Overview["artifacts"];
}

/** All that a replay needs, but for the artifact itself. */
export async function readEvidence(store: Store, id: string): Promise<Evidence> {
  // Only from the record, since an earlier format has no catalogue.
  const run = await store.db
    .selectFrom("runs")
    .select(["seq", "overview"])
    .where("id", "=", toColumn(id))
    .executeTakeFirst();
  if (run === undefined) throw new TwokeyError("invalid_input", `${store.label}: holds no run ${JSON.stringify(id)}`);
  const { seq } = run;
  const summary: Overview = JSON.parse(run.overview);
  const findings = (await readParts(store, seq, FINDINGS_DOCUMENT)).flatMap(unpackFindings);
  const reports = (await listDocuments(store, seq, "report")).map(async ({ source, position }) => ({
    source,
    content: await readDocument(store, seq, position),
  }));
  return {
    reports: await Promise.all(reports),
    result: { ...(await readJson<TriageResult>(store, seq, RESULT_DOCUMENT)), findings },
    policy: await readJson(store, seq, POLICY_DOCUMENT),
    artifacts: summary.artifacts,
  };
}
