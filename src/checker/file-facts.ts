import type { FileTree } from "../artifact/file-tree.js";
import { ancestorsOf } from "../artifact/paths.js";
import type { FolderNames } from "../domain/manifest.js";
import type { Proof } from "../domain/proof.js";
import type { Role } from "../domain/reason.js";
import { type Answers, packagesHeldBy } from "../manifest/answers.js";
import { causeOf } from "../manifest/tree/budget.js";
import { remember } from "../manifest/tree/remember.js";
import { Tree } from "../manifest/tree/tree.js";
import { findActingFiles } from "./acting-files.js";
import { isProse } from "./acting-rules.js";
import { opacityOf } from "./opaque.js";
import { findReadmeCommands } from "./readme-commands.js";
import type { PathRules } from "./roles.js";
import { isTaskFile } from "./task-runners.js";

const TOO_COSTLY: ReadonlyMap<string, never> = new Map<string, never>();
const MAY_ACT = "may publish the release or run by itself: the tree's scripts take too much work to read";
const NO_FOLDERS: FolderNames = { docs: [], examples: [], tests: [] };

function withinBudget<T>(source: FileTree, find: (tree: FileTree) => Map<string, T>): ReadonlyMap<string, T> {
  const tree = new Tree(source, NO_FOLDERS);
  const { value, failure } = tree.meter.measure(() => find(tree));
  if (failure && causeOf(failure.error) === "crash") throw failure.error;
  return value ?? TOO_COSTLY;
}

/** What the checker knows of single files. Each costly fact is found once, and only when asked for. */
export class FileFacts {
  readonly #tree: FileTree;
  readonly #answers: Answers;
  readonly #rules: PathRules;
  readonly #roles = new Map<string, readonly Role[]>();
  readonly #idlePackages = new Map<number, Set<string>>();
  readonly #opacity = new Map<string, string | undefined>();
  #acting: ReadonlyMap<string, string> | undefined;
  #readmeCommands: ReadonlyMap<string, string[]> | undefined;

  constructor(tree: FileTree, answers: Answers, rules: PathRules) {
    this.#tree = tree;
    this.#answers = answers;
    this.#rules = rules;
  }

  /** The evidence is a position in the survey's answers. */
  check(install: number, path: string): Omit<Proof["files"][number], "file"> {
    const file = this.#tree.indexOf(path);
    const evidence = this.#answers.answerAt(install, file);
    const roles = this.#rolesOf(path).filter((role) => this.whyDenied(install, path, role) === undefined);
    return { status: this.#answers.statusOf(install, file), roles, ...(evidence !== undefined && { evidence }) };
  }

  /** Positions in the tree: one file for all those of which every install says the same. */
  representatives(paths: readonly string[]): number[] {
    return [...new Set(paths.map((path) => this.#answers.firstLike(this.#tree.indexOf(path))))];
  }

  /** Equal for files that `check` and `whyDenied` cannot tell apart. A file that may be denied a role has none. */
  kindOf(path: string): string | undefined {
    if (this.#mayBeTold(path) || this.acts(path) !== undefined || this.#rules.isInstaller(path)) return undefined;
    return `${this.#answers.firstLike(this.#tree.indexOf(path))} ${this.#rolesOf(path)}`;
  }

  /** Whether the folder is the root of a package that is no target of this install and holds none. */
  isIdle(install: number, folder: string): boolean {
    return remember(this.#idlePackages, install, () => {
      const { targets, leftOut } = packagesHeldBy(this.#answers.survey, [install]);
      const holdingTargets = new Set(targets.flatMap(({ root }) => [root, ...ancestorsOf(root)]));
      return new Set(leftOut.map(({ root }) => root).filter((root) => !holdingTargets.has(root)));
    }).has(folder);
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
  whyDenied(install: number, path: string, role: Role): string | undefined {
    const acts = this.acts(path);
    if (acts !== undefined) return acts;
    // A Makefile that users are told to run is not idle configuration either.
    if (role !== "maintainer_tooling" && !isTaskFile(path)) return undefined;
    if (this.#rules.isInstaller(path)) return "is an installer";
    if (!this.#mayBeTold(path)) return undefined;
    if (this.#told() === TOO_COSTLY) return "may be one that a README tells people to run";
    const readme = this.readmesNaming(path).findLast(
      (each) => this.#answers.statusOf(install, this.#tree.indexOf(each)) !== "outside",
    );
    return readme && `is one that ${readme} tells people to run`;
  }

  /** The READMEs that tell people to run the file, where that would cost it a role. */
  readmesNaming(path: string): readonly string[] {
    return (this.#mayBeTold(path) && this.#told().get(path)) || [];
  }

  #mayBeTold(path: string): boolean {
    return isTaskFile(path) || this.#rolesOf(path).includes("maintainer_tooling");
  }

  #rolesOf(path: string): readonly Role[] {
    return remember(this.#roles, path, () => this.#rules.rolesOf(path));
  }

  #told(): ReadonlyMap<string, string[]> {
    this.#readmeCommands ??= withinBudget(this.#tree, (tree) => {
      const told = new Map<string, string[]>();
      const installs = this.#answers.survey.installs.map((_, install) => install);
      for (const file of this.#answers.files(installs))
        for (const [path, readme] of findReadmeCommands(tree, [file])) remember(told, path, () => []).push(readme);
      return told;
    });
    return this.#readmeCommands;
  }
}
