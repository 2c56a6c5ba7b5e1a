import { setTimeout } from "node:timers/promises";
import { storageFault } from "../store/faults.js";
import { type ClaimedJob, claimJob, failJob, readUpload, renewLeases, requeueAbandoned } from "../store/jobs.js";
import { Problem, toProblem } from "./problem.js";
import type { Runtime } from "./runtime.js";

/** A job that keeps killing its process must not do so for ever. */
const MAX_ATTEMPTS = 25;
/** A thread's death fails every run on it, the innocent ones too. */
const MAX_TRIES_AFTER_ERROR = 3;

interface JobTiming {
  /** How long after its worker's death a job is queued again. */
  readonly leaseMs: number;
  readonly pollMs: number;
}

/** Takes jobs from the shared queue. A job may be started twice, but its id lets it be stored only once. */
export class JobWorker {
  readonly #runtime: Runtime;
  readonly #timing: JobTiming;
  readonly #working = new Map<ClaimedJob, Promise<void>>();
  readonly #stopped = new AbortController();
  #nap = new AbortController();
  #draining = false;
  #claimFailing = false;
  #loops: Promise<void>[] = [];

  constructor(runtime: Runtime, timing: JobTiming = { leaseMs: 10_000, pollMs: 500 }) {
    this.#runtime = runtime;
    this.#timing = timing;
  }

  start(): void {
    this.#loops = [this.#claimJobs(), this.#keepLeases()];
  }

  /** Looks for a job now, and not at the next poll. */
  wake(): void {
    this.#nap.abort();
  }

  /** Takes no more jobs, waits for those in hand until `deadline` settles, and gives the rest back. */
  async stop(deadline: Promise<unknown>): Promise<void> {
    this.#draining = true;
    this.wake();
    await Promise.race([deadline, this.#loops[0]?.then(() => Promise.all(this.#working.values()))]);
    this.#stopped.abort();
    await Promise.all(this.#loops);
    const { store, log } = this.#runtime;
    await renewLeases(store, this.#held(), 0).catch((err: unknown) =>
      log.warn({ err }, "jobs could not be given back, and wait until their leases run out"),
    );
  }

  #held(): string[] {
    return [...this.#working.keys()].map(({ id }) => id);
  }

  async #claimJobs(): Promise<void> {
    while (!this.#draining) {
      this.#nap = new AbortController();
      const job = this.#working.size < this.#runtime.concurrency ? await this.#claim() : undefined;
      if (!job) await pause(this.#timing.pollMs, this.#nap.signal);
      else {
        const worked = this.#work(job).finally(() => {
          this.#working.delete(job);
          this.wake();
        });
        this.#working.set(job, worked);
      }
    }
  }

  async #claim(): Promise<ClaimedJob | undefined> {
    try {
      const job = await claimJob(this.#runtime.store, this.#timing.leaseMs);
      this.#claimFailing = false;
      return job;
    } catch (err) {
      if (!this.#claimFailing) this.#runtime.log.error({ err }, "no job can be taken until the database is back");
      this.#claimFailing = true;
      return undefined;
    }
  }

  async #keepLeases(): Promise<void> {
    const { store, log } = this.#runtime;
    const { signal } = this.#stopped;
    while (!signal.aborted) {
      try {
        await renewLeases(store, this.#held(), this.#timing.leaseMs);
        const jobs = await requeueAbandoned(store);
        if (jobs > 0) log.warn({ jobs }, "queued again the jobs of a worker that stopped");
      } catch (err) {
        log.error({ err }, "the job queue cannot be reached");
      }
      await pause(this.#timing.leaseMs / 4, signal);
    }
  }

  async #work(job: ClaimedJob): Promise<void> {
    const { store, log } = this.#runtime;
    try {
      if (job.attempts > MAX_ATTEMPTS) {
        throw new Problem(500, "job_abandoned", `The job's worker died ${MAX_ATTEMPTS} times. Send it again.`);
      }
      const upload = await this.#persistently(() => readUpload(store, job));
      if (upload === undefined) return;
      const triaged = await this.#runtime.triage(upload, job.token, [job.policy]);
      // The job's digest stands, in case another version of twokey accepted it.
      const { id, token, requestDigest } = job;
      await this.#persistently(() => this.#runtime.record(id, token, { ...triaged, requestDigest }));
    } catch (err) {
      if (this.#stopped.signal.aborted) return;
      const { status, code, message: detail } = toProblem(err);
      if (status >= 500) log.error({ err, job: job.id }, "job failed");
      else log.info({ job: job.id, code }, "job refused");
      // Left alone, its lease runs out and it is tried again.
      if (code === "internal_error" && job.attempts < MAX_TRIES_AFTER_ERROR) return;
      await failJob(store, job.id, { status, code, detail }).catch((cause: unknown) =>
        log.error({ err: cause, job: job.id }, "a job's failure could not be stored, so it will be tried again"),
      );
    }
  }

  /** Waits out a full disk or a restart, so that the model's work is not done twice. */
  async #persistently<T>(step: () => Promise<T>): Promise<T> {
    for (let wait = this.#timing.pollMs; ; wait = Math.min(wait * 2, this.#timing.leaseMs)) {
      try {
        return await step();
      } catch (err) {
        if (storageFault(err) === undefined || this.#stopped.signal.aborted) throw err;
        this.#runtime.log.error({ err }, "a job is waiting for the database");
        await pause(wait, this.#stopped.signal);
      }
    }
  }
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return setTimeout(ms, undefined, { signal }).catch(() => {});
}
