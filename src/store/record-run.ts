import { setImmediate } from "node:timers/promises";
import { placeRun } from "./catalogue.js";
import { type Append, nameLink, withChain } from "./chain.js";
import { addEvent } from "./events.js";
import { storageFault } from "./faults.js";
import { isOpen, removeJob } from "./jobs.js";
import { keepManifests } from "./manifests.js";
import type { PackedRun } from "./pack-run.js";
import type { Db, Store } from "./store.js";
import { isNew, type Submission } from "./submissions.js";

interface Waiting {
  readonly submission: Submission;
  readonly packed: PackedRun;
  resolve(created: boolean): void;
  reject(error: unknown): void;
}

/** A store is listed while its queue is being written. */
const queues = new WeakMap<Store, Waiting[]>();

/**
 * Stores a run and ends its job, both or neither. False when the run was there already, or its job was cancelled.
 * Runs that arrive together share a commit, since waiting for the disk costs more than writing them.
 */
export function recordRun(store: Store, submission: Submission, packed: PackedRun): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const waiting = { submission, packed, resolve, reject };
    const queue = queues.get(store);
    if (queue) queue.push(waiting);
    else void drain(store, [waiting]);
  });
}

async function drain(store: Store, queue: Waiting[]): Promise<void> {
  queues.set(store, queue);
  while (queue.length > 0) {
    await setImmediate();
    await writeGroup(store, queue.splice(0));
  }
  queues.delete(store);
}

async function writeGroup(store: Store, group: readonly Waiting[]): Promise<void> {
  try {
    const answers = await withChain(store, async (trx, append) => {
      const created: boolean[] = [];
      for (const waiting of group) created.push(await writeRun(store, trx, append, waiting));
      return created;
    });
    for (const [index, { resolve }] of group.entries()) resolve(answers[index] as boolean);
  } catch (error) {
    if (group.length === 1 || storageFault(error) === "unavailable") for (const { reject } of group) reject(error);
    // One run's conflict or size must not cost the others.
    else for (const waiting of group) await writeGroup(store, [waiting]);
  }
}

async function writeRun(store: Store, trx: Db, append: Append, { submission, packed }: Waiting): Promise<boolean> {
  const { id, token, requestDigest, asJob } = submission;
  if (asJob && !(await isOpen(trx, id, requestDigest))) return false;
  if (!(await isNew(trx, submission))) return false;
  const link = await append("run", ({ seq, at }) => ({
    runs: [{ seq, at, id, token, request_digest: requestDigest, ...packed.run }],
    documents: packed.documents.map((row) => ({ seq, ...row })),
    parts: packed.parts.map((row) => ({ seq, ...row })),
    decisions: packed.decisions.map((row) => ({ seq, at, ...row })),
  }));
  const { subject, score, counts } = packed.outline;
  const { current = false, replaced: from = score.badge } = subject
    ? await placeRun(trx, { seq: link.seq, subject, badge: score.badge }, packed.groups)
    : {};
  const data = { id, subject, score, counts, current, record: nameLink(link) };
  await addEvent(trx, link.at, { type: "run.completed", data });
  if (from !== score.badge)
    await addEvent(trx, link.at, { type: "badge.changed", data: { id, subject, from, to: score.badge } });
  await keepManifests(store, trx, packed.manifests);
  await removeJob(store, trx, id);
  return true;
}
