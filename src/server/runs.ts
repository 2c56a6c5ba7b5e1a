import { setImmediate } from "node:timers/promises";
import type { Finding } from "../domain/finding.js";
import { sha256 } from "../store/columns.js";
import {
  FINDINGS_DOCUMENT,
  listDocuments,
  POLICY_DOCUMENT,
  readDocument,
  readJson,
  readParts,
  unpackFindings,
} from "../store/documents.js";
import { FINDINGS_PER_PART } from "../store/pack-run.js";
import { layOver, readOverlay } from "../store/remarks.js";
import { findRun, listRuns, type StoredRun } from "../store/runs.js";
import type { Store } from "../store/store.js";
import type { DocumentKind } from "../store/tables.js";
import { demand } from "./access.js";
import { notFound } from "./problem.js";
import { type Reader, shownTo } from "./reader.js";
import type { Runtime } from "./runtime.js";
import type { Runs } from "./service.js";
import type { RunHandle } from "./work/shelf.js";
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

  async function handleOf(run: StoredRun): Promise<RunHandle> {
    const acts = [...(await readOverlay(store, run))];
    const overlay = new Map(acts.map(([fingerprint, each]) => [fingerprint, shownTo(reader, each)]));
    return { seq: run.seq, stamp: run.stamp, overlay };
  }

  async function* findings(id: string, from: number): AsyncGenerator<{ position: number; finding: Finding }> {
    const run = await storedRun(store, id);
    if (from >= run.summary.counts.total) return;
    const { overlay } = await handleOf(run);
    for (let first = Math.floor(from / FINDINGS_PER_PART); ; first += PARTS_A_TURN) {
      const parts = await readParts(store, run.seq, FINDINGS_DOCUMENT, { first, count: PARTS_A_TURN });
      for (const [offset, finding] of parts.flatMap(unpackFindings).entries()) {
        const position = first * FINDINGS_PER_PART + offset;
        if (position >= from) yield { position, finding: layOver(finding, overlay) };
      }
      if (parts.length < PARTS_A_TURN) return;
      await takeTurn();
      reader.signal?.throwIfAborted();
    }
  }

  return {
    runs: (query) => listRuns(store, query),
    summary: async (id) => (await storedRun(store, id)).summary,
    findings,
    async finding(id, findingId) {
      // Findings are numbered in order, from f1.
      const number = Number(/^f([1-9]\d{0,8})$/.exec(findingId)?.[1] ?? Infinity);
      for await (const { finding } of findings(id, number - 1)) if (finding.id === findingId) return finding;
      throw notFound("finding");
    },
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
    async render(id, view, beforeId) {
      const before = beforeId === undefined ? undefined : await handleOf(await storedRun(store, beforeId));
      const input = { view, run: await handleOf(await storedRun(store, id)), before };
      // A run never changes, and all that is laid over it is in the input, so no entry can go stale.
      const key = sha256(JSON.stringify(input, (_, value) => (value instanceof Map ? [...value] : value)));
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
