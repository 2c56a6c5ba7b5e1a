import type { Function as ShellFunction } from "unbash";
import type { Why } from "../../effects/effect.js";
import { absolute, eitherOf, SUPPLIED } from "../../effects/text.js";
import { FIELD_BREAK } from "./words.js";

/** Where a node of a script lies, for evidence. */
export type Position = (offset: number) => Why;

/** What one shell process may hold at some point of a script. */
export class ShellState {
  readonly variables: Map<string, readonly string[]>;
  readonly functions: Map<string, { node: ShellFunction; position: Position; called: boolean }>;
  folders: readonly string[];
  /** The folders before each `pushd`, and before the last `cd`. */
  readonly pushed: (readonly string[])[] = [];
  previous: readonly string[];
  /** The files that are being sourced. */
  sourcing = new Set<string>();
  /** The variables that programs are given. A star stands for all, as after `set -a`. */
  exported: Set<string>;

  constructor(
    folders: readonly string[],
    variables: ReadonlyMap<string, readonly string[]>,
    functions: ShellState["functions"] = new Map(),
    exported = new Set(variables.keys()),
  ) {
    this.folders = folders;
    this.previous = folders;
    this.variables = new Map(variables);
    this.functions = functions;
    this.exported = exported;
  }

  fork(): ShellState {
    const fork = new ShellState(this.folders, this.variables, this.functions, this.exported);
    fork.sourcing = this.sourcing;
    return fork;
  }

  environment(): Map<string, readonly string[]> {
    const given = new Map<string, readonly string[]>();
    for (const name of this.exported.has("*") ? this.variables.keys() : this.exported) {
      const values = this.variables.get(name);
      if (values && !/^[\d@]/.test(name)) given.set(name, values);
    }
    return given;
  }

  /** Runs code that may be passed over, so that afterwards both outcomes are possible. */
  maybe<T>(run: () => T): T {
    const { folders, variables } = this;
    const before = [...variables.values()];
    const result = run();
    if (this.folders !== folders) this.folders = [...new Set([...folders, ...this.folders])];
    // Code removes no variable but its own, so each keeps its position.
    let at = 0;
    variables.forEach((now, name) => {
      const values = before[at++];
      if (values && now !== values) variables.set(name, eitherOf(values, now));
    });
    return result;
  }

  variable(name: string): readonly string[] | undefined {
    if (name === "PWD") return this.folders.map(absolute);
    if (name === "OLDPWD") return this.previous.map(absolute);
    return this.variables.get(name === "*" ? "@" : name);
  }

  /** Each list is one that they may be. Without a list, the arguments are the caller's business. */
  setArguments(...lists: (readonly string[] | undefined)[]): void {
    const set = (name: string, pick: (args: readonly string[]) => string): unknown =>
      this.variables.set(name, eitherOf(lists.map((args) => (args ? pick(args) : SUPPLIED))));
    for (let n = 1; n <= 9; n++) set(String(n), (args) => args[n - 1] ?? "");
    set("@", (args) => FIELD_BREAK + args.join(FIELD_BREAK));
  }
}
