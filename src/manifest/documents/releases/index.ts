import { isWithin, nameOf, ROOT } from "../../../artifact/paths.js";
import { messageOf } from "../../../domain/errors.js";
import type { Why } from "../../effects/effect.js";
import { mayReachArguments } from "../../effects/handed.js";
import type { Ledger } from "../../effects/ledger.js";
import { inTree, isVague, resolveValue } from "../../effects/text.js";
import { packagesAround, readPackage } from "../../languages/javascript/package-json.js";
import { workspaceMembers, workspaceRootsAround } from "../../languages/javascript/workspaces.js";
import type { Call } from "../../languages/shell/call.js";
import { nearestBuilder } from "../../routes/dependencies.js";
import { packedAmong } from "../../routes/npm/pack.js";
import { builtRelease } from "../../routes/release/index.js";
import type { Found } from "../../routes/route.js";
import { actionOf } from "../../tools/table.js";
import { causeOf } from "../../tree/budget.js";
import { remember } from "../../tree/remember.js";
import { whyAside } from "../../tree/side-folders.js";
import type { Tree } from "../../tree/tree.js";
import type { Walk } from "../../walk/walk.js";
import { packedBy, packingsInProgram, type Release } from "./find.js";
import { packingOf } from "./packers.js";
import { runSteps } from "./pipeline.js";

/** A bundle whose manifest is only put in place by its release is no package of the tree otherwise. */
export function stagedBundles(releases: readonly Release[], packages: readonly Found[]): Found[] {
  const packing = releases.flatMap(({ packings }) => packings).find(({ route }) => route === "mcpb");
  if (!packing || packages.some(({ route }) => route === "mcpb")) return [];
  const builder = nearestBuilder(packages, ROOT);
  const unstaged = { ...packing.why, rule: "does not put it in the bundle" };
  const pkg = {
    root: ROOT,
    unpublishable: false,
    offeredBy: [{ ...packing.why, rule: "packs it" }],
    dependencies: builder === undefined ? [] : [builder],
    install(ledger: Ledger): void {
      if (packing.folders.includes(ROOT)) ledger.unknown(ROOT, { ...packing.why, rule: "packs it as a bundle" });
    },
    leavesOut: () => unstaged,
  };
  return [{ route: "mcpb", pkg }];
}

/** Nor is a release whose files are uploaded by a script, or by a step that the release route does not know. */
export function uploadedReleases(tree: Tree, releases: readonly Release[], packages: readonly Found[]): Found[] {
  const packing = releases
    .flatMap(({ packings }) => packings)
    .find(({ route, folders }) => route === "release" && folders.includes(ROOT));
  if (!packing || packages.some(({ route, pkg }) => route === "release" && pkg.root === ROOT)) return [];
  return [{ route: "release", pkg: builtRelease(tree, packages, ROOT, packing.why.file ?? ROOT, () => {}) }];
}

/** Gives the work that adds, to a package's install, all that runs before it is packed. */
export function releaseFollower(
  releases: readonly Release[],
  packages: readonly Found[],
): (found: Found, walk: Walk) => void {
  const uses = new Map<Found, Set<Release>>();
  for (const release of releases) {
    const packed = release.failure ? packages : release.packings.flatMap((each) => packedBy(each, release, packages));
    for (const found of packed) remember(uses, found, () => new Set()).add(release);
  }
  return (found, walk) => {
    const { route, pkg } = found;
    for (const release of uses.get(found) ?? [])
      walk.run({ route, target: pkg.root }, pkg.root, `release ${releases.indexOf(release)} ${route}`, (ledger) =>
        followRelease(release, found, packages, ledger.doubtful()),
      );
  };
}

/** Nothing says that a step writes into the package, so what it takes is only unknown. */
function followRelease(release: Release, found: Found, packages: readonly Found[], ledger: Ledger): void {
  const { tree, root } = ledger;
  const { failure } = release;
  if (failure)
    ledger.gaveUp(causeOf(failure.error), {
      rule: `could not be followed: ${messageOf(failure.error)}`,
      file: failure.file,
    });
  const own = release.packings.filter((packing) => packedBy(packing, release, packages).includes(found));
  for (const { folders, why } of own)
    for (const folder of folders.filter((each) => !packages.some(({ pkg }) => pkg.root === each) && each !== ROOT))
      if (found.route !== "docker") ledger.unknown(folder, { ...why, rule: "packs this folder" });

  const end = release.steps.findLastIndex(({ why }) => why === own.at(-1)?.why);
  // Cargo refuses to pack files that are not committed, unless it is told to.
  const takesEarlier = found.route !== "cargo" || release.steps.some(({ line }) => line.includes("--allow-dirty"));
  // A step that is run for each of several packages counts in this one's folder.
  const steps = release.steps
    .slice(0, end + 1)
    .filter(({ isEarlier }) => takesEarlier || !isEarlier)
    .map((step) => (step.folders.includes(root) ? { ...step, folders: [root] } : step));
  // The builds of its workspace's other members are the npm route's to say.
  const siblings = new Set(
    (found.route === "npm" ? workspaceRootsAround(tree, root) : [])
      .flatMap((above) => workspaceMembers(tree, above) ?? [])
      .map((member) => member.root),
  );
  const skips = (_script: string, other: string): boolean =>
    !isWithin(other, root) && (siblings.has(other) || whyAside(tree.folders, other, true) !== undefined);

  const isInPlace = own.every(({ folders }) => folders.every((folder) => folder === root));
  const manifest = found.route === "npm" && isInPlace ? readPackage(tree, root) : undefined;
  const packs = manifest && ((places: readonly string[]) => packedAmong(manifest, places, tree));

  let packersLeft = own.length;
  runSteps(
    steps,
    ledger.atRuntime(),
    (argv, call, run) => {
      const packing = packingOf(argv, call);
      if (packing && packedBy(packing, release, packages).includes(found) && !isInTask(call.why)) packersLeft--;
      // What is uploaded is the release.
      if (packing?.route === "release" && found.route === "release") mayReachArguments(argv.slice(2), call);
      if (packersLeft <= 0 || packing?.route === found.route || packing?.publishes) return [];
      // A bundle has no build of its own, so the program that stages it is that.
      if (found.route === "mcpb" && packingsInProgram(argv, call).some(({ route }) => route === "mcpb"))
        return run(argv, { ...call, ledger });
      if (!placesFiles(argv)) return run(argv, { ...call, ledger: call.ledger.rootedAt(call.cwd) });
      buildWhatIsCopied(argv, { ...call, ledger });
      return run(argv, { ...call, ledger });
    },
    { skips, packs },
  );
}

/** A task is read before those that it depends on, so what seems to follow its packer may come first. */
function isInTask(why: Why | undefined): boolean {
  return why !== undefined && (/^(?:make|just|task) /.test(why.rule) || isInTask(why.from));
}

/** These are read as strictly as a build, since they may stage the whole package or change what it packs. */
function placesFiles([program = "", ...args]: readonly string[]): boolean {
  const action = actionOf(nameOf(program), args);
  if (action === "copy") return !args.slice(0, -1).some(isVague);
  return (
    (action === "edit" && args.some((word) => nameOf(word) === "package.json")) ||
    (action === "packages" && args[0] === "pkg")
  );
}

/** A source that the tree lacks, in another package's folder, is what that package builds. */
function buildWhatIsCopied(argv: readonly string[], { cwd, ledger, why }: Call): void {
  for (const word of argv.slice(1, -1).filter((each) => !each.startsWith("-"))) {
    const path = inTree(resolveValue(cwd, word));
    const [owner] = path === undefined || ledger.tree.kind(path) ? [] : packagesAround(ledger.tree, path);
    if (owner && !isWithin(owner.root, ledger.root))
      ledger.rootedAt(owner.root).spawn("npm run build", owner.root, why);
  }
}
