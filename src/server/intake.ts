import { randomUUID } from "node:crypto";
import { sha256 } from "../store/columns.js";
import { findJob } from "../store/job-list.js";
import { enqueueJob, type Upload } from "../store/jobs.js";
import { revisionOf } from "../store/remarks.js";
import { isNew, SubmissionConflict } from "../store/submissions.js";
import type { Caller } from "../store/views.js";
import { demand, holds } from "./access.js";
import { untouched } from "./after-review.js";
import { presenceOf } from "./presence.js";
import { notFound, Problem } from "./problem.js";
import { bodyReader } from "./read-body.js";
import { createRuns, storedRun } from "./runs.js";
import type { Runtime } from "./runtime.js";
import type { Intake } from "./service.js";
import { type RunOrder, recordTriaged, triageUpload } from "./triage-upload.js";
import type { inspect, Policies } from "./work/intake-tasks.js";

export interface IntakeOptions {
  readonly policies: Policies;
  /** So that a worker in this process need not wait for its next poll. */
  readonly onJobs: (change: "queued" | "cancelled") => void;
}

type Submitted = Awaited<ReturnType<Intake["submit"]>>;

export function createIntake(runtime: Runtime, { policies, onJobs }: IntakeOptions): Intake {
  const { store, runners } = runtime;
  const withBody = bodyReader(runtime.limits.bodyBytes, runtime.budget);
  const underway = new Map<string, Promise<unknown>>();

  const inspected = (
    upload: Upload,
    owner: string,
    signal: AbortSignal,
    onTyped?: Parameters<Intake["enqueue"]>[2],
  ): ReturnType<typeof inspect> =>
    runners.intake.run("inspect", policies, {
      owner,
      signal,
      host: { upload: async () => upload, typed: async (fields) => onTyped?.(fields) },
    });

  async function triage(id: string, caller: Caller, order: RunOrder): Promise<Submitted> {
    const triaged = await triageUpload(runtime, order);
    const submission = { id, token: caller.name, requestDigest: triaged.requestDigest };
    if (!(await recordTriaged(runtime, submission, triaged))) return stored(id, caller, true);
    const run = await storedRun(store, id);
    if ((await revisionOf(store.db, run)) > 0) return stored(id, caller, false);
    const start = Buffer.from(
      `${JSON.stringify({ ...run.stamp, afterReview: untouched(triaged.counts) }).slice(0, -1)},`,
    );
    return { id, replayed: false, json: Buffer.concat([start, ...triaged.fields, Buffer.from("}")]) };
  }

  async function stored(id: string, caller: Caller, replayed: boolean): Promise<Submitted> {
    // Rendered beside the runs, since an answer to a submission must not wait for readers.
    const besideRuns = { ...runtime, runners: { ...runners, reads: runners.runs } };
    const runs = createRuns(besideRuns, { name: caller.name, seesNotes: holds(caller, "read") });
    return { id, replayed, json: (await runs.render(id, { kind: "download", format: "json" })).bytes };
  }

  /** A retry that overtakes its first try waits for it, and does not ask the model again. */
  function afterEarlierTries(id: string, attempt: () => Promise<Submitted>): Promise<Submitted> {
    const result = (underway.get(id) ?? Promise.resolve()).then(attempt, attempt);
    underway.set(id, result);
    return result.finally(() => underway.get(id) === result && underway.delete(id));
  }

  return {
    async submit(request, caller) {
      const { name: token } = demand(caller, "submit");
      const id = idFromKey(request, caller);
      const signal = presenceOf(request);
      return withBody(request, (upload, holding) => {
        const order = { token, owner: token, policies, upload: async () => upload, holding, signal };
        if (id === undefined) return triage(randomUUID(), caller, order);
        return afterEarlierTries(id, async () => {
          const { requestDigest } = await inspected(upload, token, signal);
          return (await isNew(store.db, { id, token, requestDigest }))
            ? triage(id, caller, order)
            : stored(id, caller, true);
        });
      }).catch(explainConflict);
    },

    async enqueue(request, caller, onTyped) {
      const { name: token } = demand(caller, "submit");
      const id = idFromKey(request, caller) ?? randomUUID();
      await withBody(request, async (upload) => {
        const { requestDigest, policy } = await inspected(upload, token, presenceOf(request), onTyped);
        await enqueueJob(store, { id, token, requestDigest }, upload, policy);
      }).catch(explainConflict);
      const job = await findJob(store, id);
      onJobs("queued");
      if (job === undefined) throw notFound("job");
      return job;
    },
  };
}

/** A key belongs to its token. Since the id follows from both, the database's unique ids keep the promise. */
function idFromKey({ headers }: Request, { name }: Caller): string | undefined {
  const key = headers.get("idempotency-key");
  if (key === null) return undefined;
  if (key === "" || key.length > 255)
    throw new Problem(400, "invalid_input", "Idempotency-Key: use 1 to 255 characters");
  // Laid out as a UUID of version 8.
  return sha256(JSON.stringify([name, key])).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}

function explainConflict(error: unknown): never {
  if (!(error instanceof SubmissionConflict)) throw error;
  throw new Problem(409, "idempotency_conflict", "This Idempotency-Key was used with a different body.");
}
