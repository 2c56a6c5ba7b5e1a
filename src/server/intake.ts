import { randomUUID } from "node:crypto";
import { sha256 } from "../store/columns.js";
import { enqueueJob, findJob, type Upload } from "../store/jobs.js";
import { readOverlay } from "../store/remarks.js";
import { isNew, SubmissionConflict } from "../store/submissions.js";
import type { Caller } from "../store/views.js";
import { demand } from "./access.js";
import { notFound, Problem } from "./problem.js";
import { bodyReader } from "./read-body.js";
import { storedRun } from "./runs.js";
import type { Runtime } from "./runtime.js";
import type { Access, Intake, Runs } from "./service.js";
import type { Policies } from "./work/tasks.js";

export interface IntakeOptions {
  readonly policies: Policies;
  /** Told of each new job, so that a worker in this process need not wait for its next poll. */
  readonly onQueued: () => void;
}

type Submitted = Awaited<ReturnType<Intake["submit"]>>;

export function createIntake(runtime: Runtime, parts: Access & Runs, { policies, onQueued }: IntakeOptions): Intake {
  const { store, runner } = runtime;
  const withBody = bodyReader(runtime.limits.bodyBytes);
  const underway = new Map<string, Promise<unknown>>();

  async function triage(id: string, token: string, upload: Upload): Promise<Submitted> {
    const triaged = await runtime.triage(upload, token, policies);
    if (!(await runtime.record(id, token, triaged))) return stored(id, true);
    const run = await storedRun(store, id);
    if ((await readOverlay(store, run)).size > 0) return stored(id, false);
    const start = Buffer.from(`${JSON.stringify(run.stamp).slice(0, -1)},`);
    return { id, replayed: false, json: Buffer.concat([start, triaged.json.subarray(1)]) };
  }

  async function stored(id: string, replayed: boolean): Promise<Submitted> {
    return { id, replayed, json: (await parts.download(id, "json")).bytes };
  }

  /** A retry that overtakes its first try waits for it, and does not ask the model again. */
  function afterEarlierTries(id: string, attempt: () => Promise<Submitted>): Promise<Submitted> {
    const result = (underway.get(id) ?? Promise.resolve()).then(attempt, attempt);
    underway.set(id, result);
    return result.finally(() => underway.get(id) === result && underway.delete(id));
  }

  return {
    async submit(request, caller) {
      const { name } = demand(caller, "submit");
      const id = idFromKey(request, caller);
      return withBody(request, (upload) => {
        if (id === undefined) return triage(randomUUID(), name, upload);
        return afterEarlierTries(id, async () => {
          const { requestDigest } = await runner.run("inspect", { upload, policies });
          return (await isNew(store.db, { id, token: name, requestDigest }))
            ? triage(id, name, upload)
            : stored(id, true);
        });
      }).catch(explainConflict);
    },

    async enqueue(request, caller) {
      const { name } = demand(caller, "submit");
      const id = idFromKey(request, caller) ?? randomUUID();
      await withBody(request, async (upload) => {
        const { requestDigest, policy } = await runner.run("inspect", { upload, policies });
        await enqueueJob(store, { id, token: name, requestDigest }, upload, policy);
      }).catch(explainConflict);
      const job = await findJob(store, id);
      onQueued();
      if (job === undefined) throw notFound("job");
      return job;
    },

    async job(id, caller) {
      const job = await findJob(store, id);
      const visible = parts.may(caller, "read") || job?.submittedBy === demand(caller, "submit").name;
      if (job === undefined || !visible) throw notFound("job");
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
