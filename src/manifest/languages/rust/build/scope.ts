import type { Origin } from "./definitions.js";
import { anyOf, type RustValue, widen } from "./value.js";

/** One call of a function. */
interface Frame extends Origin {
  readonly cwd: string;
  readonly returned: RustValue[];
}

/** The variables of one block. */
export class Scope {
  readonly frame: Frame;
  readonly #declared = new Map<string, RustValue>();
  /** What this block has put into the variables of the blocks around it. */
  readonly #assigned = new Map<string, RustValue>();
  readonly #outer: Scope | undefined;

  constructor(frame: Frame, outer?: Scope) {
    this.frame = frame;
    this.#outer = outer;
  }

  bind(names: readonly string[], value: RustValue): void {
    for (const name of names) this.#declared.set(name, value);
  }

  get(name: string): RustValue | undefined {
    return this.#declared.get(name) ?? this.#assigned.get(name) ?? this.#outer?.get(name);
  }

  assign(name: string, value: RustValue): void {
    (this.#declared.has(name) ? this.#declared : this.#assigned).set(name, value);
  }

  /** Evaluates a block that may or may not run. What it assigns adds to what the variables held. */
  maybe(
    block: (inner: Scope) => RustValue,
    merge = (before: RustValue, after: RustValue): RustValue => anyOf([before, after]),
  ): RustValue {
    const inner = new Scope(this.frame, this);
    const result = block(inner);
    for (const [name, after] of inner.#assigned) this.assign(name, merge(this.get(name) ?? after, after));
    return result;
  }

  /** Evaluates a block that may run any number of times: once more, if the first time changed a variable. */
  repeatedly(block: (inner: Scope) => RustValue): RustValue {
    let changed = false;
    const merge = (before: RustValue, after: RustValue): RustValue => {
      const widened = widen(before, after, this.frame.cwd);
      changed ||= widened.texts.length > before.texts.length;
      return widened;
    };
    const first = this.maybe(block, merge);
    return changed ? anyOf([first, this.maybe(block, merge)]) : first;
  }
}
