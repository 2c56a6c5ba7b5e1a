import type { Subject } from "../domain/subject.js";
import { listArtifacts } from "../store/artifacts.js";
import { readFindingsAt, readHead } from "../store/documents.js";
import { searchGroups } from "../store/finding-groups.js";
import { layOver, readOverlay } from "../store/overlay.js";
import type { Artifact, Found, ListedRun } from "../store/registry-views.js";
import { actedOn } from "../store/remarks.js";
import { listRuns, runsAt, type StoredRun } from "../store/runs.js";
import type { Store } from "../store/store.js";
import type { Page } from "../store/views.js";
import { untouched } from "./after-review.js";
import { type Reader, shownTo } from "./reader.js";
import type { Catalogue, Runs } from "./service.js";

export function createCatalogue(store: Store, runs: Runs, reader: Reader): Catalogue {
  async function listed({ items: stored, next }: Page<StoredRun>): Promise<Page<ListedRun>> {
    const acted = await actedOn(store, stored);
    const items: ListedRun[] = [];
    for (const run of stored) {
      const counted = acted.has(run) && (await runs.render(run.stamp.id, { kind: "afterReview" }));
      const afterReview = counted ? JSON.parse(Buffer.from(counted.bytes).toString()) : untouched(run.summary.counts);
      items.push({ ...run.summary, afterReview });
    }
    return { items, next };
  }

  return {
    reviewedRuns: async (query) => listed(await listRuns(store, query)),
    async artifacts(query) {
      const { items, next } = await listed(await listArtifacts(store, query));
      return { items: items.map(artifactOf), next };
    },
    async searchFindings(query) {
      const { items: places, next } = await searchGroups(store, query);
      const [findings, bySeq] = await Promise.all([
        readFindingsAt(store, places),
        runsAt(store, [...new Set(places.map(({ seq }) => seq))]),
      ]);
      for (const run of await actedOn(store, [...bySeq.values()])) {
        const [overlay, head] = await Promise.all([readOverlay(store, run), readHead(store, run.seq)]);
        for (const [at, finding] of findings.entries()) {
          if (finding && places[at]?.seq === run.seq) findings[at] = shownTo(reader, layOver(finding, overlay, head));
        }
      }
      const items = places.flatMap(({ seq }, at): Found | [] => {
        const [run, finding] = [bySeq.get(seq)?.summary, findings[at]];
        return run && finding ? { runId: run.id, subject: run.subject as Subject, finding } : [];
      });
      return { items, next };
    },
  };
}

function artifactOf({ id: runId, ...run }: ListedRun): Artifact {
  const { name, version = null } = run.subject as Subject;
  return { name, version, badge: run.score.badge, runId, ...run };
}
