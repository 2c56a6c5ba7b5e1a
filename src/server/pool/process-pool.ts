import { Pool } from "tarn";
import { TwokeyError } from "../../domain/errors.js";
import type { Load, Order, Runner, Runners, TaskName } from "../work/tasks.js";
import { FairQueue, type Release } from "./fair-queue.js";
import { WorkProcess } from "./work-process.js";

// On a starved machine the clock alone would call all work long, and restarting it would starve the machine further.
/** Work that has taken both moves to a slot for long work, as soon as one is free. */
const LONG_AFTER = { ms: 1000, cpuMs: 400 };
/** Failing that, it is stopped for waiting work after both of these, and starts again when it has such a slot. */
const GIVES_WAY_AFTER = { ms: 3000, cpuMs: 1000 };
const RESERVE = 1;
const TICK_MS = 50;
const IDLE_MS = 600_000;
const GAVE_WAY = Symbol("gave way");

export interface WorkLimits {
  readonly runSeconds: number;
  readonly runBytes: number;
}

interface PoolOptions extends WorkLimits {
  /** For quick work, and as many again for long work. */
  readonly slots: number;
  /** Loads a new process's code, off any task's clock. */
  readonly preload?: keyof Runners;
}

/**
 * Runs tasks in child processes, each under the limits. Size does not tell what input will cost, so all work starts in
 * a quick slot, and what turns out to be long must leave it.
 */
export class ProcessPool implements Runner {
  readonly #options: PoolOptions;
  readonly #quick: FairQueue;
  readonly #long: FairQueue;
  readonly #processes: Pool<WorkProcess>;
  readonly #alive = new Set<WorkProcess>();
  /** Started ahead of need, since a start takes seconds on a machine that long work keeps busy. */
  readonly #spares: Promise<WorkProcess>[] = [];
  #closed = false;

  constructor(options: PoolOptions) {
    this.#options = options;
    this.#quick = new FairQueue(options.slots, undefined, RESERVE);
    this.#long = new FairQueue(options.slots);
    this.#processes = new Pool({
      create: () => {
        if (this.#spares.length > 0) this.#addSpare();
        return this.#spares.shift() ?? this.#spawn();
      },
      validate: ({ usable }) => usable,
      destroy: (child) => child.kill(),
      min: options.slots,
      max: 2 * options.slots + RESERVE,
      idleTimeoutMillis: IDLE_MS,
      createTimeoutMillis: IDLE_MS,
      acquireTimeoutMillis: IDLE_MS,
      propagateCreateError: true,
    });
  }

  /** Starts processes ahead of the first work. One that cannot start fails that work, with the cause. */
  async warm(): Promise<void> {
    // A closed pool would wait for them, and keep this process alive.
    if (this.#closed) return;
    const started = Array.from({ length: this.#options.slots }, () => this.#processes.acquire().promise);
    await Promise.allSettled(started.map(async (child) => this.#processes.release(await child)));
  }

  /** From now on, has a process ready for each slot that may need a new one. */
  keepSpares(): void {
    while (this.#spares.length < this.#options.slots + RESERVE) this.#addSpare();
  }

  get load(): Load {
    const [quick, long] = [this.#quick, this.#long];
    return { slots: quick.slots, quick: quick.busy, long: long.busy, waiting: quick.waiting + long.waiting };
  }

  run = (async (name: TaskName, input: unknown, order: Order): Promise<unknown> => {
    const { owner, signal, spent } = order;
    try {
      return await this.#attempt(
        name,
        input,
        order,
        await this.#quick.take(owner, signal, spent?.ms !== undefined),
        false,
      );
    } catch (error) {
      if (error !== GAVE_WAY) throw error;
      return this.#attempt(name, input, order, await this.#long.take(owner, signal), true);
    }
  }) as Runner["run"];

  async close(): Promise<void> {
    this.#closed = true;
    const alive = [...this.#alive];
    for (const child of alive) child.kill();
    await Promise.all([this.#processes.destroy(), ...alive.map(({ ended }) => ended)]);
  }

  #addSpare(): void {
    // One at a time, so that their starts take little from the runs in hand, and the first is ready soon.
    const start = (): Promise<WorkProcess> => this.#spawn();
    const spare = this.#spares.at(-1)?.then(start, start) ?? start();
    // Its failure is for the work that gets it.
    spare.catch(() => {});
    this.#spares.push(spare);
  }

  async #spawn(): Promise<WorkProcess> {
    if (this.#closed) throw new Error("The pool is closed.");
    const child = new WorkProcess(this.#options.runBytes);
    this.#alive.add(child);
    void child.ended.then(() => this.#alive.delete(child));
    await child.run("preload", this.#options.preload).catch((error: unknown) => {
      child.kill();
      throw error;
    });
    return child;
  }

  async #attempt(name: TaskName, input: unknown, order: Order, taken: Release, startsLong: boolean): Promise<unknown> {
    const { owner, signal, spent = {}, host, onLong } = order;
    const { runSeconds } = this.#options;
    let [release, isLong] = [taken, startsLong];
    const child = await this.#processes.acquire().promise.catch((error: unknown) => {
      release();
      throw error;
    });

    let [ms, lastTick] = [0, performance.now()];
    const startCpuMs = child.cpuMs;
    const isPast = (mark: typeof LONG_AFTER): boolean => ms > mark.ms && child.cpuMs - startCpuMs > mark.cpuMs;
    const ticking = setInterval(() => {
      const now = performance.now();
      if (child.asking === 0) ms += now - lastTick;
      lastTick = now;
      if (ms + (spent.ms ?? 0) > runSeconds * 1000) {
        child.kill(new TwokeyError("limit_exceeded", `the work takes more than ${runSeconds} s (--run-timeout)`));
      } else if (!isLong && isPast(LONG_AFTER)) {
        onLong?.();
        const longSlot = this.#long.tryTake(owner);
        if (longSlot) {
          release();
          [release, isLong] = [longSlot, true];
        } else if (isPast(GIVES_WAY_AFTER) && this.#quick.waiting > 0) child.kill(GAVE_WAY);
      }
    }, TICK_MS);
    const leave = (): void => child.kill(signal?.reason);
    signal?.addEventListener("abort", leave);
    try {
      signal?.throwIfAborted();
      const output = await child.run(name, input, host);
      spent.ms = (spent.ms ?? 0) + ms;
      return output;
    } finally {
      clearInterval(ticking);
      signal?.removeEventListener("abort", leave);
      if (!child.usable) child.kill();
      this.#processes.release(child);
      release();
    }
  }
}
