import { ancestorsOf, childOf, isWithin, joinPath, parentOf } from "../../../artifact/paths.js";
import { openedPaths } from "../../effects/opened-paths.js";
import { realKind } from "../../tree/real-kind.js";
import { remember } from "../../tree/remember.js";
import type { Tree } from "../../tree/tree.js";
import { fieldsOf } from "./source.js";

/** Where the packages below an import path lie. */
interface Provider {
  readonly path: string;
  readonly root: string;
}

export interface GoModule {
  readonly root: string;
  /** Undefined when go.mod cannot be understood. */
  readonly path: string | undefined;
  /** The folder of the go.work that governs it. */
  readonly workspace: string | undefined;
  /** Itself, and the modules of the tree that it reaches by `replace`, `use` or `require`. */
  readonly providers: readonly Provider[];
  /** Each of them is known by the path that it declares. */
  readonly isPlain: boolean;
}

/** Each directive's words, with blocks unfolded. */
type Directives = readonly (readonly string[])[];

const MAX_IMPORT_SEGMENTS = 20;

/** Every module of the tree, by its root. */
export function modulesOf(tree: Tree): ReadonlyMap<string, GoModule> {
  return tree.cached(modulesOf, "", () => readModules(tree));
}

export function moduleAround(tree: Tree, folder: string): GoModule | undefined {
  const modules = modulesOf(tree);
  return [folder, ...ancestorsOf(folder)].map((root) => modules.get(root)).find((module) => module !== undefined);
}

/** The folders of the tree that an import may stand for. */
export function resolveImport(tree: Tree, module: GoModule, imported: string): string[] {
  const provided = module.providers
    .filter(({ path }) => isWithin(path, imported))
    .map(({ path, root }) => joinPath(root, `.${imported.slice(path.length)}`));
  const vendored = [module.root, module.workspace]
    .filter((root) => root !== undefined && realKind(tree, childOf(root, "vendor")) === "folder")
    .map((root) => joinPath(root as string, `vendor/${imported}`));
  return [...provided, ...vendored].filter((folder) => folder !== undefined);
}

/** The folders that an import stands for if some main module requires the module of the tree that declares it. */
export function resolveUnrequired(tree: Tree, imported: string): string[] {
  const byPath = tree.cached(resolveUnrequired, "", () => {
    const index = new Map<string | undefined, string[]>();
    for (const { path, root } of modulesOf(tree).values()) remember(index, path, () => []).push(root);
    return index;
  });
  const segments = imported.split("/", MAX_IMPORT_SEGMENTS);
  return segments.flatMap((_, last) => {
    const path = segments.slice(0, last + 1).join("/");
    return (byPath.get(path) ?? []).flatMap((root) => joinPath(root, `.${imported.slice(path.length)}`) ?? []);
  });
}

function readModules(tree: Tree): Map<string, GoModule> {
  const files = new Map(tree.named("go.mod").map((file) => [parentOf(file), readDirectives(tree, file)]));
  const paths = new Map([...files].map(([root, directives]) => [root, operandsOf(directives, "module")[0]?.[0]]));
  const pathAt = (root: string): string | undefined => paths.get(root);
  const rootsByPath = new Map<string | undefined, string[]>();
  for (const root of files.keys()) remember(rootsByPath, pathAt(root), () => []).push(root);
  const workspaces = new Map(
    tree.named("go.work").map((file) => {
      const [folder, directives] = [parentOf(file), readDirectives(tree, file)];
      const used = operandsOf(directives, "use").flatMap(([use = ""]) => foldersAt(tree, folder, use));
      // In a workspace, each member's replacements hold for all.
      const providers = used.flatMap((root) => [
        { path: pathAt(root) ?? root, root },
        ...replacements(tree, root, files.get(root) ?? []),
      ]);
      return [folder, [...providers, ...replacements(tree, folder, directives)]];
    }),
  );

  const modules = new Map<string, GoModule>();
  for (const [root, directives] of files) {
    const path = pathAt(root);
    const workspace = [root, ...ancestorsOf(root)].find((folder) => workspaces.has(folder));
    // A sibling that is required by its published name is fetched from this same repository.
    const required = [...operandsOf(directives, "require"), ...operandsOf(directives, "replace")].flatMap((words) => {
      const source = words[words.indexOf("=>") + 1];
      return (rootsByPath.get(source ?? "") ?? []).map((root) => ({ path: words[0] as string, root }));
    });
    const providers = [
      ...(path === undefined ? [] : [{ path, root }]),
      ...replacements(tree, root, directives),
      ...required,
      ...(workspace === undefined ? [] : (workspaces.get(workspace) ?? [])),
    ];
    const isPlain = providers.every((provider) => provider.path === pathAt(provider.root));
    modules.set(root, { root, path, workspace, providers, isPlain });
  }
  return modules;
}

function replacements(tree: Tree, folder: string, directives: Directives): Provider[] {
  return operandsOf(directives, "replace").flatMap((words) => {
    const target = words[words.indexOf("=>") + 1] ?? "";
    if (!/^\.\.?([\\/]|$)/.test(target)) return [];
    return foldersAt(tree, folder, target).map((root) => ({ path: words[0] as string, root }));
  });
}

function foldersAt(tree: Tree, folder: string, relative: string): string[] {
  return openedPaths(tree, folder, relative).map((path) => tree.realPath(path) ?? path);
}

function operandsOf(directives: Directives, verb: string): string[][] {
  return directives.filter(([first]) => first === verb).map((words) => words.slice(1));
}

function readDirectives(tree: Tree, file: string): Directives {
  const directives: string[][] = [];
  let block: string | undefined;
  for (const line of tree.textIfAny(file).split("\n")) {
    const words = fieldsOf(line.replace(/^(\s*\w+)\(/, "$1 ("), true);
    if (words[0] === ")") block = undefined;
    else if (words.length === 2 && words[1] === "(") block = words[0];
    else if (words.length > 0) directives.push(block === undefined ? words : [block, ...words]);
  }
  return directives;
}
