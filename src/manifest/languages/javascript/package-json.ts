import { ancestorsOf, childOf } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { isRecord, readJson } from "../../tree/json.js";
import { type JsonObject, objectOf, offsetFinder } from "../../tree/jsonc.js";
import { lineCounter } from "../../tree/lines.js";
import { perTree, type Tree } from "../../tree/tree.js";

export interface PackageJson {
  readonly root: string;
  readonly path: string;
  readonly name: string | undefined;
  readonly fields: JsonObject;
  readonly scripts: ReadonlyMap<string, string>;
  /** A step that points at the line of a field. */
  step(rule: string, ...keys: (string | number)[]): Step;
}

/** Undefined when the folder has no package.json, or one that npm would refuse to parse. */
export const readPackage = perTree((tree, root: string): PackageJson | undefined => {
  const path = childOf(root, "package.json");
  const text = tree.text(path);
  const fields = readJson(tree, path);
  if (text === undefined || !isRecord(fields)) return undefined;
  let offsetOf: ReturnType<typeof offsetFinder> | undefined;
  const lineAt = lineCounter(text);
  return {
    root,
    path,
    fields,
    name: typeof fields.name === "string" ? fields.name : undefined,
    scripts: new Map(textEntries(fields.scripts)),
    step(rule, ...keys) {
      offsetOf ??= offsetFinder(text);
      const offset = keys.length > 0 ? offsetOf(keys) : undefined;
      return offset === undefined ? { rule, file: path } : { rule, file: path, line: lineAt(offset) };
    },
  };
});

/** The packages that hold a folder, nearest first. */
export function packagesAround(tree: Tree, folder: string): PackageJson[] {
  return [folder, ...ancestorsOf(folder)].flatMap((root) => readPackage(tree, root) ?? []);
}

/** The entries of an object whose values are strings. */
export function textEntries(value: unknown): [key: string, text: string][] {
  return Object.entries(objectOf(value)).filter((entry): entry is [string, string] => typeof entry[1] === "string");
}
