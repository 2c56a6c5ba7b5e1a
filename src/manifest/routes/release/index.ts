import { childOf, parentOf, ROOT } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import type { Ledger } from "../../effects/ledger.js";
import { readPackage } from "../../languages/javascript/package-json.js";
import { sideFolderAbove } from "../../tree/side-folders.js";
import type { Tree } from "../../tree/tree.js";
import { buildersFor, followSteps } from "../handed-out.js";
import { pathsInText, takePaths } from "../named-paths.js";
import type { Found, Package, Route } from "../route.js";
import { KINDS, OTHER_BUILDS } from "./kinds.js";
import { followSettings } from "./settings.js";
import { ATTACHES_FILES, followWorkflow } from "./workflows.js";

const MAY_BE_SETTINGS = /\.(?:ya?ml|toml|spec|nix|rb)$|(?:control|PKGBUILD|package\.json)$|release[\w.-]{1,20}$/;
const SINGLE_FILE = /\b(?:bun build\b.*--compile|deno compile|pyinstaller|nuitka)\b|(?:^|&& |npx )(?:pkg|nexe) /;
const NOT_RELEASED: Step = { rule: "no release's settings or steps name it" };

/** Archives, single files, system packages and charts. They add to the packages that they build, and make no target. */
export const releaseRoute: Route = {
  name: "release",
  discover(tree, folders, earlier) {
    const release = (root: string, file: string, install: (ledger: Ledger) => void): Package =>
      builtRelease(tree, earlier, root, file, install);
    const fromSettings = tree.paths
      .filter((file) => MAY_BE_SETTINGS.test(file) && !/(?:^|\/)(?:node_modules|vendor)\//.test(file))
      .flatMap((file) => {
        if (/^\.github\/workflows\/[^/]+$/.test(file)) {
          const attaches = ATTACHES_FILES.test(tree.textIfAny(file));
          return attaches ? release(ROOT, file, (ledger) => followWorkflow(file, ledger.doubtful())) : [];
        }
        return KINDS.flatMap((kind) => {
          const start = kind.file.exec(file)?.index;
          const isWhole = start === 0 || (start !== undefined && file[start - 1] === "/");
          if (!isWhole || kind.holds?.test(tree.textIfAny(file)) === false) return [];
          const folder = parentOf(`${file.slice(0, start)}_`);
          const install = (ledger: Ledger): void => followSettings(kind, file, ledger);
          if (kind.takes === ".")
            return { ...release(folder, file, install), unpublishable: false, dependencies: [], install };
          // Settings often lie in a folder such as packaging/, apart from what they release.
          const isBeside = earlier.some(({ pkg }) => pkg.root === folder) || sideFolderAbove(folders, file);
          return release(isBeside ? folder : ROOT, file, install);
        });
      });
    const fromScripts = earlier.flatMap(({ route, pkg: { root } }) => {
      const manifest = route === "npm" ? readPackage(tree, root) : undefined;
      return [...(manifest?.scripts ?? [])]
        .filter(([, line]) => SINGLE_FILE.test(line))
        .map(([script, line]) =>
          release(root, childOf(root, "package.json"), (ledger) => {
            const why = { rule: `${script} builds a single file`, file: childOf(root, "package.json") };
            followSteps(line, why, { ledger: ledger.launched(), cwd: root });
            const assets = JSON.stringify(manifest?.fields.pkg ?? "");
            takePaths(pathsInText(tree, `${line} ${assets}`, [root]), why, ledger.doubtful("named"));
          }),
        );
    });
    return [...fromSettings, ...fromScripts];
  },
};

export function builtRelease(
  tree: Tree,
  earlier: readonly Found[],
  root: string,
  file: string,
  install: (ledger: Ledger) => void,
): Package {
  const dependencies = buildersFor(tree, earlier, root);
  return {
    root,
    unpublishable: true,
    addsOnly: true,
    dependencies,
    install(ledger) {
      install(ledger);
      if (dependencies.length === 0 || OTHER_BUILDS.some((name) => tree.kind(childOf(root, name))))
        ledger.unknown(root, { rule: "may release what a build that is not modelled makes", file }, "not_modelled");
    },
    leavesOut: () => NOT_RELEASED,
  };
}
