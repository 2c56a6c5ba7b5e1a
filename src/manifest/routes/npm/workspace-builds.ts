import { childOf, joinPath, parentOf, relativeTo } from "../../../artifact/paths.js";
import type { Ledger } from "../../effects/ledger.js";
import { type PackageJson, packagesAround, readPackage } from "../../languages/javascript/package-json.js";
import { resolveFile } from "../../languages/javascript/resolve.js";
import { workspaceMembers, workspaceRootsAround } from "../../languages/javascript/workspaces.js";
import { remember } from "../../tree/remember.js";
import { perTree } from "../../tree/tree.js";
import { followScripts } from "./lifecycle.js";
import type { Output } from "./outputs.js";

const CLIMBING_PATH = /(?:\.\.\/){1,20}[\w.@/-]{1,300}/g;
const MAY_BUILD = /^(?:package\.json|(?!tsconfig)[^/]*\.config\.\w+|scripts?\/[^/]+|(?:build|gulpfile)\.\w+)$/;

/**
 * Follows the builds that are declared elsewhere and may write into a member: the workspace root's, and a sibling's
 * that names a place in it. Gives the paths that they write.
 */
export function followWorkspaceBuilds(member: PackageJson, unbuilt: readonly Output[], outer: Ledger): string[] {
  const { tree } = outer;
  // A member that builds all its output itself can only be added to, so an unknown tool there keeps to what it is handed.
  const ledger = (unbuilt.some(({ isMissing }) => isMissing) ? outer : outer.atRuntime()).doubtful();
  return workspaceRootsAround(tree, member.root).flatMap((root) => {
    const members = workspaceMembers(tree, root) ?? [];
    if (!members.includes(member)) return [];
    const writers = writersByMember(tree, root).get(member.root) ?? [];
    const mayWrite = (folder: string): boolean => folder === root || writers.some((writer) => writer.root === folder);
    return [readPackage(tree, root) ?? [], writers]
      .flat()
      .flatMap((owner) => [...followScripts(owner, [], ledger.rootedAt(owner.root), mayWrite)]);
  });
}

/** For each member, the siblings whose build files name a place in it that the tree lacks, and so is written. */
const writersByMember = perTree((tree, root: string) => {
  const members = workspaceMembers(tree, root) ?? [];
  const writers = new Map<string, PackageJson[]>();
  for (const sibling of members) {
    const files = [sibling.root, childOf(sibling.root, "scripts"), childOf(sibling.root, "script")]
      .flatMap((folder) => tree.children(folder))
      .filter((path) => MAY_BUILD.test(relativeTo(sibling.root, path)));
    const places = files.flatMap((file) =>
      (tree.textIfAny(file).match(CLIMBING_PATH) ?? []).flatMap((relative) =>
        [sibling.root, parentOf(file)].flatMap((base) => joinPath(base, relative) ?? []),
      ),
    );
    const missing = places.filter((path) => !tree.kind(path) && resolveFile(tree, path).length === 0);
    for (const owner of new Set(missing.map((path) => packagesAround(tree, path)[0])))
      if (owner && owner !== sibling) remember(writers, owner.root, () => []).push(sibling);
  }
  return writers;
});
