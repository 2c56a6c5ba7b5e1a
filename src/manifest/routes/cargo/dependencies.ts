import { parentOf } from "../../../artifact/paths.js";
import { remember } from "../../tree/remember.js";
import type { Tree } from "../../tree/tree.js";
import { configsOf } from "./config.js";
import {
  type Document,
  foldersAt,
  manifestAt,
  packageOf,
  stringsOf,
  type Table,
  tableAt,
  workspaceOf,
} from "./manifest.js";

export interface Dependency {
  readonly root: string;
  /** The table that names it. */
  readonly kind: "dependencies" | "build-dependencies" | "patch" | "replace" | "paths";
  readonly source: Document;
  /** Its key or path, as written. */
  readonly written: string;
}

/** The crates of the tree that are built with this one. Those for development are not. */
export function dependenciesOf(tree: Tree, manifest: Document): readonly Dependency[] {
  return tree.cached(dependenciesOf, manifest.file, () => {
    const workspace = workspaceOf(tree, manifest);
    const overriding = new Set([manifest, workspace ?? manifest, ...configsOf(tree, manifest.root)]);
    const all = [
      ...declared(tree, manifest, ["dependencies", "build-dependencies", "build_dependencies"]),
      ...[...overriding].flatMap((source) => overrides(tree, source)),
    ];
    return all.filter(({ root }) => root !== manifest.root);
  });
}

/** The crates of the tree that its examples, tests and benchmarks are built with. */
export function developmentCrates(tree: Tree, manifest: Document): Document[] {
  return declared(tree, manifest, ["dev-dependencies", "dev_dependencies"]).flatMap(
    ({ root }) => manifestAt(tree, root) ?? [],
  );
}

function declared(tree: Tree, source: Document, sections: readonly string[]): Dependency[] {
  const workspace = workspaceOf(tree, source);
  const platforms = [source.table, ...Object.values(tableAt(source.table, "target"))];
  return platforms.flatMap((platform) =>
    sections.flatMap((section) =>
      Object.entries(tableAt(platform, section)).flatMap(([written, value]) => {
        const kind = section.startsWith("build") ? "build-dependencies" : "dependencies";
        const roots =
          workspace && tableAt(value).workspace === true
            ? rootsOf(tree, workspace, written, tableAt(workspace.table, "workspace", "dependencies", written))
            : rootsOf(tree, source, written, tableAt(value));
        return roots.map((root): Dependency => ({ root, kind, source, written }));
      }),
    ),
  );
}

function overrides(tree: Tree, source: Document): Dependency[] {
  const entries = (kind: "patch" | "replace", table: unknown): Dependency[] =>
    Object.entries(tableAt(table)).flatMap(([written, value]) =>
      rootsOf(tree, source, written, tableAt(value)).map((root) => ({ root, kind, source, written })),
    );
  // Cargo takes every crate below such a path.
  const paths = stringsOf(source.table?.paths).flatMap((written) =>
    foldersAt(tree, source, written)
      .flatMap((folder) => tree.filesUnder(folder).filter((file) => /(^|\/)Cargo\.toml$/.test(file)))
      .map((file): Dependency => ({ root: parentOf(file), kind: "paths", source, written })),
  );
  return [
    ...Object.values(tableAt(source.table, "patch")).flatMap((registry) => entries("patch", registry)),
    ...entries("replace", source.table?.replace),
    ...paths,
  ];
}

/** A Git dependency may be this very repository, in which Cargo finds a crate by name wherever it lies. */
function rootsOf(tree: Tree, source: Document, key: string, { path, git, package: name = key }: Table): string[] {
  if (typeof path === "string") return foldersAt(tree, source, path);
  return git === undefined ? [] : cratesNamed(tree, name);
}

export function cratesNamed(tree: Tree, name: unknown): string[] {
  const index = tree.cached(cratesNamed, "", () => {
    const roots = new Map<unknown, string[]>();
    for (const root of tree.named("Cargo.toml").map(parentOf)) {
      remember(roots, packageOf(manifestAt(tree, root) as Document)?.name, () => []).push(root);
    }
    return roots;
  });
  return index.get(name) ?? [];
}
