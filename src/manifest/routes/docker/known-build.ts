import { posix } from "node:path";
import { ancestorsOf, childOf, isWithin, ROOT, relativeTo } from "../../../artifact/paths.js";
import type { FolderNames } from "../../../domain/manifest.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { describeValue } from "../../effects/text.js";
import { whyAside } from "../../tree/side-folders.js";
import type { Tree } from "../../tree/tree.js";
import { carryMarks, walkOver } from "../../walk/views.js";
import { BUILDING_ROUTES } from "../building.js";
import { closureOf, dependencyFinder } from "../dependencies.js";
import { canonicalName, developmentRequirementsOf, type Requirement } from "../python/requirements.js";
import { Setting } from "../python/setting.js";
import type { Found } from "../route.js";
import { doubtPlacesIn, doubtPlacesInPackage, doubtPlacesInScripts } from "./absolute-paths.js";
import { inStage } from "./image.js";
import type { StageState } from "./stage.js";

const SYNCS_PROJECT = /^(?:\S*\/)?(?:uv|poetry|pdm) (?:sync|install)\b/;
const LEAVES_GROUPS_OUT = / --(?:no-dev|no-default-groups|prod(?:uction)?|only[ =]main)(?: |$)/;

export interface KnownBuild {
  /** Or `script`, for a command that the shell finder follows. */
  readonly route: string;
  readonly argv: readonly string[];
  readonly cwd: string;
}

/**
 * Marks what the builds of one RUN line read. The routes are asked about the stage and not about the tree,
 * since the stage may lack an ignore file, or hold fixtures where the sources should be.
 */
export function handOn(builds: readonly KnownBuild[], state: StageState, why: Why, ledger: Ledger): void {
  const origins = new Map(state.files.map(({ at, file }) => [at, { tree: ledger.tree, path: file }]));
  const walk = walkOver(origins, ledger);
  const stage = walk.tree;
  const found = BUILDING_ROUTES.flatMap((route) =>
    route.discover(stage, ledger.folders, []).map((pkg) => ({ route: route.name, pkg })),
  );
  const named = builds.flatMap((build) => packagesBuilt(build, found, stage, ledger.folders));
  const author = { route: "docker" };
  for (const [index, { route, argv, cwd }] of builds.entries()) {
    // pip and its kin only install packages, which are marked below.
    if (route === "python") continue;
    const why = { rule: describeValue(argv.slice(0, 2).join(" ")) };
    const isLocal = (word: string, index: number): boolean =>
      word.startsWith("/") && (index > 0 || stage.kind(inStage(ROOT, word)) !== undefined);
    const relative = argv.map((word, index) => (isLocal(word, index) ? seenFrom(cwd, word) : word));
    // A script that is not understood can read the whole stage.
    walk.run(author, route === "script" ? ROOT : cwd, `command ${index}`, (inner) => {
      inner.spawn(relative, cwd, why);
      if (route === "script") doubtPlacesIn(relative.join(" "), state, why, inner);
    });
  }
  doubtPlacesInScripts(walk, state, builds.some(({ route }) => route === "script") ? "all" : "shell");
  for (const { route, pkg } of closureOf(named, dependencyFinder(found)))
    walk.run(author, pkg.root, route, (inner) => pkg.install(inner));
  doubtPlacesInPackage(walk);
  carryMarks(walk, ledger, why, (at) => origins.get(at)?.path ?? at);
}

/** The package around the working folder and each folder that is named, and the targets below them. */
function packagesBuilt(build: KnownBuild, found: readonly Found[], stage: Tree, folders: FolderNames): Found[] {
  const ofRoute = found.filter(({ route }) => route === build.route);
  const roots = new Set(ofRoute.map(({ pkg }) => pkg.root));
  const named = build.argv
    .slice(1)
    .filter((word) => build.route !== "go" && (/[./]/.test(word) || roots.has(inStage(build.cwd, word))))
    .map((word) => inStage(build.cwd, word.replace(/^--[\w-]+=|^.*file:(?:\/\/)?/, "").split("[")[0] ?? ""));
  const tops = [build.cwd, ...named.filter((path) => stage.kind(path))].map(
    (path) => [path, ...ancestorsOf(path)].find((folder) => roots.has(folder)) ?? path,
  );
  const takesAll = build.argv.includes("--all-packages");
  const extra = tops.flatMap((top) => developmentGroups(build, stage, top));
  return ofRoute.filter(
    ({ pkg }) =>
      takesAll ||
      extra.some(({ name, path }) =>
        path === undefined ? name === canonicalName(pkg.name ?? ".") : path === pkg.root,
      ) ||
      (pkg.name !== undefined && build.argv.slice(2).includes(pkg.name)) ||
      tops.some((top) => isWithin(top, pkg.root) && !whyAside(folders, relativeTo(top, pkg.root), pkg.unpublishable)),
  );
}

function developmentGroups({ argv }: KnownBuild, stage: Tree, root: string): Requirement[] {
  const line = argv.join(" ");
  if (!SYNCS_PROJECT.test(line) || (LEAVES_GROUPS_OUT.test(line) && !/ --(?:group|all-groups|with)\b/.test(line)))
    return [];
  const file = childOf(root, "pyproject.toml");
  try {
    return developmentRequirementsOf(stage, root, Setting.read(stage, file));
  } catch {
    // The Python route doubts the whole folder of a file that cannot be parsed.
    return [];
  }
}

function seenFrom(cwd: string, absolute: string): string {
  return `./${posix.relative(cwd === ROOT ? "/" : `/${cwd}`, absolute)}`;
}
