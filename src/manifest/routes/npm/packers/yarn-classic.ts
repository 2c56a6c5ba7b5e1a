import { posix } from "node:path";
import { childOf, isWithin, nameOf, parentOf, relativeTo } from "../../../../artifact/paths.js";
import type { PackageJson } from "../../../languages/javascript/package-json.js";
import { remember } from "../../../tree/remember.js";
import type { Tree } from "../../../tree/tree.js";
import { filesField } from "./entry-points.js";
import { Packing } from "./packing.js";
import { Pattern } from "./pattern.js";
import { ignoreFileLines } from "./rules.js";

const ALWAYS = ["/package.json", "/readme*", "/license*", "/licence*", "/changes*", "/changelog*", "/history*"];
const JUNK = [
  "yarn.lock",
  "*.swp",
  "._*",
  "npm-debug.log",
  "yarn-error.log",
  ".npmrc",
  ".yarnrc",
  ".yarnrc.yml",
  ".npmignore",
  ".gitignore",
  ".DS_Store",
];
const NEVER_WALKED = /(^|\/)(\.git|\.svn|\.hg|CVS|node_modules)(\/|$)/;

interface Filter {
  readonly keeps: boolean;
  matches(path: string): boolean;
}

/**
 * At least what Yarn 1 packs. Order means nothing to it: a path that any negation matches is kept,
 * and any other goes when a rule matches it or one of its folders.
 */
export function packWithYarnClassic(tree: Tree, { root, fields }: PackageJson): Packing {
  const listed = filesField(fields);
  const kept = [...ALWAYS, ...(fields.main ? [`/${posix.normalize(`${fields.main}`)}`] : [])];
  const included = (listed ?? []).flatMap((entry) => [entry, posix.join(entry, "**")]);
  const own = [...[...kept, ...included].map((entry) => `!${entry}`), ...(listed ? ["/*"] : JUNK)];
  const paths = tree.filesUnder(root);
  const filters = [
    ...own.flatMap((line) => filterOf(line, root, root)),
    ...paths
      .filter((path) => isIgnoreFile(tree, path) && !NEVER_WALKED.test(relativeTo(root, path)))
      .flatMap((path) => ignoreFileLines(tree, path).flatMap(([line]) => filterOf(line, parentOf(path), root))),
  ];
  const matches = (path: string, keeps: boolean): boolean =>
    filters.some((filter) => filter.keeps === keeps && filter.matches(path));
  const shut = new Map<string, boolean>([[root, false]]);
  const isShut = (folder: string): boolean =>
    remember(shut, folder, () => isShut(parentOf(folder)) || (!matches(folder, true) && matches(folder, false)));

  const packing = new Packing(tree, root);
  for (const [offset, path] of paths.entries()) {
    if (NEVER_WALKED.test(relativeTo(root, path))) continue;
    if (matches(path, true) || !(isShut(parentOf(path)) || matches(path, false))) packing.pack(packing.start + offset);
  }
  return packing;
}

function isIgnoreFile(tree: Tree, path: string): boolean {
  if (!path.endsWith("ignore")) return false;
  const preferred = [".yarnignore", ".npmignore"];
  if (nameOf(path) !== ".gitignore") return preferred.includes(nameOf(path));
  return !preferred.some((name) => tree.kind(childOf(parentOf(path), name)));
}

/** Its glob library is an old one, so negations are read generously and exclusions only where they are plain. */
function filterOf(line: string, folder: string, root: string): Filter[] {
  if (/^(#|!?\s*$)/.test(line)) return [];
  const keeps = line.startsWith("!");
  const text = line.slice(Number(keeps)).replace(/\/$/, "").trim();
  // What follows the first "!" is a glob of its own, in which a second one means "all but".
  if (text.startsWith("!")) return [{ keeps, matches: () => true }];
  if (!keeps && /[[{(\\]|^\.\//.test(text)) return [];
  const spellings = keeps
    ? [text.replace(/^\.\//, ""), text.replace(/\/\*\*$/, ""), text.replace(/\*\*/g, "{*,**/*}")]
    : [text];
  const patterns = [...new Set(spellings)].map((each) => new Pattern(each));
  const matches = (path: string): boolean => {
    const isInside = isWithin(folder, path);
    if (!isInside && !(keeps && text.startsWith("*"))) return false;
    const relative = relativeTo(isInside ? folder : root, path);
    const forms = [relative, `/${relative}`, ...(keeps || folder === root ? [nameOf(path)] : [])];
    return patterns.some(
      (pattern) => pattern.mayMatch(relative.toLowerCase()) && forms.some((form) => pattern.glob.matches(form)),
    );
  };
  return [{ keeps, matches }];
}
