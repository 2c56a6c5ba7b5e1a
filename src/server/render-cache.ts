import { LRUCache } from "lru-cache";
import type { Download } from "./download.js";

const CACHED_BYTES = 128 * 1024 ** 2;
/** Stands for a key and its entry, so that many tiny renderings are bounded too. */
const OVERHEAD_BYTES = 1024;

interface Underway {
  readonly download: Promise<Download>;
  readonly stop: AbortController;
  readers: number;
}

/** Keeps what was rendered. Readers who ask at the same time share one rendering, which stops when all have left. */
export class RenderCache {
  readonly #done = new LRUCache<string, Download>({
    maxSize: CACHED_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + OVERHEAD_BYTES,
  });
  readonly #underway = new Map<string, Underway>();

  async get(
    key: string,
    signal: AbortSignal | undefined,
    render: (signal: AbortSignal) => Promise<Download>,
  ): Promise<Download> {
    const done = this.#done.get(key);
    if (done) return done;
    signal?.throwIfAborted();
    const underway = this.#underway.get(key) ?? this.#start(key, render);
    underway.readers++;
    const leave = (): void => {
      if (--underway.readers > 0) return;
      this.#underway.delete(key);
      underway.stop.abort(signal?.reason);
    };
    signal?.addEventListener("abort", leave);
    try {
      const download = await underway.download;
      this.#done.set(key, download);
      return download;
    } finally {
      signal?.removeEventListener("abort", leave);
      if (this.#underway.get(key) === underway) this.#underway.delete(key);
    }
  }

  #start(key: string, render: (signal: AbortSignal) => Promise<Download>): Underway {
    const stop = new AbortController();
    const underway = { download: render(stop.signal), stop, readers: 0 };
    this.#underway.set(key, underway);
    return underway;
  }
}
