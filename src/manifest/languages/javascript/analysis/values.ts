import type { Node } from "oxc-parser";
import { ANY, union } from "../../../effects/text.js";
import { perTree } from "../../../tree/per-tree.js";
import { parseProgram } from "../parse.js";
import { Scopes } from "./scopes.js";

export interface Module {
  readonly path: string;
  readonly scopes: Scopes;
}

/** One thing that an expression may come to. A string may be vague, as in computed/value.ts. */
export type Value =
  | string
  /** An object, an array or a function, as it is written. */
  | { readonly kind: "literal"; readonly node: Node; readonly module: Module }
  /** A global or something imported from a dependency, such as `fs.promises.readFile`. */
  | { readonly kind: "library"; readonly name: string }
  /** Items whose keys are not known. `places` holds them by position, when their order is. */
  | { readonly kind: "collection"; readonly items: readonly Value[]; readonly places?: readonly (readonly Value[])[] }
  | { readonly kind: "exports"; readonly module: Module }
  | { readonly kind: "json"; readonly data: object };

export const loadModule = perTree((tree, path: string): Module | undefined => {
  const text = tree.text(path);
  return text === undefined ? undefined : moduleOf(path, text);
});

export function moduleOf(path: string, text: string): Module | undefined {
  const program = parseProgram(path, text);
  return program && { path, scopes: new Scopes(program) };
}

export function collection(items: readonly Value[]): Value[] {
  return [{ kind: "collection", items }];
}

export function tuple(places: readonly (readonly Value[])[]): Value {
  return { kind: "collection", items: places.flat(), places };
}

/** What is no string turns into one that cannot be known. */
export function textsOf(values: readonly Value[]): string[] {
  return union(values.map((value) => (typeof value === "string" ? value : ANY)));
}

export function libraryNames(values: readonly Value[]): string[] {
  return values.flatMap((value) => (typeof value !== "string" && value.kind === "library" ? value.name : []));
}
