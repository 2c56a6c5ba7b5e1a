import type { FileTree } from "../../artifact/file-tree.js";
import type { FolderNames, RouteName, Step } from "../../domain/manifest.js";

/** One way by which files reach a user. */
export interface Route {
  readonly name: RouteName;
  /**
   * Every package of this route, target or not. One whose manifest cannot be parsed is listed too.
   * `earlier` holds those of the routes listed before this one.
   */
  discover(tree: FileTree, folders: FolderNames, earlier: readonly Found[]): Package[];
}

export interface Found {
  readonly route: RouteName;
  readonly pkg: Package;
}

export interface Package {
  readonly root: string;
  readonly name?: string;
  /** Marked as not for publishing, such as by `private` or `publish = false`. */
  readonly unpublishable: boolean;
  /** It marks files but makes no target, so it cannot be what proves the rest of the tree outside. */
  readonly addsOnly?: boolean;
  /** It counts only at the root of the tree or of a target. */
  readonly hosted?: boolean;
  /** Roots of the packages in the tree that are installed with this one, and so are targets if it is. */
  readonly dependencies: readonly string[];
  /** Marks all that an install delivers or runs, and all that it might. What is left unmarked is outside. */
  install(ledger: Ledger): void;
  /** The rule that leaves out a file below `root` which `install` did not mark. Reuse the objects: it is asked often. */
  leavesOut(path: string): Step;
}

/** A step, and the one that led to it. */
export interface Why extends Step {
  readonly from?: Why;
}

/**
 * Where one target's files are marked. A path may be a file, a link or a folder, which stands for all below it.
 * Links are followed, letter-case and Unicode twins become unknown, and a path that names nothing is ignored.
 */
export interface Ledger {
  readonly tree: FileTree;
  readonly folders: FolderNames;
  /** The root of the target being installed. */
  readonly root: string;
  installed(path: string, why: Why): void;
  unknown(path: string, why: Why): void;
  /** Marks the path installed, and all that its code refers to. Each file is read once for each way it is reached. */
  follow(path: string, why: Why, how?: Reach): void;
  /** The same ledger, but whatever it would mark installed is only unknown. For code that may or may not be run. */
  doubtful(): Ledger;
  /**
   * The same ledger, for a program that users run from a clone. What it imports or names counts,
   * but a path that could be anywhere is taken to be one of the user's own.
   */
  atRuntime(): Ledger;
  /** Like `atRuntime`, for a server that is started in a clone and can find the clone from its own location. */
  launched(): Ledger;
  readonly isLaunched: boolean;
  /** The same ledger, for a path that a launched server derives from its own location. Such a path is never the user's. */
  anchored(): Ledger;
  /** The same ledger, for another package that this target builds. */
  rootedAt(root: string): Ledger;
}

export type Language = "javascript" | "shell" | "python" | "rust" | "go" | "c";

export interface Reach {
  /** The working folder of the process; the target's root by default. */
  readonly cwd?: string;
  /** Overrides the extension and the `#!` line, as in `sh ./setup`. */
  readonly language?: Language;
  /**
   * `run` (the default): the code runs during the install, so the files that it reads or starts count.
   * `compile`: it is only compiled or bundled, so only imports and includes count.
   */
  readonly use?: "run" | "compile";
}

export interface ReachedFile extends Required<Reach> {
  /** With links resolved. */
  readonly path: string;
  readonly text: string;
  readonly why: Why;
}

/** Marks what one file refers to. Where it cannot tell, it marks the narrowest folder that it can show as unknown. */
export type ReferenceFinder = (file: ReachedFile, ledger: Ledger) => void;
