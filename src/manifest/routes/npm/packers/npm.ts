import { posix } from "node:path";
import type { EntryKind } from "../../../../artifact/file-tree.js";
import { ancestorsOf, childOf, isWithin, joinPath, nameOf, parentOf, relativeTo } from "../../../../artifact/paths.js";
import type { PackageJson } from "../../../languages/javascript/package-json.js";
import { workspaceMembers } from "../../../languages/javascript/workspaces.js";
import { objectOf } from "../../../tree/jsonc.js";
import type { Tree } from "../../../tree/tree.js";
import { binPaths, cleanPath, filesField } from "./entry-points.js";
import { Packing } from "./packing.js";
import {
  builtInRules,
  compileRules,
  ignoreFileIn,
  ignoreFileLines,
  ignoreRulesIn,
  JUNK,
  type RuleLine,
  type RuleList,
} from "./rules.js";
import { below, walkFolder } from "./walk.js";

const NEVER = ["/.git", "/node_modules", ".npmrc", "/package-lock.json", "/yarn.lock", "/pnpm-lock.yaml", "/bun.lockb"];
const ALWAYS = ["package.json", ...["readme", "copying", "license", "licence"].map((name) => `${name}{,.*[^~$]}`)];

let builtIn: { junk: RuleList; git: RuleList } | undefined;

/** What `npm pack` takes. `inherited` holds the ignore rules of the workspace around the package. */
export function packWithNpm(tree: Tree, manifest: PackageJson, inherited: readonly RuleLine[] = []): Packing {
  builtIn ??= { junk: compileRules(builtInRules(JUNK)), git: compileRules(builtInRules(["/.git"])) };
  const { junk, git } = builtIn;
  const { root, fields } = manifest;
  const listed = readFilesField(tree, manifest);

  const forced: RuleLine[] = [
    ...(listed?.exact ?? []).toReversed(),
    ...ALWAYS.map(
      (name): RuleLine => [`!/${name}`, { rule: "npm always packs the manifest, the readme and the licence" }],
    ),
    ...builtInRules(NEVER),
    ...["browser", "main"].flatMap((field): RuleLine[] =>
      fields[field] ? [[`!/${fields[field]}`, manifest.step(field, field)]] : [],
    ),
    ...binRules(tree, manifest),
  ];
  const own = listed ? [compileRules(listed.patterns)] : ignoreRulesIn(tree, root);
  const isWorkspaceRoot = Boolean(fields.workspaces) && Boolean(workspaceMembers(tree, root)?.length);

  const listsIn = (folder: string): RuleList[] => {
    // Below a workspace root, npm passes over the ignore files that lie beside a package.json.
    const ignores = isWorkspaceRoot && tree.kind(childOf(folder, "package.json")) ? [] : ignoreRulesIn(tree, folder);
    // A file that `files` names beats the ignore file beside it, but only one folder down.
    const named =
      parentOf(folder) === root
        ? (listed?.exact ?? []).filter(([text]) => posix.dirname(cleanPath(text.slice(1))) === nameOf(folder))
        : [];
    const required = named.map(([text, step]): RuleLine => [`!${posix.basename(text)}`, step]);
    return [junk, ...ignores, git, ...(required.length > 0 ? [compileRules(required)] : [])];
  };
  const packing = new Packing(tree, root);
  const lists = [junk, compileRules(inherited), ...own, compileRules(forced)];
  walkFolder(packing, root, [{ relative: below(root), lists, overrules: true }], { listsIn, isModern: true });
  return packing;
}

/** The rules of the ignore files from a workspace's root down to a member's parent, read as the member's own. */
export function inheritedRules(tree: Tree, workspace: string, member: string): RuleLine[] {
  return ancestorsOf(member)
    .filter((folder) => isWithin(workspace, folder))
    .reverse()
    .flatMap((folder) => ignoreFileIn(tree, folder) ?? [])
    .flatMap((file) => ignoreFileLines(tree, file));
}

/** An entry that names one file outranks nested ignore files. Folders and patterns do not. */
function readFilesField(tree: Tree, manifest: PackageJson): { exact: RuleLine[]; patterns: RuleLine[] } | undefined {
  const entries = filesField(manifest.fields);
  if (entries === undefined) return undefined;
  const exact: RuleLine[] = [];
  const patterns: RuleLine[] = [["*", manifest.step("files does not list it", "files")]];
  for (const [index, written] of entries.entries()) {
    const entry = written.replace(/^\.\//, "/").replace(/\/\*$/, "/**");
    const step = manifest.step(`files has ${written}`, "files", index);
    const kind = kindAt(tree, manifest.root, entry.replace(/^!+/, "").replaceAll("\\", "/"));
    if (kind === "file") exact.push([`!${entry}`, step]);
    else if (kind === "folder") patterns.push([`!${entry}`, step], [`!${entry}/**`, step]);
    else if (kind === undefined) patterns.push([`!${entry}`, step]);
  }
  return { exact, patterns };
}

/** As `lstat` answers: links on the way are followed, and the last one only before a slash. */
function kindAt(tree: Tree, root: string, entry: string): EntryKind | undefined {
  const path = joinPath(root, `./${entry}`);
  if (path === undefined) return undefined;
  if (path === root) return "folder";
  if (entry.endsWith("/")) return tree.kind(tree.realPath(path) ?? path) === "folder" ? "folder" : undefined;
  const folder = tree.realPath(parentOf(path));
  return folder === undefined ? undefined : tree.kind(childOf(folder, nameOf(path)));
}

function binRules(tree: Tree, manifest: PackageJson): RuleLine[] {
  const { root, fields } = manifest;
  const folder = objectOf(fields.directories).bin;
  if (fields.bin || typeof folder !== "string" || folder === "")
    return binPaths(fields).map((path) => [`!/${path}`, manifest.step("bin", "bin")]);
  const step = manifest.step("directories.bin", "directories", "bin");
  const base = joinPath(root, cleanPath(folder) || ".") ?? root;
  // Folders become bins too, even those that hold only hidden files.
  const paths = [...new Set(tree.filesUnder(base).flatMap((path) => [...ancestorsOf(path), path]))];
  const bins = paths.filter(
    (path) => path !== base && isWithin(base, path) && !/(^|\/)\./.test(relativeTo(base, path)),
  );
  return bins.map((path) => [`!/${relativeTo(root, path)}`, step]);
}
