import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { messageOf } from "../../domain/errors.js";
import { ANY, combine, eitherOf, weightOf } from "../effects/text.js";
import { causeOf, Unreadable } from "../tree/budget.js";
import { lineCounter } from "../tree/lines.js";
import { perTree, type Tree } from "../tree/tree.js";
import type { Package } from "./route.js";
import { wholeFolder } from "./whole-folder.js";

/** An element of a Maven or MSBuild project file. */
export interface Element {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: readonly Element[];
  /** Empty when it has children. */
  readonly text: string;
  readonly file: string;
  readonly line: number;
}

const MAX_NESTED_PROPERTIES = 10;

export const readXml = perTree((tree, file: string): Element => {
  const text = tree.textIfAny(file).trimStart();
  const skipped = tree.textIfAny(file).length - text.length;
  const lineAt = lineCounter(tree.textIfAny(file));
  tree.spend(text.length >> 2);
  const convert = (node: XmlElement): Element => {
    const line = lineAt(skipped + node.start);
    const children = node.children.filter((child) => child instanceof XmlElement).map(convert);
    const { name, attributes } = node;
    return { name, attributes, children, text: children.length > 0 ? "" : node.text.trim(), file, line };
  };
  try {
    // Maven knows HTML's entities, which people use in names.
    return convert(parseXml(text, { includeOffsets: true, ignoreUndefinedEntities: true }).root as XmlElement);
  } catch (error) {
    throw error instanceof XmlError ? new Unreadable(`${file} is not valid XML`) : error;
  }
});

/** The elements at a path of names, such as `build/plugins/plugin`. */
export function at(from: Element | readonly Element[], path: string): Element[] {
  const step = (found: Element[], name: string): Element[] =>
    found.flatMap(({ children }) => children.filter((child) => name === "*" || child.name === name));
  return path.split("/").reduce(step, [from].flat());
}

export function textAt(from: Element | readonly Element[], path: string): string | undefined {
  return at(from, path)[0]?.text;
}

/** These elements and all below them, less the branches that `skips`. */
export function descendants(from: readonly Element[], skips: (element: Element) => boolean = () => false): Element[] {
  const found = from.filter((element) => !skips(element));
  for (const { children } of found) for (const child of children) if (!skips(child)) found.push(child);
  return found;
}

/** Gives every value that a text may have. `reference` captures a property's name, and an unknown one is any text. */
export function expander(tree: Tree, reference: RegExp, valuesOf: (name: string) => readonly string[]) {
  const expand = (text: string, within: readonly string[] = []): string[] => {
    const parts = text.split(reference).map((part, index) => {
      if (index % 2 === 0) return [part];
      const values = within.includes(part) || within.length > MAX_NESTED_PROPERTIES ? [] : valuesOf(part);
      return values.length === 0 ? [ANY] : eitherOf(...values.map((value) => expand(value, [...within, part])));
    });
    const texts = combine(parts);
    tree.spend(weightOf(texts));
    return texts;
  };
  return (text: string): string[] => expand(text);
}

/** A project that cannot be read may take any file, and must not hide the others. */
export function orUnreadable(root: string, file: string, read: () => Package[]): Package[] {
  try {
    return read();
  } catch (error) {
    const why = { rule: messageOf(error), file };
    return [{ ...wholeFolder(root, why), install: (ledger) => ledger.gaveUp(causeOf(error), why) }];
  }
}
