import { ROOT } from "../../../artifact/paths.js";
import { because, doubt, noteWrite, reach, type Site, useOfHandedPath } from "../../effects/site.js";
import { inTree, resolveValue, TOP, unanchored } from "../../effects/text.js";

/** What the commands that one script sets off have in common. */
export interface Session {
  /** The paths that they write. The tree's root stands for a command that may write anywhere. */
  readonly outputs: Set<string>;
  /** Scripts and targets that were already followed, and the ledgers that they were followed for. */
  readonly seen: Map<string, Set<Site["ledger"]>>;
  /** Scripts that are passed over, as tests are before publishing. */
  skips?: (script: string, packageRoot: string) => boolean;
  /** The files whose content is on its way through a pipe. */
  readonly filtered: Set<string>;
  /** The entry points of each bundle that was written. */
  readonly bundles: Map<string, readonly string[]>;
  /** Set for a release script. What it packs is the npm route's to say. */
  isRelease?: boolean;
  steps: number;
}

/** The circumstances of one command. */
export interface Call extends Site {
  readonly session: Session;
  /** Each variable's possible values. */
  readonly variables: ReadonlyMap<string, readonly string[]>;
  /** What is piped in; empty when nothing is. */
  readonly input: readonly string[];
  readonly depth: number;
}

/** What a command may print. Undefined when that is not known. */
export type Printed = readonly string[] | undefined;

/** Marks what a program reaches. One that returns no list prints something unknown. */
export type Tool = (args: readonly string[], call: Call, name: string) => unknown;

const MAX_STEPS = 50_000;
const MAX_DEPTH = 100;

export function newCall(site: Site): Call {
  return {
    ...site,
    session: { outputs: new Set(), seen: new Map(), filtered: new Set(), bundles: new Map(), steps: 0 },
    variables: new Map(),
    input: [],
    depth: 0,
  };
}

/** False once a script has grown past all bounds, which leaves the whole tree unknown. */
export function mayGoOn(call: Call): boolean {
  if (++call.session.steps <= MAX_STEPS && call.depth <= MAX_DEPTH) return true;
  call.ledger.unknown(ROOT, { ...call.why, rule: "the script is too large or too deeply nested to follow" });
  call.session.steps = MAX_STEPS;
  return false;
}

/** Ends cycles among scripts. */
export function isFirstVisit(call: Call, ...key: string[]): boolean {
  const id = key.join("\0");
  const ledgers = call.session.seen.get(id) ?? new Set();
  call.session.seen.set(id, ledgers);
  return ledgers.size < ledgers.add(call.ledger).size;
}

export function writes(value: string, call: Call): void {
  noteWrite(value, call);
  const path = inTree(resolveValue(call.cwd, value));
  if (path !== undefined) call.session.outputs.add(path);
}

/** A file of the tree whose absolute path is written to a profile or a client's settings will be used from there. */
export function writesText(texts: readonly string[], call: Call): void {
  const paths = texts
    .flatMap((text) => unanchored(text).split(/[\s"':;,=]+/))
    .filter((word) => word.startsWith(`${TOP}/`));
  const site = doubt(because({ ...call, ledger: call.ledger.atRuntime() }, "writes its path to a file"));
  for (const path of paths) reach(path, useOfHandedPath(path), site);
}

export function writesAnywhere(call: Call): void {
  call.session.outputs.add(ROOT);
}

/** Gives each of the names, which are separated by spaces, the same tool. */
export function named(names: string, tool: Tool): [string, Tool][] {
  return names.split(/\s+/).map((name) => [name, tool]);
}
