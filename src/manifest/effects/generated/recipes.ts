import { ancestorsOf, isWithin, joinPath, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import type { Tree } from "../../tree/tree.js";

export const OUTPUT_NAME = /(^|[/_.-])(dist|build|out|output|bundle|generated|gen)($|[/_.-])/i;
/** A file whose folder is the project of a front end or of a site generator. */
const PROJECT =
  /^(package\.json|(vite|webpack|rollup|rspack|next|nuxt|svelte|astro|docusaurus|esbuild)\.config\.\w+|angular\.json|mkdocs\.ya?ml|book\.toml|hugo\.(toml|ya?ml)|Trunk\.toml)$/;
const RECIPE =
  /^((GNU)?makefile|justfile|taskfile\.ya?ml|magefile\.go|\.?goreleaser\.ya?ml|(Docker|Container)file.*)$|\.(sh|bash|mk|ps1)$/i;
const SCRIPT_FOLDER = /^(scripts?|hack|\.github\/workflows)\/[^/]+$/;
const COPIES = /\b(cp|mv|rsync|ln|COPY)\s/;
/** What stands before a destination. */
const DESTINATION =
  /(>|\s-[od]|out(put|file)?([-_]?(dir|path))?|dest\w{0,8}|(site|publish|build|dist)[-_]?dir|\bpath)["'\s:=]{0,8}([\w.]{1,20}\((__dirname, ?)?["'])?$/i;
const MAX_RECIPE_BYTES = 256 * 1024;
const MAX_LINE = 4096;

/** A file that says how something is built. */
interface Recipe {
  readonly path: string;
  readonly text: string;
}

/** What the tree's recipes make `output` from. Where it is known to be built, naming it is enough. */
export function sourcesByRecipes(tree: Tree, output: string, built: boolean): string[] {
  return recipesOf(tree).flatMap(({ path, text }) => {
    if (output === ROOT || !text.includes(nameOf(output))) return [];
    const folders = path.startsWith(".github/") ? [ROOT] : [parentOf(path), ROOT];
    const writing = text
      .replace(/\\\r?\n/g, " ")
      .split("\n")
      .filter((line) => line.length < MAX_LINE && line.includes(nameOf(output)) && !/^\s*(#|\/\/)/.test(line))
      .filter((line) =>
        wordsOf(line).some((word) => namesOutput(word, folders, output) && (built || isWritten(word, line))),
      );
    if (writing.length > 0 && PROJECT.test(nameOf(path))) return [parentOf(path)];
    return writing.flatMap((line) => sourcesOnLine(tree, line, folders, output));
  });
}

function namesOutput(word: string, folders: readonly string[], output: string): boolean {
  if (output.includes("/") && `/${word}/`.includes(`/${output}/`)) return true;
  return folders.some((folder) => isWithin(output, joinPath(folder, word) ?? ROOT));
}

function isWritten(word: string, line: string): boolean {
  const at = line.lastIndexOf(word);
  const isLast = /^["' ,]*($|[;&|])/.test(line.slice(at + word.length));
  return (isLast && COPIES.test(line)) || DESTINATION.test(line.slice(Math.max(at - 64, 0), at));
}

/** What a command names besides the output. Where that is itself built, such as `web/dist`, its project counts. */
export function sourcesOnLine(tree: Tree, line: string, folders: readonly string[], output: string): string[] {
  return wordsOf(line)
    .flatMap((word) => folders.flatMap((folder) => joinPath(folder, beforeWildcard(word)) ?? []))
    .filter((path) => !isWithin(path, output) && !isWithin(output, path))
    .flatMap((path) => {
      const exists = tree.kind(path) !== undefined;
      const above = !exists || OUTPUT_NAME.test(nameOf(path)) ? ancestorsOf(path) : [];
      const project = above.find((folder) => !isWithin(folder, output) && isProject(tree, folder));
      return [exists ? path : undefined, project].filter((source) => source !== undefined);
    });
}

function beforeWildcard(word: string): string {
  const wildcard = word.search(/[*?[{]/);
  return wildcard < 0 ? word : parentOf(word.slice(0, wildcard));
}

function wordsOf(line: string): string[] {
  return line
    .replace(/\$(\(\w+\)|\{\w+\}|\w+)\//g, " ")
    .split(/[\s"'`=,;:()<>&|]+/)
    .filter((word) => word !== "");
}

export function isProject(tree: Tree, folder: string): boolean {
  return tree.children(folder).some((child) => PROJECT.test(nameOf(child)));
}

/** The folders of the front ends and sites that have a build. */
export function buildingProjects(tree: Tree): string[] {
  return recipesOf(tree)
    .filter(({ path, text }) => (nameOf(path) === "package.json" ? /"build\b/.test(text) : PROJECT.test(nameOf(path))))
    .map(({ path }) => parentOf(path));
}

function recipesOf(tree: Tree): readonly Recipe[] {
  return tree.cached(recipesOf, "", () =>
    tree.paths
      .filter((path) => PROJECT.test(nameOf(path)) || RECIPE.test(nameOf(path)) || SCRIPT_FOLDER.test(path))
      .filter((path) => !/(^|\/)(node_modules|vendor|testdata)\//.test(path))
      .map((path) => ({ path, text: tree.read(path, MAX_RECIPE_BYTES)?.toString() ?? "" })),
  );
}
