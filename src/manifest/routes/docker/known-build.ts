import { posix } from "node:path";
import type { FileTree } from "../../../artifact/file-tree.js";
import { ancestorsOf, childOf, isWithin, ROOT, relativeTo } from "../../../artifact/paths.js";
import type { FolderNames } from "../../../domain/manifest.js";
import { followCommand } from "../../commands/index.js";
import { Books } from "../../effects/ledger.js";
import { describeValue } from "../../effects/text.js";
import { whyAside } from "../../tree/side-folders.js";
import { carryMarks, viewOf } from "../../tree/view.js";
import { BUILDING_ROUTES } from "../building.js";
import { dependencyClosure } from "../dependencies.js";
import { canonicalName, developmentRequirementsOf, type Requirement } from "../python/requirements.js";
import { Setting } from "../python/setting.js";
import type { Found, Ledger, Why } from "../route.js";
import { doubtPlacesIn, doubtPlacesInPackage, doubtPlacesInScripts } from "./absolute-paths.js";
import { locate } from "./image.js";
import type { Scene } from "./stage.js";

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
export function handOn(builds: readonly KnownBuild[], scene: Scene, why: Why, ledger: Ledger): void {
  const origins = new Map(scene.files.map(({ at, file }) => [at, { tree: ledger.tree, path: file }]));
  const stage = viewOf(origins);
  const books = new Books(stage, ledger.folders);
  const found = BUILDING_ROUTES.flatMap((route) =>
    route.discover(stage, ledger.folders, []).map((pkg) => ({ route: route.name, pkg })),
  );
  const closure = dependencyClosure(found);
  const built = closure(builds.flatMap((build) => packagesBuilt(build, found, stage, ledger.folders)));
  const author = { route: "docker" };
  for (const { route, argv, cwd } of builds) {
    // pip and its kin only install packages, which are marked below.
    if (route === "python") continue;
    const why = { rule: describeValue(argv.slice(0, 2).join(" ")) };
    const isLocal = (word: string, index: number): boolean =>
      word.startsWith("/") && (index > 0 || stage.kind(locate(ROOT, word)) !== undefined);
    const relative = argv.map((word, index) => (isLocal(word, index) ? seenFrom(cwd, word) : word));
    // A script that is not understood can read the whole stage.
    books.record(author, route === "script" ? ROOT : cwd, (inner) => {
      followCommand(relative, why, inner, cwd);
      if (route === "script") doubtPlacesIn(relative.join(" "), scene, why, inner);
    });
  }
  doubtPlacesInScripts(books, scene, builds.some(({ route }) => route === "script") ? "all" : "shell");
  for (const { pkg } of built) books.record(author, pkg.root, (inner) => pkg.install(inner));
  doubtPlacesInPackage(books);
  carryMarks(books, ledger, why, (at) => origins.get(at)?.path ?? at);
}

/** The package around the working folder and each folder that is named, and the targets below them. */
function packagesBuilt(build: KnownBuild, found: readonly Found[], stage: FileTree, folders: FolderNames): Found[] {
  const ofRoute = found.filter(({ route }) => route === build.route);
  const roots = new Set(ofRoute.map(({ pkg }) => pkg.root));
  const named = build.argv
    .slice(1)
    .filter((word) => build.route !== "go" && (/[./]/.test(word) || roots.has(locate(build.cwd, word))))
    .map((word) => locate(build.cwd, word.replace(/^--[\w-]+=|^.*file:(?:\/\/)?/, "").split("[")[0] ?? ""));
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

function developmentGroups({ argv }: KnownBuild, stage: FileTree, root: string): Requirement[] {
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
