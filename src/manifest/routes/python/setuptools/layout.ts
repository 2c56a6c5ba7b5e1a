import type { Why } from "../../../effects/effect.js";
import { findPackages, type PackageSearch } from "../../../languages/python/find-packages.js";
import { remember } from "../../../tree/remember.js";
import type { Wheel } from "../wheel.js";

export interface Named {
  readonly name: string;
  readonly why: Why;
}

/** An entry of `package_dir`. The empty name is the root of all packages. */
interface Mapping {
  readonly name: string;
  readonly folder: string;
  /** False when the entry may not be in force. */
  readonly sure: boolean;
}

/** Patterns for one package's data, or for every package's under the empty name. */
export interface DataPatterns extends Named {
  readonly patterns: readonly string[];
}

/** What pyproject.toml, setup.cfg and setup.py say together. Where they disagree, all of it counts. */
export class Layout {
  readonly packages: Named[] = [];
  readonly modules: Named[] = [];
  /** Packages below which anything may be listed. */
  readonly vague: Named[] = [];
  readonly data: DataPatterns[] = [];
  /** One list for each place that sets it. Which of several wins is not modelled, so then none counts. */
  readonly excludedData: DataPatterns[][] = [];
  readonly includePackageData: boolean[] = [];
  readonly requirements: Named[] = [];
  /** Whether packages or modules are certainly listed, which switches automatic discovery off. */
  explicit = false;
  /** Whether `packages` may hold names that the build does not. */
  approximate = false;
  /** Modules to import, once `package_dir` is known. */
  readonly imports: (Named & { readonly attribute?: string })[] = [];
  readonly #given: Mapping[][] = [];
  readonly #implied: Mapping[] = [];

  /** One place's `package_dir`. */
  mapPackages(mappings: Mapping[]): void {
    this.#given.push(mappings);
  }

  /** Discovery fills in where it found its packages. */
  imply(name: string, folder: string): void {
    this.#implied.push({ name, folder, sure: true });
  }

  get mappings(): Mapping[] {
    const doubted = (mappings: Mapping[], contested: boolean): Mapping[] =>
      contested ? mappings.map((mapping) => ({ ...mapping, sure: false })) : mappings;
    // What one search implies does not hold for the packages of another list, which may be the one that wins.
    const lists = new Set([...this.packages, ...this.modules].map(({ why }) => why));
    return [...doubted(this.#given.flat(), this.#given.length > 1), ...doubted(this.#implied, lists.size > 1)];
  }

  /** Gives the folders, relative to the project and as written, in which a package may lie. */
  locator(): (name: string) => string[] {
    const byName = new Map<string, Mapping[]>();
    for (const mapping of this.mappings) remember(byName, mapping.name, () => []).push(mapping);
    return (name) => {
      const parts = name.split(".");
      const folders: string[] = [];
      for (let known = parts.length; known >= 0; known--) {
        const mappings = byName.get(parts.slice(0, known).join(".")) ?? [];
        for (const { folder } of mappings) folders.push([folder, ...parts.slice(known)].filter(Boolean).join("/"));
        if (mappings.some(({ sure }) => sure)) return folders;
      }
      return [...folders, parts.filter(Boolean).join("/")];
    };
  }

  /** The `find` directive of pyproject.toml and setup.cfg. */
  find(wheel: Wheel, folders: readonly string[], search: PackageSearch, why: Why): void {
    this.explicit = true;
    for (const folder of folders) {
      const elsewhere = !wheel.paths(folder).includes(wheel.root);
      const names = wheel.paths(folder).flatMap((path) => findPackages(wheel.tree, path, search));
      if (elsewhere && folders.length === 1) this.imply("", folder);
      for (const name of names) {
        this.packages.push({ name, why });
        if (folders.length > 1) this.imply(name, [...(elsewhere ? [folder] : []), ...name.split(".")].join("/"));
      }
    }
  }
}
