import { ancestorsOf, isWithin, nameOf, parentOf, relativeTo } from "../../../artifact/paths.js";
import { whyAside } from "../../tree/side-folders.js";
import type { Tree } from "../../tree/tree.js";
import { orUnreadable } from "../project-files.js";
import type { Package, Route } from "../route.js";
import { BUILD_FILES, buildProject, filesIn, type Project, readProject, SETTINGS_FILES } from "./build.js";

export const gradleRoute: Route = {
  name: "gradle",
  discover(tree) {
    const files = [...BUILD_FILES, ...SETTINGS_FILES].flatMap((name) => tree.named(name));
    if (files.length === 0) return [];
    const topOf = (root: string): string | undefined =>
      [root, ...ancestorsOf(root)].find((folder) => filesIn(tree, folder, SETTINGS_FILES).length > 0);
    // A project needs no script of its own.
    const bare = new Set(tree.paths.flatMap((path) => /^(.+?)\/src\/main\//.exec(path)?.[1] ?? []));
    const roots = [...new Set([...files.map(parentOf), ...[...bare].filter(topOf)])]
      .filter((root) => !/(?:^|\/)(?:node_modules|buildSrc|src\/(?:main|test))(?:\/|$)/.test(root))
      .sort();
    return roots.flatMap((root) =>
      orUnreadable(root, filesIn(tree, root, BUILD_FILES)[0] ?? root, () => [
        packageOf(tree, readProject(tree, root, topOf(root) ?? root), roots),
      ]),
    );
  },
};

function packageOf(tree: Tree, project: Project, roots: readonly string[]): Package {
  const { root, top, scripts } = project;
  const members = roots.filter((other) => other !== root && isWithin(top, other));
  const plain = (name: string): string => name.replace(/[^a-z\d]/gi, "").toLowerCase();
  const used = scripts
    .flatMap(({ file, projects }) => (SETTINGS_FILES.includes(nameOf(file)) ? [] : projects))
    .flatMap(({ text }) => {
      tree.spend(members.length);
      const exact = [root, ...members].filter((other) => plain(relativeTo(top, other)) === plain(text));
      // The settings can put a project anywhere.
      return exact.length > 0 ? exact : members;
    });
  const built = root === top ? members.filter((other) => !whyAside(tree.folders, other, true)) : [];
  const step = { rule: "is in no main source set, and no build script names it", file: scripts[0]?.file ?? root };
  const publishes = scripts.some(({ file }) => /publish/i.test(tree.textIfAny(file)));
  return {
    root,
    unpublishable: !publishes,
    dependencies: [...new Set([...used, ...built])].filter((other) => other !== root),
    install: (ledger) => buildProject(project, used, ledger),
    leavesOut: () => step,
  };
}
