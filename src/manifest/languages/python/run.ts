import type { Reach, Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { type Node, TooIntricate } from "./syntax.js";
import type { Namespace, Routine, Values } from "./values.js";

const MAX_STEPS = 1_000_000;
/** In look-ups. */
const STEP_COST = 4;
/** A server can be skimmed instead, so it is given up sooner. */
const MAX_STEPS_OF_PROGRAM = 15_000;

/** A full reading works out values. A skim does not. */
export type Reading = "full" | "full-or-skim" | "skim";

/** The arguments of a call. */
export interface Arguments {
  readonly positional: readonly Values[];
  readonly keywords: ReadonlyMap<string, Values>;
  /** The position from which a `*list` of unknown length makes positions meaningless. */
  readonly spreadAt?: number | undefined;
  /** Whether a `**dictionary` may add keywords that are not known. */
  readonly openKeywords?: boolean;
}

export interface Call extends Arguments {
  readonly run: Run;
  readonly node: Node;
}

/** Empty when the argument is not given. */
export function argument(call: Arguments, position: number, ...names: string[]): Values {
  const named = names.flatMap((name) => call.keywords.get(name) ?? []);
  const spread = call.spreadAt !== undefined && position >= call.spreadAt;
  return [...(spread ? call.positional.slice(call.spreadAt).flat() : (call.positional[position] ?? [])), ...named];
}

/** What is known of one Python process, whose code is read and never run. */
export class Run {
  ledger: Ledger;
  readonly use: Required<Reach>["use"];
  readonly reading: Reading;
  /** The scripts that the process reads and those that it writes. Any of the second may be a copy of any of the first. */
  readonly scripts = { read: new Set<string>(), written: new Set<string>() };
  /** Every folder that may be the working one. */
  readonly cwds: Set<string>;
  /** Where imports are looked for. */
  readonly searchPath: Set<string>;
  /** Folders that are on the search path at some depth. */
  readonly vagueSearchPath = new Set<string>();
  readonly modules = new Map<string, Namespace>();
  /** Functions that code outside the tree may call, unless the tree is seen to. */
  readonly callbacks = new Map<Node, Routine>();
  /** Functions that were handed to code outside the tree. */
  readonly escaped = new Map<Node, Routine>();
  readonly called = new Set<Node>();
  readonly stack: Node[] = [];
  /** How many modules are being read, each for an import in the one before. */
  openScripts = 0;
  /** Import statements that have not been reached, with the work of following them. */
  readonly unreachedImports = new Map<Node, () => void>();
  /** Given the calls of setuptools' `setup()`, when the caller models them. */
  onSetup: ((call: Call) => void) | undefined;
  /** The ledger as the process was given it, whatever its code is used for. */
  strict: Ledger;

  #steps = 0;

  constructor(ledger: Ledger, cwd: string, use: Run["use"] = "run", reading: Reading = "full") {
    // Of code that is only packed, a path that could be anywhere is its user's.
    this.ledger = use === "compile" ? ledger.atRuntime() : ledger;
    this.strict = ledger;
    this.use = use;
    this.reading = reading;
    this.cwds = new Set([cwd]);
    this.searchPath = new Set([cwd, ledger.root]);
  }

  /** The same process from its start, to be skimmed. */
  skimming(): Run {
    const [cwd = this.ledger.root] = this.cwds;
    return new Run(this.strict, cwd, this.use, "skim");
  }

  /** Code that cannot be found may be anything in `folder`. */
  doubtCode(why: Why, folder = this.ledger.root): void {
    this.strict.computedPath(folder, why, true);
  }

  /** Reads code that may or may not be run. */
  doubtfully(work: () => void): void {
    const { ledger, strict } = this;
    [this.ledger, this.strict] = [ledger.doubtful(), strict.doubtful()];
    work();
    [this.ledger, this.strict] = [ledger, strict];
  }

  spend(steps: number): void {
    this.#steps += steps;
    this.ledger.tree.spend(steps * STEP_COST);
    const allowed = this.reading === "full-or-skim" ? MAX_STEPS_OF_PROGRAM : MAX_STEPS;
    if (this.#steps > allowed) throw new TooIntricate("takes too many steps to read");
  }
}

export function because({ source, line }: Node, rule: string): Why {
  return { rule, file: source.path, line, from: source.why };
}
