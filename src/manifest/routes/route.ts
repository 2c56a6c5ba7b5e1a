import type { FolderNames, Install, Step } from "../../domain/manifest.js";
import type { Ledger } from "../effects/ledger.js";
import type { Tree } from "../tree/tree.js";

/** One way by which files reach a user. */
export interface Route {
  readonly name: Install["route"];
  /**
   * Every package of this route, target or not. One whose manifest cannot be parsed is listed too.
   * `earlier` holds those of the routes listed before this one.
   */
  discover(tree: Tree, folders: FolderNames, earlier: readonly Found[]): Package[];
}

export interface Found {
  readonly route: Install["route"];
  readonly pkg: Package;
}

export interface Package {
  readonly root: string;
  readonly name?: string;
  /** Marked as not for publishing, such as by `private` or `publish = false`. */
  readonly unpublishable: boolean;
  /** It gives its users a command, so people may install it from the repository though it is not published. */
  readonly hasProgram?: boolean;
  /** A private root that only holds a workspace together. */
  readonly isWorkspaceOnly?: boolean;
  /** It counts only if another install holds this file, as the launch commands of a README do. */
  readonly onlyWith?: string;
  /** It marks files but makes no target, so it cannot be what proves the rest of the tree outside. */
  readonly addsOnly?: boolean;
  /** It counts only at the root of the tree or of a target. */
  readonly hosted?: boolean;
  /** The places that offer it to users, where its route knows them. */
  readonly offeredBy?: readonly Step[];
  /** How to get it, where its route has read that in a README. */
  readonly command?: string;
  /** Roots of the packages in the tree that are installed with this one, and so are targets if it is. */
  readonly dependencies: readonly string[];
  /** Marks all that an install delivers or runs, and all that it might. What is left unmarked is outside. */
  install(ledger: Ledger): void;
  /** The rule that leaves out a file below `root` which `install` did not mark. Reuse the objects: it is asked often. */
  leavesOut(path: string): Step;
}
