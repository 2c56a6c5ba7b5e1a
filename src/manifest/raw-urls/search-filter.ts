import type { FileTree } from "../../artifact/file-tree.js";
import { isWithin, ROOT, relativeTo } from "../../artifact/paths.js";
import { readmesIn } from "../readme/readmes.js";
import type { Repository } from "../repository.js";

const INERT = /\.(?:png|jpe?g|gif|webp|ico|svg|woff2?|ttf|otf|eot|mp[34]|wav|pdf|zip|t?gz|map|snap|lock|sum|csv)$/;
/** These fetch nothing themselves, but settings hold addresses for code. */
const DATA = /\.(?:json|ya?ml|toml|xml|txt)$/;
const HOST = /github|gitlab|bitbucket|codeberg|gitea/i;
const DEEP = /\/.*\/.*\//;

/** All code is opened. So is all data, but for deep files of a tree that names no repository to have an address in. */
export function searchFilter(tree: FileTree, repository: Repository): (path: string, target: string) => boolean {
  const isHosted = repository.isDeclared || readmesIn(tree, ROOT).some((path) => HOST.test(tree.text(path) ?? ""));
  return (path, target) => {
    if (INERT.test(path)) return false;
    return isHosted || !DATA.test(path) || !DEEP.test(isWithin(target, path) ? relativeTo(target, path) : "");
  };
}
