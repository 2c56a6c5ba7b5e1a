import { childOf, joinPath } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { glob, isFolder } from "../../languages/python/disk.js";
import type { Tree } from "../../tree/tree.js";
import type { Projects } from "./projects.js";
import type { Setting } from "./setting.js";

export const NOT_IN_WHEEL: Step = { rule: "is not in the wheel" };

/** Marks what one backend puts in the wheel or runs to build it. */
export type Backend = (wheel: Wheel) => void;

/** One build of one project. Paths given as `relative` start at its root. */
export class Wheel {
  readonly ledger: Ledger;
  readonly tree: Tree;
  readonly root: string;
  readonly pyproject: Setting;
  readonly projects: Projects;
  /** The files that a rule took out again. */
  readonly excluded = new Map<string, Step>();
  /** The rule that leaves out all the rest. */
  selection = NOT_IN_WHEEL;

  constructor(ledger: Ledger, pyproject: Setting, projects: Projects) {
    this.ledger = ledger;
    this.tree = ledger.tree;
    this.root = ledger.root;
    this.projects = projects;
    this.pyproject = pyproject;
  }

  doubtful(): Wheel {
    return new Wheel(this.ledger.doubtful(), this.pyproject, this.projects);
  }

  file(name: string): string {
    return childOf(this.root, name);
  }

  /** None when it leaves the tree, and two when it has backslashes, which Windows reads as slashes. */
  paths(relative: string): string[] {
    const spellings = new Set([relative, relative.replaceAll("\\", "/")]);
    return [...spellings].flatMap((spelling) => joinPath(this.root, spelling) ?? []);
  }

  /** Ships the files, and the whole folders, that a setting names. */
  ship(relatives: readonly string[], why: Why): void {
    for (const relative of relatives) {
      for (const path of this.paths(relative)) this.ledger.installed(path, why);
      // After a link, `..` leads elsewhere than it seems to, and a path that leaves the tree may come back in.
      if (relative.includes("..")) this.ledger.installed(childOf(this.root, relative), why);
    }
  }

  /** What a pattern finds on any platform. */
  find(pattern: string, base = this.root, dot = true): string[] {
    const spellings = new Set([pattern, pattern.replaceAll("\\", "/")]);
    return [...spellings].flatMap((spelling) => glob(this.tree, base, spelling, { dot, nocase: true }));
  }

  shipFilesMatching(patterns: readonly string[], why: Why, base = this.root): void {
    for (const path of patterns.flatMap((pattern) => this.find(pattern, base))) {
      if (!isFolder(this.tree, path)) this.ledger.installed(path, why);
    }
  }

  runScript(relative: string, why: Why): void {
    for (const path of this.paths(relative)) this.ledger.follow(path, why, { language: "python" });
  }

  /** Says that the wheel holds only `what`, by the setting that `why` names. */
  holdsOnly(what: string, { file, line }: Why): void {
    this.selection = { rule: `the wheel holds only ${what}`, file, line };
  }

  /** For the settings of a tool that is not modelled, such as scikit-build's `cmake.source-dir = ".."`. */
  doubtPathsAbove(settings: Setting): void {
    const words = settings.allTexts.flatMap((value) => [value, ...value.split(/[\s="']+/)]);
    for (const path of words.filter((word) => /^\.\.(\/|$)/.test(word)).flatMap((word) => this.find(word))) {
      this.ledger.unknown(path, settings.why);
    }
  }

  giveUp(rule: string, { file, line }: Why): void {
    this.ledger.unknown(this.root, { rule, file, line }, "not_modelled");
  }
}

export function leftOutBy({ why }: Setting): Step {
  return { ...why, rule: `${why.rule} leaves it out` };
}
