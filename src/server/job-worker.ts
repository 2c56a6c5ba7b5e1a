import { setTimeout } from "node:timers/promises";
import { storageFault } from "../store/faults.js";
import {
  type ClaimedJob,
  claimJob,
  failJob,
  readUpload,
  renewLeases,
  requeueAbandoned,
  stillOpen,
  type Upload,
} from "../store/jobs.js";
import { Problem, toProblem } from "./problem.js";
import type { Runtime } from "./runtime.js";
import { recordTriaged, triageUpload } from "./triage-upload.js";

/** A job that keeps killing its process must not do so for ever. */
const MAX_ATTEMPTS = 25;
/**
 * A worker's death counts against every job in its hand. So past this many, no job is taken beside one: it then either
 * ends, or is shown to be the cause without taking others with it.
 */
const SUSPECT_AFTER = 3;
/** The system may have killed the job's process through no fault of the job. A job past a limit gets no second try. */
const MAX_TRIES_AFTER_ERROR = 3;
/** Jobs that are slow to examine do not count against the concurrency, so that small ones are taken past them. */
const MAX_LONG_JOBS = 256;
const ENDED = new Error("The job was cancelled, or ended by another worker.");

interface InHand {
  readonly job: ClaimedJob;
  readonly stop: AbortController;
  isLong: boolean;
}

interface JobTiming {
  /** How long after its worker's death a job is queued again. */
  readonly leaseMs: number;
  readonly pollMs: number;
}

/** Takes jobs from the shared queue. A job may be started twice, but its id lets it be stored only once. */
export class JobWorker {
  readonly #runtime: Runtime;
  readonly #timing: JobTiming;
  readonly #working = new Map<InHand, Promise<void>>();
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

  /** Acts on a change now, and not at the next poll. */
  notice(change: "queued" | "cancelled"): void {
    if (change === "queued") this.#wake();
    // A failure shows when the leases are next renewed.
    else void this.#dropEnded().catch(() => {});
  }

  #wake(): void {
    this.#nap.abort();
  }

  async #dropEnded(): Promise<void> {
    const inHand = [...this.#working.keys()];
    const open = await stillOpen(
      this.#runtime.store,
      inHand.map(({ job }) => job),
    );
    for (const { job, stop } of inHand) if (!open.includes(job)) stop.abort(ENDED);
  }

  #hasRoom(): boolean {
    const inHand = [...this.#working.keys()];
    if (inHand.some(({ job, isLong }) => job.attempts > SUSPECT_AFTER && !isLong)) return false;
    const long = inHand.filter(({ isLong }) => isLong).length;
    return this.#working.size - Math.min(long, MAX_LONG_JOBS) < this.#runtime.concurrency;
  }

  /** Takes no more jobs, waits for those in hand until `deadline` settles, and gives the rest back. */
  async stop(deadline: Promise<unknown>): Promise<void> {
    this.#draining = true;
    this.#wake();
    await Promise.race([deadline, this.#loops[0]?.then(() => Promise.all(this.#working.values()))]);
    this.#stopped.abort();
    await Promise.all(this.#loops);
    const { store, log } = this.#runtime;
    await renewLeases(store, this.#held(), 0).catch((err: unknown) =>
      log.warn({ err }, "jobs could not be given back, and wait until their leases run out"),
    );
    for (const { stop } of this.#working.keys()) stop.abort(ENDED);
  }

  #held(): string[] {
    return [...this.#working.keys()].map(({ job }) => job.id);
  }

  async #claimJobs(): Promise<void> {
    while (!this.#draining) {
      this.#nap = new AbortController();
      const job = this.#hasRoom() ? await this.#claim() : undefined;
      if (!job) await pause(this.#timing.pollMs, this.#nap.signal);
      else {
        const inHand = { job, stop: new AbortController(), isLong: false };
        const worked = this.#work(inHand).finally(() => {
          this.#working.delete(inHand);
          this.#wake();
        });
        this.#working.set(inHand, worked);
      }
    }
  }

  async #claim(): Promise<ClaimedJob | undefined> {
    try {
      const job = await claimJob(this.#runtime.store, this.#timing.leaseMs);
      this.#claimFailing = false;
      this.#runtime.queueFailing = false;
      return job;
    } catch (err) {
      if (!this.#claimFailing) this.#runtime.log.error({ err }, "no job can be taken from the queue");
      this.#runtime.observe(err);
      this.#runtime.queueFailing = storageFault(err) === undefined;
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
        await this.#dropEnded();
        const jobs = await requeueAbandoned(store);
        if (jobs > 0) log.warn({ jobs }, "queued again the jobs of a worker that stopped");
      } catch (err) {
        log.error({ err }, "the job queue cannot be reached");
      }
      await pause(this.#timing.leaseMs / 4, signal);
    }
  }

  async #work(inHand: InHand): Promise<void> {
    const runtime = this.#runtime;
    const { store, log } = runtime;
    const { job, stop } = inHand;
    const { id, token, requestDigest, policy } = job;
    const holding = runtime.budget.open();
    try {
      if (job.attempts > MAX_ATTEMPTS) {
        throw new Problem(500, "job_abandoned", `The job's worker died ${MAX_ATTEMPTS} times. Send it again.`);
      }
      const upload = async (): Promise<Upload> => {
        const found = await readUpload(store, job);
        if (found === undefined) throw ENDED;
        return found;
      };
      const onLong = (isLong: boolean): void => {
        if (isLong && !inHand.isLong) this.#wake();
        inHand.isLong = isLong;
      };
      // A token's jobs share their turns, apart from its requests that wait for an answer.
      const order = { token, owner: `jobs of ${token}`, upload, holding, signal: stop.signal, onLong };
      const triaged = await this.#persistently(() => triageUpload(runtime, { ...order, policies: [policy] }));
      // The job's digest stands, in case another version of twokey accepted it.
      await this.#persistently(() => recordTriaged(runtime, { id, token, requestDigest, asJob: true }, triaged));
    } catch (err) {
      if (this.#stopped.signal.aborted || err === ENDED) return;
      const { status, code, message: detail } = toProblem(err);
      if (status >= 500) log.error({ err, job: job.id }, "job failed");
      else log.info({ job: job.id, code }, "job refused");
      // Left alone, its lease runs out and it is tried again.
      if (code === "internal_error" && job.attempts < MAX_TRIES_AFTER_ERROR) return;
      await failJob(store, job.id, { status, code, detail }, requestDigest).catch((cause: unknown) =>
        log.error({ err: cause, job: job.id }, "a job's failure could not be stored, so it will be tried again"),
      );
    } finally {
      holding.release();
    }
  }

  /** Waits out a full disk or a restart, so that the model's work is not done twice. */
  async #persistently<T>(step: () => Promise<T>): Promise<T> {
    for (let wait = this.#timing.pollMs; ; wait = Math.min(wait * 2, this.#timing.leaseMs)) {
      try {
        return await step();
      } catch (err) {
        if (storageFault(err) === undefined || this.#stopped.signal.aborted) throw err;
        this.#runtime.observe(err);
        this.#runtime.log.error({ err }, "a job is waiting for the database");
        await pause(wait, this.#stopped.signal);
      }
    }
  }
}

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return setTimeout(ms, undefined, { signal }).catch(() => {});
}
