import type { Worker } from "node:worker_threads";
import type { Reply } from "./encoder-worker.js";

interface Job {
  readonly text: string;
  resolve(reply: Reply): void;
  reject(error: unknown): void;
}

interface Thread {
  readonly worker: Worker;
  /** In the order of their replies. */
  readonly jobs: Job[];
  isReady: boolean;
}

/** A thread takes a second or two to start, so a further one is worth it only after this many texts for each. */
const TEXTS_FOR_A_THREAD = 100;
/** One to work on and one waiting, so that a thread never waits for this one. */
const JOBS_A_THREAD = 2;

/** Shares one queue of texts between workers, which it starts as the work grows. */
export class Threads {
  readonly #start: () => Worker;
  readonly #most: number;
  readonly #threads = new Set<Thread>();
  readonly #queue: Job[] = [];
  #texts = 0;

  constructor(start: () => Worker, most: number) {
    this.#start = start;
    this.#most = most;
  }

  run(text: string): Promise<Reply> {
    return new Promise((resolve, reject) => {
      const { size } = this.#threads;
      const isBusy = ++this.#texts > size * TEXTS_FOR_A_THREAD && this.#queue.length > 0;
      if (size === 0 || (isBusy && size < this.#most)) this.#add();
      this.#queue.push({ text, resolve, reject });
      this.#deal();
    });
  }

  #add(): void {
    const thread: Thread = { worker: this.#start(), jobs: [], isReady: false };
    this.#threads.add(thread);
    thread.worker.on("message", (reply: Reply | "ready") => {
      if (reply === "ready") thread.isReady = true;
      else thread.jobs.shift()?.resolve(reply);
      this.#deal();
    });
    thread.worker.on("error", (error) => {
      this.#threads.delete(thread);
      this.#texts = 0;
      const orphans = this.#threads.size === 0 ? this.#queue.splice(0) : [];
      for (const { reject } of [...thread.jobs, ...orphans]) reject(error);
    });
  }

  #deal(): void {
    for (const { worker, jobs, isReady } of this.#threads) {
      for (const job of isReady ? this.#queue.splice(0, JOBS_A_THREAD - jobs.length) : []) {
        jobs.push(job);
        worker.postMessage(job.text);
      }
    }
    for (const { worker, jobs } of this.#threads) {
      // An idle model must not keep the process alive.
      if (jobs.length + this.#queue.length > 0) worker.ref();
      else worker.unref();
    }
  }
}
