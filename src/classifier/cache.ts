import { hash } from "node:crypto";
import type { Model } from "./model.js";
import { digestOf } from "./prompt.js";

/** Where answers are kept between runs. Keys are 64 hex digits, and values are short JSON texts. */
export interface AnswerCache {
  /** The values of those keys that it holds. */
  getMany(keys: readonly string[]): Promise<ReadonlyMap<string, string>>;
  setMany(entries: ReadonlyMap<string, string>): Promise<void>;
}

export interface Remembered {
  readonly answer: unknown;
  /** The version of the model that gave it. */
  readonly version: string | null;
}

/** One model's answers about one artifact. A broken cache costs calls, never the run. */
export class ScopedCache {
  readonly #cache: AnswerCache | undefined;
  readonly #prefix: string;

  constructor(cache: AnswerCache | undefined, model: Model, scope: string) {
    this.#cache = cache;
    // Neighbours in a batch can sway an answer, so it is kept for the artifact that supplied them.
    this.#prefix = digestOf(model.id, model.address, model.promptDigest, model.answersAlone ? null : scope);
  }

  async recall(keys: readonly string[]): Promise<Map<string, Remembered>> {
    const found = new Map<string, Remembered>();
    if (this.#cache === undefined || keys.length === 0) return found;
    const keysByDigest = new Map(keys.map((key) => [this.#digestOf(key), key]));
    const stored = await this.#cache.getMany([...keysByDigest.keys()]).catch(() => []);
    for (const [digest, text] of stored) {
      const key = keysByDigest.get(digest);
      const entry = parseEntry(text);
      if (key !== undefined && entry !== undefined) found.set(key, entry);
    }
    return found;
  }

  async remember(answers: readonly [key: string, answer: unknown][], version: string | null): Promise<void> {
    if (this.#cache === undefined || answers.length === 0) return;
    const entries = new Map(answers.map(([key, answer]) => [this.#digestOf(key), JSON.stringify({ answer, version })]));
    await this.#cache.setMany(entries).catch(() => {});
  }

  /** One run's keys begin alike, so a database writes them to a few pages of its index and not to one each. */
  #digestOf(key: string): string {
    return this.#prefix.slice(-16) + hash("sha256", this.#prefix + key).slice(16);
  }
}

function parseEntry(text: string): Remembered | undefined {
  try {
    const { answer, version } = JSON.parse(text);
    return { answer, version: typeof version === "string" ? version : null };
  } catch {
    return undefined;
  }
}
