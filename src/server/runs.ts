import { setImmediate } from "node:timers/promises";
import type { Finding } from "../domain/finding.js";
import type { TriageResult } from "../domain/result.js";
import { sha256 } from "../store/columns.js";
import {
  FINDINGS_DOCUMENT,
  listDocuments,
  POLICY_DOCUMENT,
  readDocument,
  readHead,
  readJson,
  readParts,
  unpackFindings,
} from "../store/documents.js";
import { readOverlay } from "../store/overlay.js";
import { FINDINGS_PER_PART } from "../store/pack-run.js";
import { revisionOf } from "../store/remarks.js";
import { findRun, listRuns, type StoredRun } from "../store/runs.js";
import type { Store } from "../store/store.js";
import type { DocumentKind } from "../store/tables.js";
import { demand } from "./access.js";
import { notFound } from "./problem.js";
import { type Reader, shownTo } from "./reader.js";
import { type RunHandle, viewOf } from "./run-view.js";
import type { Runtime } from "./runtime.js";
import type { Runs } from "./service.js";
import type { SealedDocument } from "./work/tasks.js";

/** How many parts are unpacked before other requests get a turn. */
const PARTS_A_TURN = 10;

export async function storedRun(store: Store, id: string): Promise<StoredRun> {
  const run = await findRun(store, id);
  if (run === undefined) throw notFound("run");
  return run;
}

export function createRuns({ store, runners, renderings }: Runtime, reader: Reader): Runs {
  const seqOf = async (id: string): Promise<number> => (await storedRun(store, id)).seq;
  const order = {
    owner: reader.name,
    host: { documents: (seq: number, kind: DocumentKind) => sealedDocuments(store, seq, kind) },
  };

  async function handleOf(run: StoredRun, installs: readonly string[] = []): Promise<RunHandle> {
    const revision = await revisionOf(store.db, run);
    const acts = revision === 0 ? [] : [...(await readOverlay(store, run))];
    const overlay = new Map(acts.map(([fingerprint, each]) => [fingerprint, shownTo(reader, each)]));
    return { seq: run.seq, stamp: run.stamp, overlay, revision, installs };
  }

  async function headOf(seq: number): Promise<Omit<TriageResult, "findings">> {
    const head = await readHead(store, seq);
    if (head === undefined) throw notFound("run");
    return head;
  }

  async function* findings(
    id: string,
    from: number,
    installs: readonly string[] = [],
  ): AsyncGenerator<{ position: number; finding: Finding }> {
    const run = await storedRun(store, id);
    const handle = await handleOf(run, installs);
    const head = installs.length > 0 || handle.overlay.size > 0 ? await headOf(run.seq) : undefined;
    // Even past the end, so that a wrong selector gets its error.
    for (
      let first = Math.floor(Math.min(from, run.summary.counts.total) / FINDINGS_PER_PART);
      ;
      first += PARTS_A_TURN
    ) {
      const parts = await readParts(store, run.seq, FINDINGS_DOCUMENT, { first, count: PARTS_A_TURN });
      const stored = parts.flatMap(unpackFindings);
      const shown = head ? viewOf(handle, { ...head, findings: stored }).findings : stored;
      for (const [offset, finding] of shown.entries()) {
        const position = first * FINDINGS_PER_PART + offset;
        if (position >= from) yield { position, finding };
      }
      if (parts.length < PARTS_A_TURN) return;
      await takeTurn();
      reader.signal?.throwIfAborted();
    }
  }

  return {
    async runs(query) {
      const { items, next } = await listRuns(store, query);
      return { items: items.map(({ summary }) => summary), next };
    },
    summary: async (id) => (await storedRun(store, id)).summary,
    findings,
    async finding(id, findingId, installs) {
      // Findings are numbered in order, from f1.
      const number = Number(/^f([1-9]\d{0,8})$/.exec(findingId)?.[1] ?? Infinity);
      for await (const { finding } of findings(id, number - 1, installs)) if (finding.id === findingId) return finding;
      throw notFound("finding");
    },
    judgements: async (id) => headOf(await seqOf(id)),
    policy: async (id) => readJson(store, await seqOf(id), POLICY_DOCUMENT),
    async reports(id) {
      const reports = await listDocuments(store, await seqOf(id), "report");
      return reports.map(({ source, name, size, sha256 }, index) => ({ index, source, name, bytes: size, sha256 }));
    },
    async rawReport(id, index, caller) {
      demand(caller, "read");
      const seq = await seqOf(id);
      const report = (await listDocuments(store, seq, "report"))[index];
      if (report === undefined) throw notFound("report");
      return readDocument(store, seq, report.position);
    },
    async render(id, view, { installs, before: beforeId } = {}) {
      const run = await handleOf(await storedRun(store, id), installs);
      const before = beforeId === undefined ? undefined : await handleOf(await storedRun(store, beforeId), installs);
      const input = { view, run, before };
      // A run never changes, and the installs and all that is laid over it are in the input, so no entry can go stale.
      const key = sha256(
        JSON.stringify([input, reader.seesNotes], (name, value) => (name === "overlay" ? undefined : value)),
      );
      return renderings.get(key, reader.signal, (signal) => runners.reads.run("render", input, { ...order, signal }));
    },
    async maskNote(id, note) {
      const run = await handleOf(await storedRun(store, id));
      return runners.reads.run("maskNote", { run, note }, { ...order, signal: reader.signal });
    },
  };
}

let lastTurn = Promise.resolve();

/** All readers together get one step in each round of the event loop, so that their number cannot slow it. */
function takeTurn(): Promise<void> {
  lastTurn = lastTurn.then(() => setImmediate());
  return lastTurn;
}

async function sealedDocuments(store: Store, seq: number, kind: DocumentKind): Promise<SealedDocument[]> {
  const sealed: SealedDocument[] = [];
  for (const { source, name, position } of await listDocuments(store, seq, kind)) {
    sealed.push({ source, name, parts: await readParts(store, seq, position) });
  }
  return sealed;
}
