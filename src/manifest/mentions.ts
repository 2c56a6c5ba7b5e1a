import { joinPath, parentOf, ROOT } from "../artifact/paths.js";
import { decodeText } from "../artifact/text.js";
import type { Why } from "./effects/effect.js";
import type { Ledger } from "./effects/ledger.js";
import type { Site } from "./effects/site.js";
import { lineCounter, withoutComments } from "./tree/lines.js";
import { perTree } from "./tree/tree.js";

// The second reading. It shares no code with the interpreters, so a slip in one of them is not repeated here.

const WORD = /[\p{L}\p{M}\p{N}_.@+/-]+/gu;
/** What JavaScript imports from beside it, and what a shell script sources. */
const IMPORT =
  /(?<!["'`\w])(?:from|import|require)[ (]{0,2}["'](\.{1,2}\/[^"'\n]{1,300})["']|^[ \t]*(?:source|\.) +([\w./-]{1,300})/gm;
const PYTHON_IMPORT = /^[ \t]*(?:from|import) +\.?([\w.]{1,300})/gm;
/** How templates, style sheets and schemas take in another file. */
const INCLUDE = /(?:include|import|extends|\$ref)\b[ ("':=]{1,6}([\w./-]{1,300})/g;
const ENDINGS = ["", ".js", ".ts", ".mjs", ".cjs", ".py", "/index.js", "/index.ts", "/__init__.py"];
const CODE = /\.(?:[cm]?[jt]sx?|py|(?:ba)?sh)$/;
const SCRIPT = /\.(?:[cm]?js|py|(?:ba)?sh|mk)$/;
const MAX_FOLDERS = 20;
const MAX_PATH_LENGTH = 300;
const MAX_TEMPLATE_BYTES = 256 * 1024;

/** A file that running code names literally is not outside, whatever the code seems to do with it. Nor is what that file names. */
export function searchForNames(file: string, line: string | undefined, { ledger, cwd, why: from }: Site): void {
  const { tree } = ledger;
  const words = line === undefined ? wordsInFile(tree, file) : wordsIn(line);
  // What follows a computed start, as in `${here}/a.js`, begins with a slash.
  const pathsOf = (word: string, bases: Iterable<string>): string[] =>
    [...bases].flatMap((base) => joinPath(base, word.replace(/^\/+/, "")) ?? []);
  const homes = new Set([cwd, parentOf(file)]);
  // A folder and a file's name are often written apart.
  const folders = [...words.keys()]
    .flatMap((word) => (/\w\/\w/.test(word) ? pathsOf(word, homes) : []))
    .filter((path) => tree.kind(path) === "folder");
  const bases = new Set([...homes, ...folders.slice(0, MAX_FOLDERS)]);
  for (const [word, at] of words) {
    for (const path of [...pathsOf(word, word.includes("/") ? homes : bases), ...climbedTo(word)]) {
      if (path === file || tree.indexOf(path) < 0) continue;
      const why = line === undefined ? { rule: "names it", file, line: at, from } : from;
      doubtWithImports(path, why, ledger);
      if (SCRIPT.test(path) || listsPaths(tree, path))
        ledger.doubtful("named").start({ kind: "search", path, cwd }, why);
    }
  }
}

/** The code may run in any folder, so a path that climbs may come out at the root. */
function climbedTo(word: string): string[] {
  return /^\/?(?:\.\.\/)+(.+\/.+)/.exec(word)?.slice(1) ?? [];
}

const listsPaths = perTree((tree, path: string): boolean => {
  const [first = ""] = decodeText(tree.read(path, MAX_PATH_LENGTH) ?? new Uint8Array()).split(/\r?\n/);
  return first.includes("/") && [first, ...climbedTo(first)].some((each) => tree.indexOf(each) >= 0);
});

const wordsInFile = perTree((tree, path: string) => {
  const text = tree.textIfAny(path);
  tree.spend(text.length >> 4);
  return wordsIn(text);
});

/** Each word that could be the path of a file, with its first line. */
function wordsIn(text: string): Map<string, number> {
  const words = new Map<string, number>();
  const code = withoutComments(text);
  const lineAt = lineCounter(code);
  for (const { 0: word, index } of code.matchAll(WORD)) {
    if (word.length <= MAX_PATH_LENGTH && /[./]/.test(word) && !words.has(word)) words.set(word, lineAt(index));
  }
  return words;
}

function doubtWithImports(path: string, why: Why, outer: Ledger): void {
  const ledger = outer.doubtful("named").rootedAt(ROOT);
  ledger.installed(path, why);
  ledger.share(["plain imports", path], why, (inner, from) => {
    const isPython = path.endsWith(".py");
    const imports = CODE.test(path)
      ? withoutComments(inner.tree.textIfAny(path)).matchAll(isPython ? PYTHON_IMPORT : IMPORT)
      : decodeText(inner.tree.read(path, MAX_TEMPLATE_BYTES) ?? new Uint8Array()).matchAll(INCLUDE);
    for (const [, first, second] of imports) {
      const written = isPython ? `${first}`.replaceAll(".", "/") : `${first ?? second}`;
      const stems = [written, written.replace(/\.js$/, "")].flatMap((each) => joinPath(parentOf(path), each) ?? []);
      for (const imported of stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending)))
        if (inner.tree.indexOf(imported) >= 0)
          doubtWithImports(imported, { rule: "imports it", file: path, from }, inner);
    }
  });
}
