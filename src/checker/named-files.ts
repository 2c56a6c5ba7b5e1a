import type { FileTree } from "../artifact/file-tree.js";
import { ancestorsOf, joinPath } from "../artifact/paths.js";
import { eachMatch } from "../redact/spans.js";

const PATH_LIKE = /[\p{L}\p{N}_.@+/\\-]+/gu;
const CHANGES_FOLDER = /\b(?:cd|pushd|working-directory:) +["']?([\w./-]+)/g;
const PYTHON_IMPORT = /^[ \t]*(?:from|import) +\.{0,2}(\w+)/gm;
const MAX_PATH_LENGTH = 400;
const IMPLIED_ENDINGS = ["", ".js", ".mjs", ".cjs", ".ts", "/action.yml", "/action.yaml"];

/**
 * The files that a text in `file` names, from its folder, any above it or any that it enters, each with the offset
 * of its name. It errs towards too many: what is named here is only ever denied a role.
 */
export function filesNamedIn(text: string, file: string, tree: FileTree): Map<string, number> {
  const named = new Map<string, number>();
  const words = new Map<string, number>();
  eachMatch(PATH_LIKE, text, ({ 0: word, index }) => {
    if (/[./\\]/.test(word) && !words.has(word)) words.set(word, index);
  });
  if (file.endsWith(".py"))
    for (const { 1: name, index } of text.matchAll(PYTHON_IMPORT)) words.set(`${name}.py`, index);
  const bases = words.size > 0 ? workingFolders(text, file, tree) : [];
  for (const [word, offset] of words) {
    if (word.length > MAX_PATH_LENGTH) continue;
    for (const spelling of spellingsOf(word)) {
      for (const base of bases) {
        const path = joinPath(base, spelling);
        for (const ending of path === undefined ? [] : IMPLIED_ENDINGS) {
          const real = tree.realPath(path + ending);
          if (real !== undefined && tree.kind(real) === "file" && !named.has(real)) named.set(real, offset);
        }
      }
    }
  }
  return named;
}

function workingFolders(text: string, file: string, tree: FileTree): string[] {
  const above = ancestorsOf(file);
  const entered = [...new Set(Array.from(text.matchAll(CHANGES_FOLDER), ([, folder = ""]) => folder))]
    .flatMap((folder) => above.flatMap((base) => joinPath(base, folder) ?? []))
    .filter((folder) => tree.kind(folder) === "folder");
  return [...new Set([...above, ...entered])];
}

function spellingsOf(word: string): string[] {
  const path = word.replaceAll("\\", "/").replace(/[./]+$/, "");
  // What is left of "$ROOT/scripts/a.sh" or "${root}/scripts/a.sh" begins with a segment that is no folder.
  const rooted = path.slice(path.indexOf("/") + 1);
  const pythonModule = /^\w+(\.\w+)+$/.test(path) ? [`${path.replaceAll(".", "/")}.py`] : [];
  return [path, rooted, ...pythonModule].filter((spelling) => spelling !== "");
}
