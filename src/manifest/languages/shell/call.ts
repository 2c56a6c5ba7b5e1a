import { nameOf, ROOT } from "../../../artifact/paths.js";
import { mayReachArguments, mayReadWhatIsNamed } from "../../effects/handed.js";
import { because, doubt, noteWrite, reach, reachAnything, type Site, useOfHandedPath } from "../../effects/site.js";
import {
  absolute,
  describeValue,
  inTree,
  isVague,
  resolveValue,
  TOP,
  unanchored,
  weightOf,
} from "../../effects/text.js";
import { pathsInWord } from "../../tools/arguments.js";
import { toolNamed } from "../../tools/table.js";
import { TooCostly } from "../../tree/budget.js";

/** What the commands that one script sets off have in common. */
export interface Session {
  /** The paths that they write. The tree's root stands for a command that may write anywhere. */
  readonly outputs: Set<string>;

  /** Scripts that are passed over, as tests are before publishing. */
  skips?: (script: string, packageRoot: string) => boolean;
  /** The files whose content is on its way through a pipe. */
  readonly filtered: Set<string>;
  /** The entry points of each bundle that was written. */
  readonly bundles: Map<string, readonly string[]>;
  /** Those of the paths that would be packed if a build wrote them. Without it, any may be. */
  packs?: (places: readonly string[]) => ReadonlySet<string>;
  /** Set for a release script. What it packs is the npm route's to say. */
  isRelease?: boolean;
  steps: number;
  /** Finds the tool for a command. The tools call back into the shell, so it is given and not imported. */
  readonly dispatch: (argv: readonly string[], call: Call) => Printed;
}

/** The circumstances of one command. */
export interface Call extends Site {
  readonly session: Session;
  /** Each variable's possible values. */
  readonly variables: ReadonlyMap<string, readonly string[]>;
  /** What is piped in; empty when nothing is. */
  readonly input: readonly string[];
  /** The script files that are running. */
  readonly scripts: readonly string[];
  readonly depth: number;
}

/** What a command may print. Undefined when that is not known. */
export type Printed = readonly string[] | undefined;

/** Marks what a program reaches. One that returns no list prints something unknown. */
export type Handler = (args: readonly string[], call: Call, name: string) => unknown;

const SETTINGS = /(?<!package|lock|tsconfig)\.(?:ya?ml|toml|json)$/;
const OWN_SETTINGS = /^\.?([\w-]+?)(?:rc(?:\.\w+)?|\.config\.\w+|\.(?:ya?ml|toml|json))$/;
const MAX_DEPTH = 100;
/** In look-ups. */
const STEP_COST = 25;
const MAX_STEPS = 600_000;

/** Pays for one step of a script, and for the texts that it handles. */
export function spend(call: Call, texts: readonly string[] = [], cost = STEP_COST): void {
  if (call.depth > MAX_DEPTH) throw new TooCostly("its commands are nested too deeply");
  const steps = cost + weightOf(texts);
  call.ledger.tree.spend(steps);
  call.session.steps += steps;
  if (call.session.steps > MAX_STEPS) throw new TooCostly("its scripts are too intricate");
}

/** Follows one command, given as words. */
export function runProgram(argv: readonly string[], call: Call): Printed {
  return call.session.dispatch(argv, call);
}

/** Ends cycles among scripts. One that is started again from another folder, or with other variables, is read again. */
export function isFirstVisit({ ledger, cwd, variables, input, session }: Call, ...work: string[]): boolean {
  return ledger.firstTime(...work, cwd, String(session.skips !== undefined), JSON.stringify([input, ...variables]));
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

export function runUnknownTool(args: readonly string[], call: Call, name: string): void {
  // Beside a server, a program from elsewhere works on its user's files. One that the tree computes may be the clone's.
  const isFromOwnLocation = call.isFromOwnLocation && isVague(name);
  reachAnything(
    { ...call, isFromOwnLocation },
    `runs ${describeValue(name).slice(0, 40)}, which is not modelled`,
    "unknown_tool",
  );
  mayReachArguments(args, call);
  // By custom it finds the settings that are named after it. A task runner's are read task by task.
  const [tool = ""] = name.replace(/^@\S+ /, "").split(" ");
  const beside = toolNamed(tool)?.unreadTasks ? [] : call.ledger.tree.children(call.cwd);
  const own = beside.filter((path) => OWN_SETTINGS.exec(nameOf(path))?.[1] === tool);
  mayReadWhatIsNamed([...args.flatMap(pathsInWord).filter((word) => SETTINGS.test(word)), ...own.map(absolute)], call);
  writesAnywhere(call);
}
