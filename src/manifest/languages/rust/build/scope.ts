import type { Origin } from "./definitions.js";
import { union, type Value, widen } from "./value.js";

/** One call of a function. */
interface Frame extends Origin {
  readonly cwd: string;
  readonly returned: Value[];
}

/** The variables of one block. */
export class Scope {
  readonly frame: Frame;
  readonly #declared = new Map<string, Value>();
  /** What this block has put into the variables of the blocks around it. */
  readonly #assigned = new Map<string, Value>();
  readonly #outer: Scope | undefined;

  constructor(frame: Frame, outer?: Scope) {
    this.frame = frame;
    this.#outer = outer;
  }

  bind(names: readonly string[], value: Value): void {
    for (const name of names) this.#declared.set(name, value);
  }

  get(name: string): Value | undefined {
    return this.#declared.get(name) ?? this.#assigned.get(name) ?? this.#outer?.get(name);
  }

  assign(name: string, value: Value): void {
    (this.#declared.has(name) ? this.#declared : this.#assigned).set(name, value);
  }

  /** Evaluates a block that may or may not run. What it assigns adds to what the variables held. */
  maybe(block: (inner: Scope) => Value, merge = (before: Value, after: Value): Value => union([before, after])): Value {
    const inner = new Scope(this.frame, this);
    const result = block(inner);
    for (const [name, after] of inner.#assigned) this.assign(name, merge(this.get(name) ?? after, after));
    return result;
  }

  /** Evaluates a block that may run any number of times: once more, if the first time changed a variable. */
  repeatedly(block: (inner: Scope) => Value): Value {
    let changed = false;
    const merge = (before: Value, after: Value): Value => {
      const widened = widen(before, after, this.frame.cwd);
      changed ||= widened.texts.length > before.texts.length;
      return widened;
    };
    const first = this.maybe(block, merge);
    return changed ? union([first, this.maybe(block, merge)]) : first;
  }
}
