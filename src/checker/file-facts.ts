import type { FileTree } from "../artifact/file-tree.js";
import type { CheckedFile } from "../domain/finding.js";
import type { FolderNames, Manifest } from "../domain/manifest.js";
import type { Role } from "../domain/reason.js";
import { causeOf } from "../manifest/tree/budget.js";
import { Tree } from "../manifest/tree/tree.js";
import { findActingFiles } from "./acting-files.js";
import { isProse } from "./acting-rules.js";
import { opacityOf } from "./opaque.js";
import { findReadmeCommands } from "./readme-commands.js";
import type { PathRules } from "./roles.js";
import { isTaskFile } from "./task-runners.js";

const TOO_COSTLY: ReadonlyMap<string, string> = new Map();
const MAY_ACT = "may publish the release or run by itself: the tree's scripts take too much work to read";
const NO_FOLDERS: FolderNames = { docs: [], examples: [], tests: [] };

function withinBudget(source: FileTree, find: (tree: FileTree) => Map<string, string>): ReadonlyMap<string, string> {
  const tree = new Tree(source, NO_FOLDERS);
  const { value, failure } = tree.meter.measure(() => find(tree));
  if (failure && causeOf(failure.error) === "crash") throw failure.error;
  return value ?? TOO_COSTLY;
}

/** What the checker knows of single files. Each costly fact is found once, and only when asked for. */
export class FileFacts {
  readonly #tree: FileTree;
  readonly #manifest: Manifest;
  readonly #rules: PathRules;
  readonly #checked = new Map<string, CheckedFile>();
  readonly #opacity = new Map<string, string | undefined>();
  #acting: ReadonlyMap<string, string> | undefined;
  #readmeCommands: ReadonlyMap<string, string> | undefined;

  constructor(tree: FileTree, manifest: Manifest, rules: PathRules) {
    this.#tree = tree;
    this.#manifest = manifest;
    this.#rules = rules;
  }

  check(path: string): CheckedFile {
    let file = this.#checked.get(path);
    if (file === undefined) {
      // A path that the manifest does not list is not thereby outside.
      const { status = "unknown", evidence = [] } = this.#manifest.files[this.#tree.indexOf(path)] ?? {};
      const roles = this.#rules.rolesOf(path).filter((role) => this.whyDenied(path, role) === undefined);
      file = { path, status, roles, evidence };
      this.#checked.set(path, file);
    }
    return file;
  }

  opacity(path: string): string | undefined {
    if (!this.#opacity.has(path)) this.#opacity.set(path, opacityOf(this.#tree, path));
    return this.#opacity.get(path);
  }

  /** How the file makes a release, could change one or runs by itself, if it does. */
  acts(path: string): string | undefined {
    this.#acting ??= withinBudget(this.#tree, (tree) => findActingFiles(tree, this.#rules));
    // Without the list, any script or setting may be on it.
    return this.#acting === TOO_COSTLY ? (isProse(path) ? undefined : MAY_ACT) : this.#acting.get(path);
  }

  /** Why the file lacks a role that its path may suggest. */
  whyDenied(path: string, role: Role): string | undefined {
    const acts = this.acts(path);
    if (acts !== undefined) return acts;
    // A Makefile that users are told to run is not idle configuration either.
    if (role !== "maintainer_tooling" && !isTaskFile(path)) return undefined;
    if (this.#rules.isInstaller(path)) return "is an installer";
    this.#readmeCommands ??= withinBudget(this.#tree, (tree) => findReadmeCommands(tree, this.#manifest.files));
    if (this.#readmeCommands === TOO_COSTLY) return "may be one that a README tells people to run";
    const readme = this.#readmeCommands.get(path);
    return readme && `is one that ${readme} tells people to run`;
  }
}
