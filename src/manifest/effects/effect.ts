import type { DoubtCause, Step } from "../../domain/manifest.js";
import type { Language } from "../tree/language.js";
import type { CopyUse, Transfer } from "./copies.js";
import type { Ledger } from "./ledger.js";

/** A step of evidence, and the one that led to it. */
export interface Why extends Step {
  readonly from?: Why | undefined;
}

/**
 * Stands for the step that started a task. A task is worked out once for all who start it, so each install puts
 * its own step in later. A copy with another rule takes that step's place.
 */
export const CALLER = { rule: "\uE00F", file: "\uE00F" } as const satisfies Why;

/**
 * When code runs. During an `install`, every path that it computes may be the artifact's. In `use`, a person runs it
 * from a clone, on their own files. To `serve` is such a use by a server, which can find the clone from its location.
 */
export type Phase = "install" | "use" | "serve";

export interface Context {
  /** The folder of the package that the code belongs to. */
  readonly root: string;
  readonly phase: Phase;
}

export interface Reach {
  /** The working folder of the process; the package's by default. */
  readonly cwd?: string;
  /** Overrides the extension and the `#!` line, as in `sh ./setup`. */
  readonly language?: Language;
  /**
   * `run` (the default): the code runs, so the files that it reads or starts count.
   * `compile`: it is only compiled or bundled, so only imports and includes count.
   */
  readonly use?: "run" | "compile";
}

/** What a file is to whoever takes it from the place that it was copied to. */
export type CopyRole = "source" | "script" | "configuration" | "tsconfig";

/** The values that variables of the environment may have. */
export type Variables = readonly (readonly [name: string, values: readonly string[]])[];

/** Work for someone else. The work list finds who, so that no language needs to know another. */
export type Task = { readonly cwd: string } & (
  | ({ readonly kind: "load"; readonly path: string; readonly named: string; readonly isBrief?: boolean } & Reach)
  /** A script that a tool loads for its settings. */
  | { readonly kind: "settings"; readonly path: string }
  | { readonly kind: "spawn"; readonly command: string | readonly string[]; readonly variables?: Variables }
  | { readonly kind: "build"; readonly tool: "cargo" | "go" | "crate" | "wheel"; readonly args: readonly string[] }
  /** Code that has no file of its own, or is written to `path`. */
  | { readonly kind: "code"; readonly language: "c" | "javascript"; readonly path: string; readonly text: string }
  | { readonly kind: "copy"; readonly source: string; readonly place: string; readonly role: CopyRole }
  /** The second reading, of a file that runs or of one command line in it. */
  | { readonly kind: "search"; readonly path: string; readonly line?: string }
  /** Work that `key` names fully, such as building one crate. */
  | { readonly kind: "shared"; readonly key: string; readonly work: (ledger: Ledger, why: Why) => void }
);

/** What counts only together with something that other code of the same install does. */
export type Fact = "sets an unknown variable" | "takes a path from its caller" | "holds the repository's address";

/** One thing that code does to the tree. Without `doubt`, it surely does. */
export type Effect = { readonly why: Why; readonly doubt: DoubtCause | undefined } & (
  | { readonly kind: "take"; readonly start: number; readonly end: number }
  | { readonly kind: "start"; readonly task: Task; readonly context: Context; readonly key: string }
  | ({ readonly kind: "copy"; readonly context: Context } & Transfer)
  | ({ readonly kind: "useCopy"; readonly context: Context } & CopyUse)
  /** The task counts only if some code of the install wants the place, where a build puts its result. */
  | { readonly kind: "ifWanted"; readonly place: string; readonly task: Task; readonly context: Context }
  /** Code looks for a path that the tree lacks, or for something below it. */
  | { readonly kind: "wants"; readonly place: string }
  | { readonly kind: "fact"; readonly fact: Fact; readonly context: Context }
  | { readonly kind: "gaveUp"; readonly doubt: DoubtCause }
);

export interface ReachedFile extends Required<Omit<Reach, "language">> {
  /** With links resolved. */
  readonly path: string;
  /** The path by which it was reached. */
  readonly named: string;
  readonly text: string;
  readonly why: Why;
  /** Set far into a large program that people run. A finder may then doubt what the text names, and work out no values. */
  readonly isBrief?: boolean | undefined;
}

/** Notes the effects of one file. */
export type ReferenceFinder = (file: ReachedFile, ledger: Ledger) => void;

/** Works out the effects of one task. */
export type Follower = (task: Task, ledger: Ledger) => void;
