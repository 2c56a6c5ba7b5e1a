import { setImmediate } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { type SourceText, sourceTextOf, stemOf } from "../triage/repeats.js";
import { FINDINGS_DOCUMENT, readParts, unpackFindings } from "./documents.js";
import type { Store } from "./store.js";

/** A finding as an act names it. Acts from before format 4 have only the fingerprint. */
export interface Target extends SourceText {
  readonly fingerprint: string;
  readonly id?: string;
  /** Its position among the repeats with the same lines around them, and among those with the same line. */
  readonly ranks?: readonly [around: number, line: number];
}

const MAX_CACHED_FINDINGS = 300_000;
const cached = new WeakMap<Store, LRUCache<number, RunIndex>>();

/** A run's findings, by all that tells them apart. */
export class RunIndex {
  readonly byFingerprint = new Map<string, Target>();
  readonly #alike = new Map<string, string[]>();
  readonly #unseen = new WeakMap<RunIndex, Map<string, string[]>>();

  add(id: string, fingerprint: string, text: SourceText): void {
    const join = (level: string, digest?: string): number => {
      const key = `${stemOf(fingerprint)} ${level} ${digest}`;
      if (!this.#alike.has(key)) this.#alike.set(key, []);
      return (this.#alike.get(key) as string[]).push(fingerprint) - 1;
    };
    join("any");
    const ranks = [join("around", text.around), join("line", text.line)] as const;
    this.byFingerprint.set(fingerprint, { id, fingerprint, ...text, ranks });
  }

  #sharing({ fingerprint }: Target, level: string, digest?: string): string[] | undefined {
    return this.#alike.get(`${stemOf(fingerprint)} ${level} ${digest}`);
  }

  /** All that may be an earlier run's finding. Undefined when no repeat has its text any more. */
  candidates(target: Target): readonly string[] | undefined {
    const { line, around } = target;
    if (line === undefined) return this.#sharing(target, "any") ?? [];
    return this.#sharing(target, "around", around) ?? this.#sharing(target, "line", line);
  }

  /** The repeats whose text the earlier run did not have. Any of them may be the target, edited. */
  unseenIn(earlier: RunIndex, target: Target): readonly string[] {
    const known = this.#unseen.get(earlier) ?? new Map<string, string[]>();
    this.#unseen.set(earlier, known);
    const stem = stemOf(target.fingerprint);
    const unseen =
      known.get(stem) ??
      (this.#sharing(target, "any") ?? []).filter((fingerprint) => {
        const line = this.byFingerprint.get(fingerprint)?.line;
        return line === undefined || !earlier.#sharing(target, "line", line);
      });
    known.set(stem, unseen);
    return unseen;
  }

  /** The one that is an earlier run's finding, unedited. Only repeats that nothing else tells apart go by order. */
  same(target: Target): string | undefined {
    const { fingerprint, line, around, ranks = [0, 0] } = target;
    const namesake = this.byFingerprint.get(fingerprint);
    if (line === undefined || (namesake && namesake.line === undefined)) return namesake?.fingerprint;
    return this.#sharing(target, "around", around)?.[ranks[0]] ?? this.#sharing(target, "line", line)?.[ranks[1]];
  }
}

/** Empty for a run that was pruned. */
export async function readRunIndex(store: Store, seq: number): Promise<RunIndex> {
  const cache =
    cached.get(store) ??
    new LRUCache<number, RunIndex>({
      maxSize: MAX_CACHED_FINDINGS,
      sizeCalculation: ({ byFingerprint }) => Math.min(byFingerprint.size + 10, MAX_CACHED_FINDINGS),
      ignoreFetchAbort: true,
      async fetchMethod(runSeq) {
        const index = new RunIndex();
        for (const part of await readParts(store, runSeq, FINDINGS_DOCUMENT)) {
          for (const finding of unpackFindings(part)) index.add(finding.id, finding.fingerprint, sourceTextOf(finding));
          await setImmediate();
        }
        return index;
      },
    });
  cached.set(store, cache);
  return cache.forceFetch(seq);
}
