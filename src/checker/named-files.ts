import type { FileTree } from "../artifact/file-tree.js";
import { ancestorsOf, joinPath, parentOf } from "../artifact/paths.js";

const PATH_LIKE = /[\p{L}\p{N}_.@+/\\-]+/gu;
const MAX_PATH_LENGTH = 400;
const IMPLIED_ENDINGS = ["", ".js", ".mjs", ".cjs", ".ts", "/action.yml", "/action.yaml"];

/**
 * The files that a text in `file` names, from its folder or any above it. It errs towards too many:
 * what is named here is only ever denied a role.
 */
export function filesNamedIn(text: string, file: string, tree: FileTree): Set<string> {
  const named = new Set<string>();
  const bases = ancestorsOf(file);
  for (const word of new Set(text.match(PATH_LIKE))) {
    if (word.length > MAX_PATH_LENGTH || !/[./\\]/.test(word)) continue;
    for (const spelling of spellingsOf(word)) {
      for (const base of bases) {
        const path = joinPath(base, spelling);
        for (const ending of path === undefined ? [] : IMPLIED_ENDINGS) {
          const real = tree.realPath(path + ending);
          if (real !== undefined && tree.kind(real) === "file") named.add(real);
        }
      }
    }
  }
  return named;
}

function spellingsOf(word: string): string[] {
  const path = word.replaceAll("\\", "/").replace(/[./]+$/, "");
  // What is left of "$ROOT/scripts/a.sh" or "${root}/scripts/a.sh" begins with a segment that is no folder.
  const rooted = path.slice(path.indexOf("/") + 1);
  const pythonModule = /^\w+(\.\w+)+$/.test(path) ? [`${path.replaceAll(".", "/")}.py`] : [];
  return [path, rooted, ...pythonModule].filter((spelling) => spelling !== "");
}

const RUNS_SCRIPT = /\b(?:npm|pnpm|yarn|bun) +(?:run(?:-script)? +)?([\w:.-]+)/g;

/** `text`, and the package scripts that it runs, however indirectly. */
export function withPackageScripts(text: string, file: string, tree: FileTree): string {
  const scripts = nearestScripts(parentOf(file), tree);
  const texts = [text];
  for (const each of texts) {
    for (const [, name] of each.matchAll(RUNS_SCRIPT)) {
      for (const hook of [`pre${name}`, `${name}`, `post${name}`]) {
        const script = scripts.get(hook);
        if (typeof script === "string") texts.push(script);
        scripts.delete(hook);
      }
    }
  }
  return texts.join("\n");
}

function nearestScripts(folder: string, tree: FileTree): Map<string, unknown> {
  for (const base of [folder, ...ancestorsOf(folder)]) {
    const text = tree.text(joinPath(base, "package.json") ?? "");
    if (text === undefined) continue;
    try {
      return new Map(Object.entries(JSON.parse(text).scripts ?? {}));
    } catch {
      // The npm route already makes the folder of such a manifest unknown.
      break;
    }
  }
  return new Map();
}
