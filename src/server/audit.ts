import { type Finding, MAX_NOTE_LENGTH, type Remark } from "../domain/finding.js";
import { listDecisions, sampleDecisions } from "../store/decisions.js";
import { type RemarkKind, recordRemark } from "../store/remarks.js";
import type { Store } from "../store/store.js";
import { refusalRate, totalDecisions } from "../store/totals.js";
import { chainState, verifyChain } from "../store/verify-chain.js";
import type { Verification } from "../store/views.js";
import { demand } from "./access.js";
import { streamDecisionsCsv } from "./decisions-csv.js";
import { Problem } from "./problem.js";
import { storedRun } from "./runs.js";
import type { Audit, Runs } from "./service.js";

export function createAudit(store: Store, runs: Runs): Audit {
  let verifying: Promise<Verification> | undefined;

  const remarkOf =
    (kind: RemarkKind): Audit["annotate"] =>
    async (runId, findingId, note, caller): Promise<Remark> => {
      const token = demand(caller, "review").name;
      if (note.trim() === "" || note.length > MAX_NOTE_LENGTH) {
        throw new Problem(400, "invalid_input", `note: write 1 to ${MAX_NOTE_LENGTH} characters`);
      }
      const finding = await runs.finding(runId, findingId);
      checkFits(kind, finding);
      const run = { ...(await storedRun(store, runId)), id: runId };
      return recordRemark(store, run, { kind, token, fingerprint: finding.fingerprint, note });
    };

  return {
    decisions: (filter, paging = {}) => listDecisions(store, filter, paging),
    totals: (filter) => totalDecisions(store, filter),
    sample: (filter, size, seed) => sampleDecisions(store, filter, size, seed),
    decisionsCsv: (filter) => streamDecisionsCsv(store, filter),
    refusalRate: (filter) => refusalRate(store, filter),
    chain: () => chainState(store),
    async verify(caller) {
      demand(caller, "read");
      // Callers who come while it runs share the one reading.
      verifying ??= verifyChain(store).finally(() => {
        verifying = undefined;
      });
      return verifying;
    },
    reinstate: remarkOf("reinstatement"),
    annotate: remarkOf("annotation"),
  };
}

function checkFits(kind: RemarkKind, { outcome, reinstated }: Finding): void {
  if (kind === "annotation") {
    if (outcome === "refused" || outcome === "dismissed") return;
    throw new Problem(409, "wrong_outcome", `Only a refusal or a dismissal takes a note. This finding is ${outcome}.`);
  }
  if (outcome !== "dismissed") {
    throw new Problem(409, "wrong_outcome", `Only a dismissal can be reinstated. This finding is ${outcome}.`);
  }
  if (reinstated) throw new Problem(409, "already_reinstated", `${reinstated.by} has reinstated this finding already.`);
}
