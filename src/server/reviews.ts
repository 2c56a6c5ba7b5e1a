import { type Finding, MAX_NOTE_LENGTH } from "../domain/finding.js";
import { maskText } from "../redact/mask.js";
import { decisionsOn, type Judgements } from "../store/finding-decisions.js";
import { inboxRuns } from "../store/inbox.js";
import { readOverlay } from "../store/overlay.js";
import { pageSize, readCursor, toPage } from "../store/paging.js";
import { lastActBy, listRemarks, recordRemark, revisionOf } from "../store/remarks.js";
import type { Act, InboxItem, RemarkKind } from "../store/review-views.js";
import type { Store } from "../store/store.js";
import { stemOf } from "../triage/repeats.js";
import { demand } from "./access.js";
import { matcherOf } from "./finding-query.js";
import { notFound, Problem } from "./problem.js";
import { storedRun } from "./runs.js";
import type { Reviews, Runs, Selection } from "./service.js";

/** Bounds the work for one page of the inbox. */
const RUNS_LOOKED_AT = 1000;

export function createReviews(store: Store, runs: Runs): Reviews {
  async function* select(runId: string, selection: Selection): AsyncGenerator<Finding> {
    if ("filter" in selection) {
      const matches = matcherOf(selection.filter);
      for await (const { finding } of runs.findings(runId, 0, selection.installs)) if (matches(finding)) yield finding;
      return;
    }
    const wanted = new Set(selection.findings);
    if (wanted.size === 1) return yield await runs.finding(runId, selection.findings[0] as string);
    for await (const { finding } of runs.findings(runId, 0)) if (wanted.delete(finding.id)) yield finding;
    if (wanted.size > 0) throw notFound("finding");
  }

  return {
    async act(runId, selection, { kind, verdict, note: typed, public: isPublic = false, once }, caller) {
      const by = demand(caller, "review").name;
      if (typed.trim() === "" || typed.length > MAX_NOTE_LENGTH) {
        throw new Problem(400, "invalid_input", `note: write 1 to ${MAX_NOTE_LENGTH} characters`);
      }
      const stored = await storedRun(store, runId);
      const run = { ...stored, id: runId, subject: stored.summary.subject };
      const judgements = await runs.judgements(runId);
      // The record cannot be changed, so a secret must not get into it.
      const note = await runs.maskNote(runId, typed);
      const isSame = (act: Act): boolean =>
        act.kind === kind && act.verdict === verdict && act.note === note && (act.public ?? false) === isPublic;

      // Whoever loses a race looks again at what the winner did.
      for (;;) {
        const revision = await revisionOf(store.db, run);
        const last = once ? await lastActBy(store, run, by) : undefined;
        const done = new Set(last && isSame(last) ? last.findings : []);
        const fingerprints: string[] = [];
        const objections: Problem[] = [];
        let [skipped, isRepeat] = [0, done.size > 0];
        for await (const finding of select(runId, selection)) {
          const objection = objectionTo(kind, finding, judgements);
          if (objection === undefined) fingerprints.push(finding.fingerprint);
          else if (skipped++ === 0) objections.push(objection());
          const isOnlyOne = "findings" in selection && selection.findings.length === 1;
          if (!done.has(finding.id) && (objection === undefined || isOnlyOne)) isRepeat = false;
        }
        if (last && isRepeat) return last;
        if (fingerprints.length === 0)
          throw objections[0] ?? new Problem(409, "nothing_selected", "No finding matches.");
        const act = await recordRemark(
          store,
          run,
          { kind, verdict, by, note, public: isPublic, fingerprints },
          revision,
        );
        if (act) return act;
      }
    },

    async remarks(query, caller) {
      demand(caller, "read");
      const { items, next } = await listRemarks(store, query);
      // Format version 1 stored notes as they were typed.
      return { items: items.map((act) => ({ ...act, note: maskText(act.note) })), next };
    },

    async inbox(paging, caller) {
      demand(caller, "read");
      const looked = await inboxRuns(store, readCursor(paging, 1)?.[0] ?? Number.MAX_SAFE_INTEGER, RUNS_LOOKED_AT + 1);
      const items: InboxItem[] = [];
      let passed = 0;
      for (const { id, latest, mayHaveWork, ...run } of looked.slice(0, RUNS_LOOKED_AT)) {
        if (items.length === pageSize(paging)) break;
        passed++;
        if (!mayHaveWork) continue;
        // An appeal that has reached the current run is open or answered there.
        const later = latest === null ? undefined : [...(await readOverlay(store, { ...run, seq: latest }))];
        const passedOn = later?.flatMap(([fingerprint, { assessment }]) => (assessment ? stemOf(fingerprint) : []));
        const { bytes } = await runs.render(id, { kind: "inbox", passedOn });
        const item: InboxItem = JSON.parse(Buffer.from(bytes).toString());
        if (item.findings.length > 0) items.push(item);
      }
      return { items, next: toPage(looked, passed, ({ seq }) => [seq]).next };
    },
  };
}

/** Made on demand, since a large selection may skip thousands. */
function objectionTo(kind: RemarkKind, finding: Finding, judgements: Judgements): (() => Problem) | undefined {
  const { id, outcome, reinstated } = finding;
  const conflict = (code: string, detail: string) => (): Problem => new Problem(409, code, detail);
  if (kind === "withdrawal" && !reinstated) return conflict("not_reinstated", `Finding ${id} is not reinstated.`);
  if (kind !== "reinstatement") return undefined;
  if (reinstated) return conflict("already_reinstated", `${reinstated.by} has reinstated finding ${id} already.`);
  if (decisionsOn(judgements, finding).some((each) => each.outcome === "dismissed")) return undefined;
  return conflict(
    "wrong_outcome",
    `Only a dismissal can be reinstated. Finding ${id} has the outcome ${outcome}, and is dismissed for no install.`,
  );
}
