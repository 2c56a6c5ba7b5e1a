import type { FileTree } from "../artifact/file-tree.js";
import type { CheckedFile } from "../domain/finding.js";
import type { Manifest } from "../domain/manifest.js";
import type { Role } from "../domain/reason.js";
import { findActingFiles } from "./acting-files.js";
import { opacityOf } from "./opaque.js";
import { findReadmeCommands } from "./readme-commands.js";
import type { PathRules } from "./roles.js";

const TASK_FILE = /(?:^|\/)(?:(?:gnu)?makefile|\.?justfile|taskfile\.ya?ml)$/i;

/** What the checker knows of single files. Each costly fact is found once, and only when asked for. */
export class FileFacts {
  readonly #tree: FileTree;
  readonly #manifest: Manifest;
  readonly #rules: PathRules;
  readonly #checked = new Map<string, CheckedFile>();
  readonly #opacity = new Map<string, string | undefined>();
  #acting: Map<string, string> | undefined;
  #readmeCommands: Map<string, string> | undefined;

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

  /** How the file publishes the artifact or runs by itself, if it does. */
  acts(path: string): string | undefined {
    this.#acting ??= this.#tree.bounded(() => findActingFiles(this.#tree, this.#rules));
    return this.#acting.get(path);
  }

  /** Why the file lacks a role that its path may suggest. */
  whyDenied(path: string, role: Role): string | undefined {
    const acts = this.acts(path);
    if (acts !== undefined) return acts;
    // A Makefile that users are told to run is not idle configuration either.
    if (role !== "maintainer_tooling" && !TASK_FILE.test(path)) return undefined;
    if (this.#rules.isInstaller(path)) return "is an installer";
    this.#readmeCommands ??= this.#tree.bounded(() => findReadmeCommands(this.#tree, this.#manifest.files));
    const readme = this.#readmeCommands.get(path);
    return readme && `is one that ${readme} tells people to run`;
  }
}
