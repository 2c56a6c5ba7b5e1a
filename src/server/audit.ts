import { type Finding, MAX_NOTE_LENGTH, type Remark } from "../domain/finding.js";
import { listDecisions, sampleDecisions } from "../store/decisions.js";
import { decisionsOn, type FindingDecision } from "../store/finding-decisions.js";
import { recordRemark } from "../store/remarks.js";
import type { Store } from "../store/store.js";
import type { RemarkKind } from "../store/tables.js";
import { refusalRate, totalDecisions } from "../store/totals.js";
import { chainState, verifyChain } from "../store/verify-chain.js";
import type { Decision, Verification } from "../store/views.js";
import { demand } from "./access.js";
import { streamDecisionsCsv } from "./decisions-csv.js";
import { Problem } from "./problem.js";
import { type Reader, shownTo } from "./reader.js";
import { storedRun } from "./runs.js";
import type { Audit, Runs } from "./service.js";

/** Callers who come while a store is being verified share the one reading. */
const verifying = new WeakMap<Store, Promise<Verification>>();

export function createAudit(store: Store, runs: Runs, reader: Reader): Audit {
  const shown = (decision: Decision): Decision => ({ ...decision, finding: shownTo(reader, decision.finding) });
  const decisions: Audit["decisions"] = async (filter, paging = {}) => {
    const { items, next } = await listDecisions(store, filter, paging);
    return { items: items.map(shown), next };
  };

  const remarkOf =
    (kind: RemarkKind): Audit["annotate"] =>
    async (runId, findingId, { note, public: isPublic = false }, caller): Promise<Remark> => {
      const token = demand(caller, "review").name;
      if (note.trim() === "" || note.length > MAX_NOTE_LENGTH) {
        throw new Problem(400, "invalid_input", `note: write 1 to ${MAX_NOTE_LENGTH} characters`);
      }
      const finding = await runs.finding(runId, findingId);
      checkFits(kind, finding, decisionsOn(await runs.judgements(runId), finding));
      const run = { ...(await storedRun(store, runId)), id: runId };
      // The record cannot be changed, so a secret must not get into it.
      const masked = await runs.maskNote(runId, note);
      return recordRemark(store, run, {
        kind,
        token,
        fingerprint: finding.fingerprint,
        note: masked,
        public: isPublic,
      });
    };

  return {
    decisions,
    totals: (filter) => totalDecisions(store, filter),
    sample: async (filter, size, seed) => (await sampleDecisions(store, filter, size, seed)).map(shown),
    decisionsCsv: (filter) => streamDecisionsCsv((paging) => decisions(filter, paging)),
    refusalRate: (filter) => refusalRate(store, filter),
    chain: () => chainState(store),
    async verify(caller) {
      demand(caller, "read");
      const verification = verifying.get(store) ?? verifyChain(store).finally(() => verifying.delete(store));
      verifying.set(store, verification);
      return verification;
    },
    reinstate: remarkOf("reinstatement"),
    annotate: remarkOf("annotation"),
  };
}

function checkFits(kind: RemarkKind, { outcome, reinstated }: Finding, decisions: readonly FindingDecision[]): void {
  if (kind === "annotation") {
    if (decisions.length > 0) return;
    throw new Problem(409, "wrong_outcome", `Only a refusal or a dismissal takes a note. This finding is ${outcome}.`);
  }
  if (!decisions.some((each) => each.outcome === "dismissed")) {
    throw new Problem(
      409,
      "wrong_outcome",
      `Only a dismissal can be reinstated. This finding has the outcome ${outcome}, and is dismissed for no install.`,
    );
  }
  if (reinstated) throw new Problem(409, "already_reinstated", `${reinstated.by} has reinstated this finding already.`);
}
