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

  constructor(
    folders: readonly string[],
    variables: ReadonlyMap<string, readonly string[]>,
    functions: ShellState["functions"] = new Map(),
  ) {
    this.folders = folders;
    this.previous = folders;
    this.variables = new Map(variables);
    this.functions = functions;
  }

  fork(): ShellState {
    return Object.assign(new ShellState(this.folders, this.variables, this.functions), { sourcing: this.sourcing });
  }

  /** Runs code that may be passed over, so that afterwards both outcomes are possible. */
  maybe<T>(run: () => T): T {
    const before = this.fork();
    const result = run();
    this.folders = [...new Set([...before.folders, ...this.folders])];
    for (const [name, values] of before.variables) {
      const now = this.variables.get(name) ?? [];
      if (now !== values) this.variables.set(name, eitherOf(values, now));
    }
    return result;
  }

  variable(name: string): readonly string[] | undefined {
    if (name === "PWD") return this.folders.map(absolute);
    if (name === "OLDPWD") return this.previous.map(absolute);
    return this.variables.get(name === "*" ? "@" : name);
  }

  /** Without a list, the arguments are the caller's business. */
  setArguments(args: readonly string[] | undefined): void {
    for (let n = 1; n <= 9; n++) this.variables.set(String(n), [args ? (args[n - 1] ?? "") : SUPPLIED]);
    this.variables.set("@", [args ? FIELD_BREAK + args.join(FIELD_BREAK) : SUPPLIED]);
  }
}
