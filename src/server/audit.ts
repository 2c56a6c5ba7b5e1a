import { listDecisions, sampleDecisions } from "../store/decisions.js";
import type { Store } from "../store/store.js";
import { refusalRate, totalDecisions } from "../store/totals.js";
import { chainState, verifyAndKeep } from "../store/verify-chain.js";
import type { Decision, KeptVerification } from "../store/views.js";
import { demand } from "./access.js";
import { streamDecisionsCsv } from "./decisions-csv.js";
import { type Reader, shownTo } from "./reader.js";
import type { Audit } from "./service.js";

/** Callers who come while a store is being verified share the one reading. */
const verifying = new WeakMap<Store, Promise<KeptVerification>>();

export function createAudit(store: Store, reader: Reader): Audit {
  const shown = (decision: Decision): Decision => ({ ...decision, finding: shownTo(reader, decision.finding) });
  const decisions: Audit["decisions"] = async (filter, paging = {}) => {
    const { items, next } = await listDecisions(store, filter, paging);
    return { items: items.map(shown), next };
  };

  return {
    decisions,
    totals: (filter) => totalDecisions(store, filter),
    sample: async (filter, size, seed) => (await sampleDecisions(store, filter, size, seed)).map(shown),
    decisionsCsv: (filter) => streamDecisionsCsv((paging) => decisions(filter, paging)),
    refusalRate: (filter) => refusalRate(store, filter),
    async chain() {
      const state = await chainState(store);
      const { lastVerification: last } = state;
      return reader.seesNotes || !last ? state : { ...state, lastVerification: { ...last, by: "a reader" } };
    },
    async verify(caller) {
      const { name } = demand(caller, "read");
      const verification = verifying.get(store) ?? verifyAndKeep(store, name).finally(() => verifying.delete(store));
      verifying.set(store, verification);
      return verification;
    },
  };
}
