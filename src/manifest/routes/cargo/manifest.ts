import { parse } from "smol-toml";
import { ancestorsOf, childOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import { openedPaths } from "../../effects/opened-paths.js";
import { isRecord } from "../../tree/json.js";
import { lineWith } from "../../tree/lines.js";
import { perTree, type Tree } from "../../tree/tree.js";

export type Table = Readonly<Record<string, unknown>>;

/** A Cargo.toml or a configuration file. */
export interface Document {
  readonly file: string;
  /** The folder that its paths are relative to. */
  readonly root: string;
  readonly text: string;
  /** Undefined when it cannot be parsed. */
  readonly table: Table | undefined;
}

/** A value, and the document that gave it. */
export interface Setting {
  readonly value: unknown;
  readonly source: Document;
}

export const readDocument = perTree((tree, file: string, root: string): Document => {
  const text = tree.text(file);
  try {
    return {
      file,
      root,
      text: text ?? "",
      table: text === undefined ? text : parse(text, { integersAsBigInt: "asNeeded" }),
    };
  } catch {
    return { file, root, text: text ?? "", table: undefined };
  }
});

export function manifestAt(tree: Tree, root: string): Document | undefined {
  const file = childOf(root, "Cargo.toml");
  return tree.indexOf(file) < 0 ? undefined : readDocument(tree, file, root);
}

export function tableAt(value: unknown, ...keys: string[]): Table {
  let found = value;
  for (const key of keys) found = isRecord(found) && Object.hasOwn(found, key) ? found[key] : undefined;
  return isRecord(found) ? found : {};
}

export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}

/** `[project]` is the old name of `[package]`. */
export function packageOf({ table }: Document): Table | undefined {
  return [table?.package, table?.project].find(isRecord);
}

/** The manifest of the workspace that a package belongs to, which may be its own. */
export function workspaceOf(tree: Tree, manifest: Document): Document | undefined {
  const named = stringsOf(packageOf(manifest)?.workspace).flatMap((path) => foldersAt(tree, manifest, path));
  return [...named, manifest.root, ...ancestorsOf(manifest.root)]
    .map((root) => manifestAt(tree, root))
    .find((candidate) => candidate !== undefined && (candidate.table === undefined || "workspace" in candidate.table));
}

/** A key of `[package]`, from the workspace where it is inherited. */
export function settingOf(tree: Tree, manifest: Document, key: string): Setting {
  const value = packageOf(manifest)?.[key];
  const workspace = tableAt(value).workspace === true ? workspaceOf(tree, manifest) : undefined;
  return workspace
    ? { value: tableAt(workspace.table, "workspace", "package")[key], source: workspace }
    : { value, source: manifest };
}

export function foldersAt(tree: Tree, { root }: Document, relative: string): string[] {
  return openedPaths(tree, root, relative).map((path) => tree.realPath(path) ?? path);
}

/** A step at the first line that holds `needle`. */
export function stepAt({ file, text }: Document, rule: string, needle: string, from?: Why): Why {
  return { rule, file, line: lineWith(text, needle), from };
}
