const MB = 1024 ** 2;
/** How many bodies of the largest size a process holds at one time. */
const BODIES_IN_MEMORY = 4;
const LEAST_BYTES = 256 * MB;
/** Requests up to this size have room of their own, which no large one can take. */
const SMALL_BYTES = MB;

/** What one request or job holds in memory, by what it is. */
export interface Holding {
  set(what: "body" | "unpacked" | "examination", bytes: number): void;
  /** Whether its body may grow to this size. */
  fits(bodyBytes: number): boolean;
  release(): void;
}

/** Counts the bytes that work in progress holds, and says when to take no more. */
export class IntakeBudget {
  readonly bytes: number;
  held = 0;
  #heldBySmall = 0;

  constructor(maxBodyBytes: number) {
    this.bytes = Math.max(maxBodyBytes * BODIES_IN_MEMORY, LEAST_BYTES);
  }

  open(): Holding {
    const own = { body: 0, unpacked: 0, examination: 0 };
    // What is unpacked lies in a child process, whose number and size are limited whatever small requests do.
    const small = (): number => (own.body <= SMALL_BYTES ? own.body + own.examination : 0);
    const set: Holding["set"] = (what, bytes) => {
      this.#heldBySmall -= small();
      this.held += bytes - own[what];
      own[what] = bytes;
      this.#heldBySmall += small();
    };
    return {
      set,
      fits: (bodyBytes) =>
        bodyBytes <= SMALL_BYTES
          ? this.#heldBySmall - own.body + bodyBytes <= LEAST_BYTES
          : this.held - own.body + bodyBytes <= this.bytes,
      release() {
        for (const what of ["body", "unpacked", "examination"] as const) set(what, 0);
      },
    };
  }
}
