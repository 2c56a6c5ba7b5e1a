import { ancestorsOf, childOf } from "../../../../artifact/paths.js";
import { TooCostly } from "../../../tree/budget.js";
import { compileGitignore } from "../../../tree/glob/gitignore.js";
import { canonicalName } from "../requirements.js";
import type { Wheel } from "../wheel.js";

/** `maybe` when a later negation matches too: pathspec and Git disagree on which of the two wins. */
export type Match = "yes" | "maybe" | "no";

/** Folders that often lie above a project when it is built. */
const USUAL_FOLDERS = new Set(
  `app appdata build builds cache code dev documents folders git github home lib local media mnt opt private project
  projects repo repos root runner source src srv t temp tmp user users usr uv var work workspace workspaces
  checkouts desktop downloads .cache .local .tmp`.split(/\s+/),
);

/** Compiles patterns in Git's syntax, as Hatch applies them to a file's path. */
export function compilePatterns(lines: readonly string[]): (path: string) => Match {
  const groups: { negated: boolean; rules: string[] }[] = [];
  for (const line of lines) {
    const negated = line.startsWith("!");
    if (groups.at(-1)?.negated !== negated) groups.push({ negated, rules: [] });
    groups.at(-1)?.rules.push(negated ? line.slice(1) : line);
  }
  if (groups.length > 200) throw new TooCostly("a list of patterns has too many negations");
  const matchers = groups.map(({ negated, rules }) => ({ negated, match: compileGitignore(rules) })).reverse();
  return (path) => {
    const matching = matchers.filter(({ match }) => match(path)?.ignored);
    if (matching.every(({ negated }) => negated)) return "no";
    return matching[0]?.negated ? "maybe" : "yes";
  };
}

interface IgnoreFile {
  readonly file: string;
  readonly lines: readonly string[];
  /** Hatch drops the whole file when a pattern matches the project's own absolute path. */
  readonly mayBeDropped: boolean;
}

/** The one `.gitignore` that Hatch reads: the nearest at or above the project. */
export function ignoreFileOf({ tree, root, pyproject }: Wheel): IgnoreFile | undefined {
  const folders = [root, ...ancestorsOf(root)];
  const file = folders.map((folder) => childOf(folder, ".gitignore")).find((path) => tree.kind(path));
  if (file === undefined) return undefined;
  const lines = tree.textIfAny(file).split(/\r\n?|\n/);
  const own = [pyproject.at("project", "name").text ?? "", ...root.split("/")].map(canonicalName);
  const mayNameFolder = (segment: string): boolean => {
    if (/[*?[\\]/.test(segment)) return !/^\*\.(?!git$|cache$|local$|tmp$)[a-z][a-z\d]*$/.test(segment);
    return USUAL_FOLDERS.has(segment) || own.some((name) => name.length > 1 && canonicalName(segment).startsWith(name));
  };
  const mayMatchFolder = (line: string): boolean =>
    /^[^#!\s]/.test(line) && line.trim().toLowerCase().split("/").filter(Boolean).every(mayNameFolder);
  const mercurial = folders.some((folder) => tree.kind(childOf(folder, ".hgignore")));
  // A submodule's own `.git` would hide the file above it.
  const hidden = file !== childOf(root, ".gitignore") && tree.named(".gitmodules").length > 0;
  return { file, lines, mayBeDropped: mercurial || hidden || lines.some(mayMatchFolder) };
}
