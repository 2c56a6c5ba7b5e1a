import { ancestorsOf, isWithin, joinPath, ROOT } from "../../../artifact/paths.js";
import { isFile } from "./disk.js";
import { importModule } from "./imports.js";
import { because, type Run } from "./run.js";
import type { Node } from "./syntax.js";

const MAX_PATH_LENGTH = 300;
const OPENING = /^[a-z]{0,2}["']{1,3}/i;
/** Quotes, replacement fields, wildcards and line ends. */
const BREAK = /\{[^{}]{0,200}\}|%[sd]|["'*\n]/;
const DOTTED_NAME = /^\w+(?:\.\w+)*\.?$/;
const RUNS_TEXT = /^(?:exec|eval)\((?!["'])/;
const LISTS_FOLDER = /\b(?:r?glob|iglob|walk|listdir|scandir|iterdir|copytree|StaticFiles)\(/;
const STEP_UP = /\.parents\[(\d)\]|\.parent\b|dirname\(|\.\.(?=["'/])/g;

/**
 * For a program that is too large to be read with its values. In their place, a string may be a path from any folder
 * above its module, or a module's name, and all of a folder that the module finds from `__file__` may be used.
 */
export function skim(script: Node, run: Run): void {
  if (/\bsys\.path\b|addsitedir/.test(script.text)) run.vagueSearchPath.add(ROOT);
  const bases = new Set([...run.cwds, ...ancestorsOf(script.source.path)]);
  const seen = new Set<string>();
  const pending = [script];
  for (const node of pending) {
    const { type, text, children } = node;
    if (type === "ExpressionStatement" && children.length === 1 && children[0]?.type === "String") continue;
    if (type === "CallExpression" && RUNS_TEXT.test(text)) run.doubtCode(because(node, "runs computed code"));
    if (/^(?:Assign|Expression|Return)Statement$|^ArgList$/.test(type) && text.includes("__file__"))
      doubtOwnFolder(node, script, run);
    const literals = type === "String" || type === "FormatString" ? text.replace(OPENING, "").split(BREAK) : [];
    for (const literal of literals) if (seen.size < seen.add(literal).size) doubtNamed(literal, node, bases, run);
    for (const child of children) pending.push(child);
  }
}

function doubtNamed(literal: string, node: Node, bases: ReadonlySet<string>, run: Run): void {
  if (literal.length > MAX_PATH_LENGTH || !/\w/.test(literal) || / .* .* /.test(literal)) return;
  const why = because(node, "may name it");
  const spellings = [literal.replace(/^\/+/, ""), ...(DOTTED_NAME.test(literal) ? [literal.replaceAll(".", "/")] : [])];
  for (const base of bases) {
    for (const path of spellings.flatMap((spelling) => joinPath(base, spelling) ?? [])) {
      if (isWithin(path, run.ledger.root)) continue;
      if (run.ledger.tree.kind(path)) run.ledger.unknown(path, why);
      if (isFile(run.ledger.tree, `${path}.py`) && DOTTED_NAME.test(literal))
        run.doubtfully(() => importModule(run, literal, why));
    }
  }
}

/** The package's own folder is mostly the base of further literal paths, unless the module lists folders. */
function doubtOwnFolder(node: Node, script: Node, run: Run): void {
  const steps = [...node.text.matchAll(STEP_UP)].reduce((sum, [, index = 0]) => sum + Number(index) + 1, 0);
  const folder = steps === 0 ? undefined : (ancestorsOf(script.source.path)[steps - 1] ?? ROOT);
  if (folder !== undefined && (!isWithin(folder, run.ledger.root) || LISTS_FOLDER.test(script.text)))
    run.doubtCode(because(node, "finds this folder from its own location"), folder);
}
