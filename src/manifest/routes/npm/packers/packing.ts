import type { Step } from "../../../../domain/manifest.js";
import type { Tree } from "../../../tree/tree.js";

/** What one packer takes from a package's folder. Files are known by their position in `tree.paths`. */
export class Packing {
  readonly tree: Tree;
  readonly root: string;
  readonly start: number;
  readonly end: number;
  /** Paths that it takes from outside the folder, or through a link. */
  readonly extras: string[] = [];
  readonly #packed: Uint8Array;
  readonly #reasons: (Step | undefined)[];

  constructor(tree: Tree, root: string) {
    this.tree = tree;
    this.root = root;
    [this.start, this.end] = tree.rangeUnder(root);
    this.#packed = new Uint8Array(this.end - this.start);
    this.#reasons = new Array(this.end - this.start);
  }

  /** `step` is the rule that decided, if any did. */
  pack(index: number, step?: Step): void {
    this.#packed[index - this.start] = 1;
    this.#reasons[index - this.start] = step;
  }

  leaveOut(from: number, to: number, step: Step | undefined): void {
    this.#reasons.fill(step, from - this.start, to - this.start);
  }

  has(index: number): boolean {
    return this.#packed[index - this.start] === 1;
  }

  reason(index: number): Step | undefined {
    return this.#reasons[index - this.start];
  }
}
