import type { Function as ShellFunction } from "unbash";
import { ROOT } from "../../../artifact/paths.js";
import { isPattern, locate, splitAtWildcard } from "../../effects/locate.js";
import { because, doubt, reach, type Site } from "../../effects/site.js";
import { AWAY, absolute, inTree, isVague, resolveValue, SUPPLIED, union } from "../../effects/text.js";
import type { Why } from "../../routes/route.js";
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
    return new ShellState(this.folders, this.variables, this.functions);
  }

  /** Runs code that may be passed over, so that afterwards both outcomes are possible. */
  maybe<T>(run: () => T): T {
    const before = this.fork();
    const result = run();
    this.folders = [...new Set([...before.folders, ...this.folders])];
    for (const [name, values] of before.variables) {
      const now = this.variables.get(name) ?? [];
      if (now !== values) this.variables.set(name, union(values, now));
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

/** Where `cd` may lead. A folder that cannot be worked out is unknown. */
export function foldersNamed(value: string, site: Site): string[] {
  const { tree, root } = site.ledger;
  const resolved = resolveValue(site.cwd, value);
  if (resolved.startsWith(SUPPLIED)) return [site.cwd, ...foldersAmong(value, site)];
  const path = inTree(resolved);
  if (isVague(resolved)) {
    reach(value, "compile", doubt(because(site, "cd")));
    return path === undefined ? [site.cwd, root, ROOT] : [splitAtWildcard(path)[0], ...foldersAmong(path, site)];
  }
  if (path === undefined) return [AWAY];
  const real = tree.realPath(path);
  if (real !== undefined) return [real];
  const found = foldersAmong(value, site);
  return found.length > 0 || isPattern(path) ? found : [path];
}

function foldersAmong(value: string, { ledger: { tree, root }, cwd }: Site): string[] {
  return locate(tree, value, cwd, root)
    .paths.flatMap((path) => tree.realPath(path) ?? [])
    .filter((path) => tree.kind(path) === "folder");
}
