import type { FileTree } from "../../artifact/file-tree.js";
import { ROOT } from "../../artifact/paths.js";
import { readmesIn } from "../readme/readmes.js";
import type { Repository } from "../repository.js";

const INERT = /\.(?:png|jpe?g|gif|webp|ico|svg|woff2?|ttf|otf|eot|mp[34]|wav|pdf|zip|t?gz|map|snap|lock|sum|csv)$/;
/** These fetch nothing themselves, but settings hold addresses for code. */
const DATA = /\.(?:json|ya?ml|toml|xml|txt)$/;
const HOST = /github|gitlab|bitbucket|codeberg|gitea/i;
const DEEP = /\/.*\/.*\//;
const MAX_UNLIKELY_FILES = 500;

/**
 * Opening files is the checker's largest cost. In a tree that names a repository, all code is opened.
 * Deep data files, and deep code in a tree that names none, are opened up to a limit.
 */
export function searchFilter(tree: FileTree, repository: Repository): (path: string, target: string) => boolean {
  const isHosted = repository.isDeclared || readmesIn(tree, ROOT).some((path) => HOST.test(tree.text(path) ?? ""));
  const opened = { data: 0, code: 0 };
  return (path, target) => {
    if (INERT.test(path)) return false;
    const kind = DATA.test(path) ? "data" : "code";
    if (kind === "code" && isHosted) return true;
    const isDeep = DEEP.test(target === ROOT ? path : path.slice(target.length + 1));
    return !isDeep || ++opened[kind] <= MAX_UNLIKELY_FILES;
  };
}
