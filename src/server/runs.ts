import { setImmediate } from "node:timers/promises";
import type { Finding } from "../domain/finding.js";
import type { Manifest } from "../domain/manifest.js";
import type { TriageResult } from "../domain/result.js";
import {
  type DocumentInfo,
  FINDINGS_DOCUMENT,
  listDocuments,
  POLICY_DOCUMENT,
  RESULT_DOCUMENT,
  readDocument,
  readJson,
  readParts,
  unpackFindings,
} from "../store/documents.js";
import { FINDINGS_PER_PART } from "../store/pack-run.js";
import { layOver, readOverlay } from "../store/remarks.js";
import { findRun, listRuns, type StoredRun } from "../store/runs.js";
import type { Store } from "../store/store.js";
import { demand } from "./access.js";
import { notFound } from "./problem.js";
import type { Runs } from "./service.js";
import type { Runner, SealedDocument, SealedRun } from "./work/tasks.js";

/** How many parts are unpacked before other requests get a turn. */
const PARTS_A_TURN = 20;

export async function storedRun(store: Store, id: string): Promise<StoredRun> {
  const run = await findRun(store, id);
  if (run === undefined) throw notFound("run");
  return run;
}

export function createRuns(store: Store, runner: Runner): Runs {
  const seqOf = async (id: string): Promise<number> => (await storedRun(store, id)).seq;

  async function findReport(id: string, index: number): Promise<[seq: number, document: number]> {
    const seq = await seqOf(id);
    const report = (await listDocuments(store, seq, "report"))[index];
    if (report === undefined) throw notFound("report");
    return [seq, report.position];
  }

  return {
    runs: (query) => listRuns(store, query),
    summary: async (id) => (await storedRun(store, id)).summary,
    async run(id) {
      const run = await storedRun(store, id);
      const findings: Finding[] = [];
      for await (const { finding } of readFindings(store, run, 0)) findings.push(finding);
      return { ...run.stamp, ...(await readJson<TriageResult>(store, run.seq, RESULT_DOCUMENT)), findings };
    },
    async *findings(id, from) {
      yield* readFindings(store, await storedRun(store, id), from);
    },
    async finding(id, findingId) {
      for await (const { finding } of readFindings(store, await storedRun(store, id), 0)) {
        if (finding.id === findingId) return finding;
      }
      throw notFound("finding");
    },
    async manifests(id) {
      const seq = await seqOf(id);
      const entry = async ({ source, position }: DocumentInfo): Promise<[string, Manifest]> => [
        source,
        await readJson(store, seq, position),
      ];
      return Object.fromEntries(await Promise.all((await listDocuments(store, seq, "manifest")).map(entry)));
    },
    policy: async (id) => readJson(store, await seqOf(id), POLICY_DOCUMENT),
    async reports(id) {
      const reports = await listDocuments(store, await seqOf(id), "report");
      return reports.map(({ source, name, size, sha256 }, index) => ({ index, source, name, bytes: size, sha256 }));
    },
    maskedReport: async (id, index) =>
      runner.run("maskReport", await readParts(store, ...(await findReport(id, index)))),
    async rawReport(id, index, caller) {
      demand(caller, "read");
      return readDocument(store, ...(await findReport(id, index)));
    },
    async download(id, format) {
      const stored = await storedRun(store, id);
      const run = await sealedRun(store, stored);
      if (format !== "html") return runner.run("render", { run, format });
      const manifests = await sealedDocuments(store, stored.seq, "manifest");
      return runner.run("renderPanel", { run, manifests, reports: await sealedDocuments(store, stored.seq, "report") });
    },
    async diff(beforeId, afterId) {
      const before = await sealedRun(store, await storedRun(store, beforeId));
      return runner.run("diff", { before, after: await sealedRun(store, await storedRun(store, afterId)) });
    },
  };
}

async function* readFindings(
  store: Store,
  run: StoredRun,
  from: number,
): AsyncGenerator<{ position: number; finding: Finding }> {
  if (from >= run.summary.counts.total) return;
  const overlay = await readOverlay(store, run);
  for (let first = Math.floor(from / FINDINGS_PER_PART); ; first += PARTS_A_TURN) {
    const parts = await readParts(store, run.seq, FINDINGS_DOCUMENT, { first, count: PARTS_A_TURN });
    for (const [offset, finding] of parts.flatMap(unpackFindings).entries()) {
      const position = first * FINDINGS_PER_PART + offset;
      if (position >= from) yield { position, finding: layOver(finding, overlay) };
    }
    if (parts.length < PARTS_A_TURN) return;
    await setImmediate();
  }
}

async function sealedRun(store: Store, run: StoredRun): Promise<SealedRun> {
  // The head comes last, so that a run which is pruned meanwhile is missing and not empty.
  const findings = await readParts(store, run.seq, FINDINGS_DOCUMENT);
  const head = await readParts(store, run.seq, RESULT_DOCUMENT);
  if (head.length === 0) throw notFound("run");
  return { stamp: run.stamp, head, findings, overlay: await readOverlay(store, run) };
}

async function sealedDocuments(store: Store, seq: number, kind: "manifest" | "report"): Promise<SealedDocument[]> {
  const documents = await listDocuments(store, seq, kind);
  return Promise.all(
    documents.map(async ({ source, name, position }) => ({
      source,
      name,
      parts: await readParts(store, seq, position),
    })),
  );
}
