import type { DoubtCause } from "../../domain/manifest.js";

/** Work that cannot go on. Whatever it would still have reached is in doubt. */
export class GiveUp extends Error {
  readonly doubt: DoubtCause;

  constructor(doubt: DoubtCause, message: string) {
    super(message);
    this.doubt = doubt;
  }
}

/** Code or settings that are malformed, or of a form that is not read. */
export class Unreadable extends GiveUp {
  constructor(message: string) {
    super("unreadable", message);
  }
}

export class TooCostly extends GiveUp {
  constructor(message = "it takes too much work") {
    super("too_costly", message);
  }
}

/** twokey cannot work here on any tree. Were this taken for doubt, a run would end well and prove nothing. */
export class BrokenSetup extends Error {}

/** Any failure that the checker did not foresee is its own. Deep nesting and huge texts are the input's. */
export function causeOf(error: unknown): DoubtCause {
  if (error instanceof BrokenSetup) throw error;
  if (error instanceof GiveUp) return error.doubt;
  return error instanceof RangeError && /call stack|string length/.test(error.message) ? "too_costly" : "crash";
}

/** A step is about a look-up in the tree, or a microsecond. Steps and not time are counted, so that one tree always gets one answer. */
const BASE_STEPS = 5_000_000;
const STEPS_A_FILE = 500;

/** What one install may spend. */
export function stepsFor(files: number): number {
  return BASE_STEPS + STEPS_A_FILE * files;
}

/** A piece of work, done once, with what it cost. */
export interface Measured<T = unknown> {
  readonly value?: T;
  readonly failure?: { readonly error: unknown };
  readonly steps: number;
  /** The cached work that it used, which an install pays for once however often it is used. */
  readonly used: ReadonlySet<Measured>;
}

/** Counts the steps of the innermost piece of work, and stops it at the limit. */
export class Meter {
  readonly limit: number;
  /** All the steps that were really taken. */
  total = 0;
  #steps = 0;
  #allowed = Number.POSITIVE_INFINITY;
  #used = new Set<Measured>();

  constructor(limit: number) {
    this.limit = limit;
  }

  spend(steps: number): void {
    this.total += steps;
    this.#steps += steps;
    if (this.#steps > this.#allowed) throw new TooCostly();
  }

  /** The work in hand relies on this, whoever had it done first. */
  use(earlier: Measured): void {
    if (this.#used.has(earlier)) return;
    this.#used.add(earlier);
    this.#allowed -= earlier.steps;
    this.spend(0);
  }

  measure<T>(work: () => T, limit = this.limit): Measured<T> {
    const outer = [this.#steps, this.#allowed, this.#used] as const;
    [this.#steps, this.#allowed, this.#used] = [0, limit, new Set()];
    try {
      const value = work();
      // The work may have caught the refusal.
      this.spend(0);
      return { value, steps: this.#steps, used: this.#used };
    } catch (error) {
      if (error instanceof BrokenSetup) throw error;
      return { failure: { error }, steps: this.#steps, used: this.#used };
    } finally {
      [this.#steps, this.#allowed, this.#used] = outer;
    }
  }
}
