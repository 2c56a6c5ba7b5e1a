import type { Node } from "oxc-parser";
import { ANY, eitherOf } from "../../../effects/text.js";
import { perFile, perTree } from "../../../tree/tree.js";
import { parseProgram } from "../parse.js";
import { Scopes } from "./scopes.js";

export interface Module {
  readonly path: string;
  readonly scopes: Scopes;
}

/** One thing that an expression may come to. A string may be vague, as in effects/text.ts. */
export type JsValue =
  | string
  /** An object, an array or a function, as it is written. */
  | { readonly kind: "literal"; readonly node: Node; readonly module: Module }
  /** A global or something imported from a dependency, such as `fs.promises.readFile`. */
  | { readonly kind: "library"; readonly name: string }
  /** Items whose keys are not known. `places` holds them by position, when their order is. */
  | {
      readonly kind: "collection";
      readonly items: readonly JsValue[];
      readonly places?: readonly (readonly JsValue[])[];
    }
  | { readonly kind: "exports"; readonly module: Module }
  | { readonly kind: "json"; readonly data: object };

export const loadModule = perTree((tree, path: string): Module | undefined => {
  const scopes = scopesOf(tree, path);
  return scopes && { path, scopes };
});

const scopesOf = perFile((tree, path): Scopes | undefined => {
  const text = tree.text(path);
  tree.spend((text?.length ?? 0) >> 1);
  return text === undefined ? undefined : moduleOf(path, text)?.scopes;
});

export function moduleOf(path: string, text: string): Module | undefined {
  const program = parseProgram(path, text);
  return program && { path, scopes: new Scopes(program) };
}

/** What is equal for equal values. */
export function identityOf(value: JsValue): unknown {
  if (typeof value === "string" || value.kind === "collection") return value;
  if (value.kind === "library") return `\0${value.name}`;
  return value.kind === "literal" ? value.node : value.kind === "json" ? value.data : value.module;
}

export function collection(items: readonly JsValue[]): JsValue[] {
  return [{ kind: "collection", items }];
}

export function tuple(places: readonly (readonly JsValue[])[]): JsValue {
  return { kind: "collection", items: places.flat(), places };
}

/** What is no string turns into one that cannot be known. */
export function textsOf(values: readonly JsValue[]): string[] {
  return eitherOf(values.map((value) => (typeof value === "string" ? value : ANY)));
}

export function libraryNames(values: readonly JsValue[]): string[] {
  return values.flatMap((value) => (typeof value !== "string" && value.kind === "library" ? value.name : []));
}
