import { countExpired, prune, retentionCutoff } from "../../store/prune.js";
import type { DatabaseFlags } from "../service-options.js";
import { withStore } from "../with-store.js";

export interface PruneFlags extends DatabaseFlags {
  readonly retention: number;
  readonly dryRun?: boolean;
}

export async function pruneAction({ db, retention, dryRun }: PruneFlags): Promise<void> {
  const cutoff = retentionCutoff(new Date(), retention);
  const runs = await withStore(db, (store) => (dryRun ? countExpired : prune)(store, cutoff));
  console.log(`${dryRun ? "Would remove" : "Removed"} ${runs} ${runs === 1 ? "run" : "runs"} stored before ${cutoff}.`);
}
