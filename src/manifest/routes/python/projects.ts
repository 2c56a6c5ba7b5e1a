import { remember } from "../../tree/remember.js";
import { canonicalName } from "./requirements.js";

/** The roots of a tree's Python projects. */
export class Projects {
  readonly #roots = new Set<string>();
  readonly #byName = new Map<string, string[]>();

  add(root: string, name: string | undefined): void {
    this.#roots.add(root);
    if (name) remember(this.#byName, canonicalName(name), () => []).push(root);
  }

  has(root: string): boolean {
    return this.#roots.has(root);
  }

  /** A project of the tree that is required by name alone reaches the user all the same, through an index. */
  named(name: string | undefined): readonly string[] {
    return this.#byName.get(name ?? "") ?? [];
  }
}
