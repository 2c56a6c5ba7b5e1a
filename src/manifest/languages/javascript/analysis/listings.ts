import type { Node } from "oxc-parser";
import { nameOf, ROOT, relativeTo } from "../../../../artifact/paths.js";
import { isPattern, matchGlob } from "../../../effects/locate.js";
import { ANY, absolute, combine, inTree, isVague, resolveValue, SUPPLIED } from "../../../effects/text.js";
import { compileGlob } from "../../../tree/glob/compile-glob.js";
import { flatten, type Invocation } from "./calls.js";
import type { Evaluator } from "./evaluate.js";
import { keysOf } from "./library-results.js";
import { membersOf } from "./members.js";
import { keyOf } from "./scopes.js";
import { type JsValue, type Module, textsOf } from "./values.js";

const MAX_LISTED = 64;
const MAX_GLOBBED = 200;

/** The names in the one small folder that a plain `readdir` lists. Undefined when more could come of it. */
export function namesListed(
  [folders = [], options, ...more]: readonly JsValue[][],
  { scopes }: Module,
  { tree, cwds }: Evaluator,
): string[] | undefined {
  const [value, other] = textsOf(folders);
  const [cwd = ROOT, otherCwd] = cwds;
  if (value === undefined || other !== undefined || otherCwd !== undefined || more.length > 0) return undefined;
  const folder = inTree(resolveValue(cwd, value));
  // Its entries know their own folder, it may go deeper, or a callback gets the names.
  const isPlain = (option: JsValue): boolean =>
    typeof option === "string"
      ? !isVague(option)
      : option.kind === "literal" &&
        option.node.type === "ObjectExpression" &&
        keysOf([option]).every((key) => key === "withFileTypes" || key === "encoding");
  const asksEntry = (node: Node): boolean =>
    node.type === "MemberExpression" && /^(path|parentPath)$/.test(keyOf(node.property, node.computed) ?? "");
  if (
    folder === undefined ||
    tree.kind(folder) !== "folder" ||
    (options && (!options.every(isPlain) || scopes.nodes.some(asksEntry)))
  )
    return undefined;
  const names = tree.children(folder).map(nameOf);
  // A build may add to the folder, but nothing that the tree holds.
  return names.length <= MAX_LISTED && !names.some(isPattern) ? names : undefined;
}

/** The patterns of a glob. When it ignores files by patterns that are written out, the files that are left instead. */
export function globbed(
  given: readonly JsValue[],
  options: readonly JsValue[],
  cwd: string,
  evaluator: Evaluator,
): string[] {
  const texts = flatten(given, evaluator);
  const patterns = texts.filter((text) => !text.startsWith("!"));
  const [option, other] = options;
  const ignore = option && !other ? membersOf([option], "ignore", evaluator) : [];
  // A later pattern can bring back what a negation left out, and libraries disagree on that.
  const written = writtenTexts(given);
  const negations = written.slice(written.findLastIndex((text) => !text.startsWith("!")) + 1);
  const ignored = [...writtenTexts(ignore), ...negations.map((text) => text.slice(1))];
  // Libraries also differ on whether an ignore holds for a pattern that starts with a dot or a slash.
  if (ignored.length === 0 || patterns.some((text) => isVague(text) || /^[./]{2}|^\//.test(text))) return patterns;

  const { tree } = evaluator;
  const dropped = ignored.map((pattern) => compileGlob(pattern, { dot: false }));
  return patterns.flatMap((pattern) =>
    matchGlob(tree, pattern, { from: cwd })
      .filter((path) => tree.kind(path) !== "folder" || !/\*\*/.test(pattern))
      .filter((path) => !dropped.some((glob) => glob.matches(relativeTo(cwd, path))))
      .map(absolute),
  );
}

/** What a glob gives. A pattern stands for its matches, from the folder that it was given and from none. */
export function globResult(call: Invocation, module: Module, evaluator: Evaluator): string[] {
  const [given = [], ...rest] = call.arguments.map((item) => evaluator.values(item, module));
  const options = rest.flat();
  const folders = textsOf(membersOf(options, "cwd", evaluator)).filter((folder) => folder !== SUPPLIED);
  const patterns = flatten(given, evaluator).filter((pattern) => !pattern.startsWith("!"));
  const [cwd = ROOT, otherCwd] = evaluator.cwds;
  if (folders.length > 0)
    return [...patterns.map((pattern) => pattern.replace(/[*?{[].*/s, ANY)), ...combine([folders, patterns], "/")];
  const files = otherCwd === undefined ? globbed(given, options, cwd, evaluator) : patterns;
  const isShort = files.length <= MAX_GLOBBED && files !== patterns;
  return isShort
    ? files.map((file) => (inTree(file) === undefined ? file : relativeTo(cwd, inTree(file) as string)))
    : patterns;
}

/** The strings of one value that is written out as a string or a list of strings, and so surely holds them. */
function writtenTexts(values: readonly JsValue[]): string[] {
  const [only, other] = values;
  if (only === undefined || other !== undefined) return [];
  if (typeof only === "string") return isVague(only) ? [] : [only];
  const items = only.kind === "literal" && only.node.type === "ArrayExpression" ? only.node.elements : [];
  const texts = items.flatMap((item) => (item?.type === "Literal" && typeof item.value === "string" ? item.value : []));
  return texts.length === items.length ? texts : [];
}
