import type { FileTree } from "../../../artifact/file-tree.js";
import { ancestorsOf, isWithin, joinPath, nameOf, parentOf, ROOT, relativeTo } from "../../../artifact/paths.js";
import type { Ledger, Why } from "../../route.js";
import type { Embedded } from "./embeds.js";

const OUTPUT_NAME = /(^|[/_.-])(dist|build|out|output|bundle|generated|gen)($|[/_.-])/i;
const PLACEHOLDER = /^\.|^(placeholder|keep|empty|dummy)\b/i;
/** A file whose folder is the project of a front end or of a site generator. */
const PROJECT =
  /^(package\.json|(vite|webpack|rollup|rspack|next|nuxt|svelte|astro|docusaurus|esbuild)\.config\.\w+|angular\.json|mkdocs\.ya?ml|book\.toml|hugo\.(toml|ya?ml)|Trunk\.toml)$/;
const RECIPE =
  /^((GNU)?makefile|justfile|taskfile\.ya?ml|magefile\.go|\.?goreleaser\.ya?ml|(Docker|Container)file.*)$|\.(sh|bash|mk|ps1)$/i;
const SCRIPT_FOLDER = /^(scripts?|hack|\.github\/workflows)\/[^/]+$/;
const MAX_RECIPE_BYTES = 256 * 1024;

interface Recipe {
  readonly path: string;
  readonly text: string;
}

const recipesByTree = new WeakMap<FileTree, readonly Recipe[]>();

/**
 * A program often embeds a folder that another tool fills before the release is built. Marks what that may be made
 * from. `generators` are the commands that the embedding package itself declares.
 */
export function markSourcesOfOutput(
  embedded: Embedded,
  owner: string,
  generators: readonly string[],
  from: Why,
  ledger: Ledger,
): void {
  const { tree } = ledger;
  const { base, files } = embedded;
  const missing = files.every((file) => PLACEHOLDER.test(nameOf(file)));
  const looksBuilt = missing || (isWithin(owner, base) && OUTPUT_NAME.test(relativeTo(owner, base)));
  const why = { ...from, rule: `embeds ${base}, which may be generated from here` };

  const sources = [
    ...generators
      .filter((line) => looksBuilt || line.includes(nameOf(base)))
      .flatMap((line) => pathsOn(line, [owner], base, tree)),
    ...recipesOf(tree).flatMap((recipe) => sourcesByRecipe(recipe, base, looksBuilt, tree)),
    ...(looksBuilt ? projectAround(tree, base, owner) : []),
  ];
  // A build that is started elsewhere and only copied here names neither end in one place.
  if (looksBuilt && sources.length === 0) sources.push(...projectsOf(tree, ledger));
  if (missing && sources.length === 0) sources.push(ledger.root);
  for (const source of new Set(sources)) {
    // No front end is made from Go's tests, though one may share their folder.
    const paths = tree.kind(source) === "folder" ? tree.filesUnder(source) : [source];
    for (const path of paths) if (!path.endsWith("_test.go")) ledger.unknown(path, why);
    for (const config of tree.children(source).filter((child) => /\.config\.[cm]?[jt]s$/.test(child))) {
      ledger.doubtful().follow(config, why, { cwd: source });
    }
  }
}

function sourcesByRecipe({ path, text }: Recipe, output: string, looksBuilt: boolean, tree: FileTree): string[] {
  if (output === ROOT || !text.includes(nameOf(output))) return [];
  const folders = [parentOf(path), ROOT];
  const lines = text
    .replace(/\\\r?\n/g, " ")
    .split("\n")
    .filter((line) => !/^\s*(#|\/\/)/.test(line));
  const writing = lines.filter((line) => {
    if (!line.includes(nameOf(output))) return false;
    if (
      !looksBuilt &&
      !PROJECT.test(nameOf(path)) &&
      !/\b(cp|mv|rsync|ln|install|cat|tar|zip|COPY)\b|-o\b|--out/.test(line)
    )
      return false;
    return wordsOf(line).some((word) => namesOutput(word, folders, output));
  });
  if (writing.length === 0) return [];
  if (PROJECT.test(nameOf(path))) return [parentOf(path)];
  return writing.flatMap((line) => pathsOn(line, folders, output, tree));
}

function namesOutput(word: string, folders: readonly string[], output: string): boolean {
  if (output.includes("/") && `/${word}/`.includes(`/${output}/`)) return true;
  return folders.some((folder) => isWithin(output, joinPath(folder, word) ?? ROOT));
}

/** What a command names besides the output. Where that is itself built, such as `web/dist`, its project counts. */
function pathsOn(line: string, folders: readonly string[], output: string, tree: FileTree): string[] {
  return wordsOf(line)
    .flatMap((word) => folders.flatMap((folder) => joinPath(folder, word.replace(/[^/]*[*?[].*/, "") || ".") ?? []))
    .filter((path) => !isWithin(path, output) && !isWithin(output, path))
    .flatMap((path) => {
      const built = tree.kind(path) === undefined || OUTPUT_NAME.test(nameOf(path));
      const project = built
        ? ancestorsOf(path).filter((folder) => !isWithin(folder, output) && isProject(tree, folder))
        : [];
      return [...(tree.kind(path) === undefined ? [] : [path]), ...project.slice(0, 1)];
    });
}

function wordsOf(line: string): string[] {
  return line
    .replace(/\$(\(\w+\)|\{\w+\}|\w+)\//g, " ")
    .split(/[\s"'`=,;:()<>&|]+/)
    .filter((word) => word !== "" && word.length < 1024);
}

function projectAround(tree: FileTree, output: string, owner: string): string[] {
  const nearest = ancestorsOf(output).find((folder) => isProject(tree, folder));
  // A package.json above the embedding package is more often tooling than the front end.
  return nearest !== undefined && isWithin(owner, nearest) ? [nearest] : [];
}

function projectsOf(tree: FileTree, { folders }: Ledger): string[] {
  const samples = new Set([...folders.examples, ...folders.tests, "node_modules"]);
  return recipesOf(tree)
    .filter(
      ({ path, text }) => PROJECT.test(nameOf(path)) && (nameOf(path) !== "package.json" || /"build\b/.test(text)),
    )
    .map(({ path }) => parentOf(path))
    .filter((folder) => !folder.split("/").some((name) => samples.has(name)));
}

function isProject(tree: FileTree, folder: string): boolean {
  return tree.children(folder).some((child) => PROJECT.test(nameOf(child)));
}

function recipesOf(tree: FileTree): readonly Recipe[] {
  const recipes =
    recipesByTree.get(tree) ??
    tree.paths
      .filter((path) => PROJECT.test(nameOf(path)) || RECIPE.test(nameOf(path)) || SCRIPT_FOLDER.test(path))
      .filter((path) => !/(^|\/)(node_modules|vendor|testdata)\//.test(path))
      .map((path) => ({ path, text: tree.read(path, MAX_RECIPE_BYTES)?.toString() ?? "" }));
  recipesByTree.set(tree, recipes);
  return recipes;
}
