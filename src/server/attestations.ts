import type { KeyObject } from "node:crypto";
import type { Store } from "../store/store.js";
import { headCovering } from "../store/verify-chain.js";
import { demand } from "./access.js";
import { Problem } from "./problem.js";
import { describeKey, seal } from "./proof/envelope.js";
import { PREDICATE_TYPE, STATEMENT_TYPE, type Statement } from "./proof/statement.js";
import { storedRun } from "./runs.js";
import type { Attestations, Runs } from "./service.js";

/** The first key signs, and all are published. */
export function createAttestations(store: Store, runs: Runs, keys: readonly KeyObject[]): Attestations {
  return {
    publicKeys: () => keys.map((key, at) => describeKey(key, at === 0)),
    async attest(id, installs, caller) {
      demand(caller, "read");
      const { seq, summary } = await storedRun(store, id);
      if (keys[0] === undefined)
        throw new Problem(409, "no_signing_key", "The service was started without --signing-key.");
      const { bytes } = await runs.render(id, { kind: "verdict" }, { installs });
      // Read last, so that the head covers every act that the verdict shows.
      const head = await headCovering(store, seq);
      if (head === undefined) {
        throw new Problem(409, "record_changed", "The run no longer matches the chain. Run twokey verify.");
      }
      const statement: Statement = {
        _type: STATEMENT_TYPE,
        subject: summary.artifacts.map(({ source, digest }) => ({
          name: source,
          digest: { twokeyTree: digest.replace("sha256:", "") },
        })),
        predicateType: PREDICATE_TYPE,
        predicate: { ...JSON.parse(Buffer.from(bytes).toString()), head, signedAt: store.clock().toISOString() },
      };
      return seal(Buffer.from(JSON.stringify(statement)), keys[0]);
    },
  };
}
