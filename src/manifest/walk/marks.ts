export type Marked = "installed" | "unknown";

/** One install's first answer of each status for each file, by the file's position in the tree. */
export class Marks {
  /** The answers that hold for every file of the tree. */
  readonly whole: Partial<Record<Marked, number>> = {};
  readonly #files = { installed: new Map<number, number>(), unknown: new Map<number, number>() };
  readonly #ranges = new Set<string>();
  /** Positions in the order of their first marks: each status may list a file once. */
  readonly order: number[] = [];
  readonly #size: number;

  constructor(size: number) {
    this.#size = size;
  }

  /** Whether no file is left to be outside. */
  get isFull(): boolean {
    return this.whole.installed !== undefined || this.whole.unknown !== undefined;
  }

  isInstalled(index: number): boolean {
    return this.whole.installed !== undefined || this.#files.installed.has(index);
  }

  /** Whether code that is in doubt reaches the file, though other code may surely do so. */
  isDoubted(index: number): boolean {
    return this.#files.unknown.has(index);
  }

  /** Undefined for a file that is outside. */
  answerAt(index: number): number | undefined {
    const { installed, unknown } = this.#files;
    return installed.get(index) ?? this.whole.installed ?? unknown.get(index) ?? this.whole.unknown;
  }

  /** Marks a half-open range of files, and gives the number that it went through. */
  mark(start: number, end: number, status: Marked, answer: () => number): number {
    if (this.whole.installed !== undefined || this.whole[status] !== undefined) return 0;
    if (end - start === this.#size) {
      this.whole[status] = answer();
      return 0;
    }
    if (end - start > 1 && this.#ranges.size === this.#ranges.add(`${status} ${start} ${end}`).size) return 0;
    let made: number | undefined;
    for (let index = start; index < end; index++) {
      if (this.#files[status].has(index)) continue;
      made ??= answer();
      if (!this.#files.installed.has(index)) this.order.push(index);
      this.#files[status].set(index, made);
    }
    return end - start;
  }

  /** Gives every file that is not installed this answer, whatever doubt it had. */
  doubtAll(answer: number): void {
    this.#files.unknown.clear();
    this.whole.unknown = answer;
  }
}
