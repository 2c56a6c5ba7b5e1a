import { remember } from "../../tree/remember.js";
import { flatten, UNKNOWN, union, type Values } from "./values.js";

/** The variables of a module, a class or one call. No condition is decided: every branch runs. */
export class Scope {
  readonly variables = new Map<string, Values>();
  /** Names declared `global` or `nonlocal`. */
  readonly shared = new Set<string>();
  readonly returned: Values[] = [];
  readonly yielded: Values[] = [];
  readonly parent: Scope | undefined;
  /** For each open branch, all the values that its variables have had. */
  readonly #branches: Map<string, Values>[] = [];

  constructor(parent?: Scope) {
    this.parent = parent;
  }

  get globals(): Scope {
    return this.parent?.globals ?? this;
  }

  lookUp(name: string): Values | undefined {
    return this.variables.get(name) ?? this.parent?.lookUp(name);
  }

  assign(name: string, values: Values): void {
    if (this.shared.has(name) && this.parent) this.parent.#holderOf(name).add(name, values);
    else this.#set(name, values);
  }

  /** An assignment that may or may not have happened by the time the variable is read. */
  add(name: string, values: Values): void {
    this.#set(name, union([this.variables.get(name) ?? [], values]));
  }

  /** Runs code that may be skipped, or left at any point. Gives the names that it assigned. */
  branch(work: () => void): string[] {
    const history = new Map<string, Values>();
    this.#branches.push(history);
    work();
    this.#branches.pop();
    for (const [name, values] of history) this.#set(name, values);
    return [...history.keys()];
  }

  /**
   * Runs a loop's body until it adds nothing, and for as long as the body asks.
   * A variable that keeps growing, as in `p = p.parent`, may be anything.
   */
  loop(body: () => boolean): void {
    const sizes = new Map<string, number>();
    const widened = new Set<string>();
    for (let pass = 0, again = true; again; pass++) {
      const assigned = this.branch(() => {
        again = body() || pass === 0;
      });
      for (const name of assigned) {
        const size = this.#textsIn(name);
        if (size > remember(sizes, name, () => size) && !widened.has(name)) {
          if (pass > 1) {
            widened.add(name);
            this.add(name, UNKNOWN);
          }
          again = true;
        }
        sizes.set(name, size);
      }
    }
  }

  #textsIn(name: string): number {
    const held = flatten(this.variables.get(name) ?? []);
    return new Set(held.flatMap((value) => (value.kind === "text" ? value.text : []))).size;
  }

  #set(name: string, values: Values): void {
    const history = this.#branches.at(-1);
    history?.set(name, union([history.get(name) ?? [], this.variables.get(name) ?? [], values]));
    this.variables.set(name, values);
  }

  #holderOf(name: string): Scope {
    return this.variables.has(name) || !this.parent ? this : this.parent.#holderOf(name);
  }
}
