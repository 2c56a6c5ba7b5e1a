import { ancestorsOf, isWithin, joinPath, ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import { lineCounter } from "../../tree/lines.js";
import { isFile } from "./disk.js";
import { COMMENT_OR_STRING } from "./grammar-gaps.js";
import { importModule } from "./imports.js";
import type { Run } from "./run.js";
import type { Source } from "./syntax.js";

const MAX_PATH_LENGTH = 300;
const IMPORT = /\b(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^()]*\)|(?:\\\n|[^\n;])*)/g;
/** Quotes, replacement fields, wildcards and line ends. */
const BREAK = /\{[^{}]{0,200}\}|%[sd]|["'*\n]/;
const DOTTED_NAME = /^\w+(?:\.\w+)*\.?$/;
const RUNS_TEXT = /(?<![\w.])(?:exec|eval)\((?!["'])/;
const LISTS_FOLDER = /\b(?:r?glob|iglob|walk|listdir|scandir|iterdir|copytree|StaticFiles)\(/;
const STEP_UP = /\.parents\[(\d)\]|\.parent\b|dirname\(|\.\.(?=["'/])/g;

/**
 * For a program that is not read with its values. In their place, a string may be a path from any folder above its
 * module, or a module's name, and all of a folder that the module finds from `__file__` may be used.
 */
export function skim(text: string, { path, why: from }: Source, run: Run): void {
  run.ledger.tree.spend(text.length >> 3);
  const lineAt = lineCounter(text);
  const at = (offset: number, rule: string): Why => ({ rule, file: path, line: lineAt(offset), from });
  const bases = new Set([...run.cwds, ...ancestorsOf(path)]);
  const literals = new Map<string, number>();
  const code = text.replace(new RegExp(COMMENT_OR_STRING, "g"), (token, offset: number) => {
    const isDocstring =
      /^(["'])\1\1/.test(token) && /(^|[:\n]\s*\n)[ \t]*r?$/.test(text.slice(Math.max(offset - 80, 0), offset));
    for (const literal of token.startsWith("#") || isDocstring ? [] : token.split(BREAK))
      if (!literals.has(literal)) literals.set(literal, offset);
    return token[0] + token.slice(1).replace(/[^\n]/g, " ");
  });

  if (/\bsys\.path\b|addsitedir/.test(code)) run.vagueSearchPath.add(ROOT);
  const computed = code.search(RUNS_TEXT);
  if (computed >= 0) run.doubtCode(at(computed, "runs computed code"));
  for (const { 1: origin, 2: list = "", index } of code.matchAll(IMPORT)) {
    const names = list.split(",").flatMap((item) => /[\w.]+/.exec(item)?.[0] ?? []);
    const members = names.map((name) => (origin === undefined ? name : origin.replace(/(?<=\w)$/, ".") + name));
    for (const name of [origin ?? [], members].flat()) importModule(run, name, at(index, "import"), path);
  }
  for (const [literal, offset] of literals) doubtNamed(literal, () => at(offset, "may name it"), bases, run);
  const listsFolders = LISTS_FOLDER.test(code);
  for (const [start, end] of code.includes("__file__") ? statementsIn(code) : []) {
    const why = (): Why => at(start, "finds this folder from its own location");
    if (code.slice(start, end).includes("__file__"))
      doubtOwnFolder(text.slice(start, end), path, listsFolders, why(), run);
  }
}

function doubtNamed(literal: string, why: () => Why, bases: ReadonlySet<string>, run: Run): void {
  if (literal.length > MAX_PATH_LENGTH || !/\w/.test(literal) || / .* .* /.test(literal)) return;
  const { tree, root } = run.ledger;
  const spellings = [literal.replace(/^\/+/, ""), ...(DOTTED_NAME.test(literal) ? [literal.replaceAll(".", "/")] : [])];
  for (const base of bases) {
    for (const path of new Set(spellings.flatMap((spelling) => joinPath(base, spelling) ?? []))) {
      if (isWithin(path, root)) continue;
      if (tree.kind(path)) run.ledger.unknown(path, why(), "named");
      if (DOTTED_NAME.test(literal) && isFile(tree, `${path}.py`))
        run.doubtfully(() => importModule(run, literal, why()));
    }
  }
}

/** The package's own folder is mostly the base of further literal paths, unless the module lists folders. */
function doubtOwnFolder(statement: string, path: string, listsFolders: boolean, why: Why, run: Run): void {
  const steps = [...statement.matchAll(STEP_UP)].reduce((sum, [, index = 0]) => sum + Number(index) + 1, 0);
  const folder = steps === 0 ? undefined : (ancestorsOf(path)[steps - 1] ?? ROOT);
  if (folder !== undefined && (!isWithin(folder, run.ledger.root) || listsFolders)) run.doubtCode(why, folder);
}

/** Each line, with those that its open brackets take in. */
function* statementsIn(code: string): Generator<[start: number, end: number]> {
  let [start, depth] = [0, 0];
  for (const { 0: mark, index } of code.matchAll(/[()[\]{}]|(?<!\\)\n|$/g)) {
    if (mark.trim() !== "") depth = Math.max(depth + ("([{".includes(mark) ? 1 : -1), 0);
    else if (depth === 0 || mark === "") {
      yield [start, index];
      start = index + 1;
    }
  }
}
