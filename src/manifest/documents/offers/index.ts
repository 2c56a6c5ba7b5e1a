import { ROOT } from "../../../artifact/paths.js";
import type { Found } from "../../routes/route.js";
import { readmesIn } from "../../tree/readmes.js";
import { repositoryOf } from "../../tree/repository.js";
import { sideFolderAbove, whyAside } from "../../tree/side-folders.js";
import type { Tree } from "../../tree/tree.js";
import { packedBy, type Release } from "../releases/find.js";
import { offersInMarketplace, offersInPluginYaml, offersInServerJson } from "./listings.js";
import { imageName, isInTests, type Offer } from "./offer.js";
import { offersInLaunchFile, offersInReadme } from "./readmes.js";

/** All that the tree offers to users. An offer may bring a package that no route has found. */
export function findOffers(tree: Tree, all: readonly Found[], releases: readonly Release[]): Offer[] {
  const repository = tree.meter.measure(() => repositoryOf(tree)).value;
  if (!repository) return [];
  const catalogue = { tree, all, repository };
  const isAside = (file: string): boolean => sideFolderAbove(tree.folders, file) !== undefined;
  const named = (...names: string[]): string[] =>
    names.flatMap((name) => tree.named(name)).filter((file) => !isInTests(tree, file));
  // A file that cannot be read offers nothing. The routes that rely on it doubt what it could name.
  const from = (files: readonly string[], read: (file: string) => Offer[]): Offer[] =>
    files.flatMap((file) => tree.meter.measure(() => read(file)).value ?? []);
  const roots = new Set([ROOT, ...all.flatMap(({ pkg }) => (pkg.addsOnly ? [] : pkg.root))]);
  const readmes = [...roots].flatMap((root) => readmesIn(tree, root).toSorted((a, b) => a.length - b.length));
  return [
    ...from(named("server.json"), (file) => offersInServerJson(tree, file, all)),
    ...from(
      readmes.filter((file) => !isAside(file)),
      (file) => offersInReadme(file, catalogue),
    ),
    ...from(
      named(".mcp.json").filter((file) => !isAside(file)),
      (file) => offersInLaunchFile(file, catalogue),
    ),
    ...from(
      named("marketplace.json").filter((file) => !isAside(file)),
      (file) => offersInMarketplace(tree, file, all),
    ),
    ...from(named("plugin.yaml", "plugin.yml"), (file) => offersInPluginYaml(tree, file, all)),
    ...releases.flatMap((release) => (release.job ? offersInRelease(tree, release, all) : [])),
    ...all.flatMap((found) => (found.pkg.offeredBy ?? []).map((why) => ({ packages: [found], why, labelsOnly: true }))),
  ].filter(({ packages }) => packages.length > 0);
}

/** Only a packer that is pointed at one package makes an install of it. */
function offersInRelease(tree: Tree, release: Release, all: readonly Found[]): Offer[] {
  return release.packings.flatMap((packing) => {
    const { route, folders, members, tags, why } = packing;
    if (!release.packings.some((other) => other.route === route && other.publishes)) return [];
    const packages = packedBy(packing, release, all);
    const isExact =
      folders.length + members.length === 1 &&
      packages.every(({ pkg }) => [...folders, ...members].some((each) => each === pkg.root || each === pkg.name));
    const [image] = tags.flatMap((tag) => imageName(tag) ?? []);
    const meant = packages.filter(({ pkg }) => isExact || !whyAside(tree.folders, pkg.root, true));
    return { packages: meant, why: { ...why, rule: "publishes it" }, labelsOnly: !isExact, image };
  });
}
