import { ancestorsOf, childOf, isWithin, joinPath, nameOf, relativeTo } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { type PackageJson, packagesAround, readPackage } from "../../languages/javascript/package-json.js";
import { workspaceMembers, workspaceRootsAround } from "../../languages/javascript/workspaces.js";
import { compileGlob } from "../../tree/glob/compile-glob.js";
import { objectOf } from "../../tree/jsonc.js";
import { remember } from "../../tree/remember.js";
import { type Original, perTree, type Tree } from "../../tree/tree.js";
import { viewOf } from "../../tree/view.js";
import { filesField } from "./packers/entry-points.js";
import { inheritedRules, packWithNpm } from "./packers/npm.js";
import type { Packing } from "./packers/packing.js";
import { packWithPnpm } from "./packers/pnpm.js";
import { packWithYarnBerry } from "./packers/yarn-berry.js";
import { packWithYarnClassic } from "./packers/yarn-classic.js";

type Opinion = readonly [packer: string, packing: Packing];

/** Marks what every packer takes as installed, and what only some take as unknown. Gives npm's own answer. */
export function markPacked(manifest: PackageJson, ledger: Ledger): Packing {
  const { tree } = ledger;
  const opinions = opinionsOn(tree, manifest);
  const [[, npm]] = opinions;
  const byDefault = manifest.step("no rule leaves it out of the package");
  const disputes = new Map<number, Why>();
  const everyone = 2 ** opinions.length - 1;
  for (let index = npm.start; index < npm.end; index++) {
    let takers = 0;
    for (let n = 0; n < opinions.length; n++) if (opinions[n]?.[1].has(index)) takers |= 1 << n;
    const path = tree.paths[index] as string;
    if (takers === everyone) ledger.installed(path, npm.reason(index) ?? byDefault);
    else if (takers !== 0)
      ledger.unknown(
        path,
        remember(disputes, takers, () => dispute(manifest, opinions, takers)),
      );
  }
  for (const [packer, { extras }] of opinions)
    for (const path of extras) ledger.unknown(path, manifest.step(`${packer} may pack it`));
  doubtBunsPacker(manifest, npm, ledger);
  markWorkspaceLicence(manifest, ledger);
  markPublishedFolder(manifest, ledger);
  return npm;
}

function opinionsOn(tree: Tree, manifest: PackageJson): [Opinion, ...Opinion[]] {
  const workspace = packagesAround(tree, manifest.root).find(
    ({ root, fields }) => fields.workspaces && workspaceMembers(tree, root)?.includes(manifest),
  );
  const inherited = workspace ? inheritedRules(tree, workspace.root, manifest.root) : [];
  const opinions: [Opinion, ...Opinion[]] = [
    ["npm", packWithNpm(tree, manifest, inherited)],
    ["pnpm", packWithPnpm(tree, manifest)],
  ];
  if (inherited.length > 0) opinions.push(["npm outside the workspace", packWithNpm(tree, manifest)]);
  const yarns = yarnsInUse(tree, manifest.root);
  if (yarns.has("classic")) opinions.push(["Yarn 1", packWithYarnClassic(tree, manifest)]);
  if (yarns.has("berry")) opinions.push(["Yarn", packWithYarnBerry(tree, manifest)]);
  return opinions;
}

function yarnsInUse(tree: Tree, root: string): Set<"classic" | "berry"> {
  const yarns = new Set<"classic" | "berry">();
  for (const folder of [root, ...ancestorsOf(root)]) {
    const has = (name: string): boolean => tree.kind(childOf(folder, name)) !== undefined;
    const declared = readPackage(tree, folder)?.fields.packageManager;
    const major = typeof declared === "string" ? /^yarn@(\d+)/.exec(declared)?.[1] : undefined;
    const lock = tree.read(childOf(folder, "yarn.lock"), 1024)?.toString();
    if (major !== undefined) yarns.add(Number(major) > 1 ? "berry" : "classic");
    if (has(".yarnrc.yml") || lock?.includes("__metadata")) yarns.add("berry");
    else if (lock !== undefined || has(".yarnrc") || has(".yarnignore")) yarns.add("classic");
    // A lockfile without a header does not say which Yarn wrote it.
    if (lock !== undefined && major === undefined && !lock.includes("lockfile v1")) yarns.add("berry");
  }
  return yarns;
}

function dispute(manifest: PackageJson, opinions: readonly Opinion[], takers: number): Step {
  const names = (takes: boolean): string =>
    opinions.flatMap(([name], n) => (Boolean(takers & (1 << n)) === takes ? name : [])).join(" and ");
  return manifest.step(`packed by ${names(true)}, but not by ${names(false)}`);
}

/**
 * Bun's packer is not modelled. It differs from npm's in how it reads patterns and ignore files, so a file is in doubt
 * when a `files` entry could reach it by its name, or, without `files`, unless its folder is ignored by a plain name.
 */
function doubtBunsPacker(manifest: PackageJson, npm: Packing, ledger: Ledger): void {
  const { tree } = ledger;
  if (!publishesWithBun(tree)) return;
  const why = manifest.step("the tree publishes with Bun, whose packer may take it");
  const entries = filesField(manifest.fields)?.filter((entry) => !entry.startsWith("!"));
  const globs = entries?.map((entry) => compileGlob(`**/${entry.replace(/^\.?\/+|\/+$/g, "")}{,/**}`));
  const rules = tree.text(childOf(manifest.root, ".npmignore")) ?? tree.textIfAny(childOf(manifest.root, ".gitignore"));
  const ignored = new Set(/^!/m.test(rules) ? [] : rules.match(/(?<=^\/?)[\w.-]+(?=\/?\r?$)/gm));
  for (let index = npm.start; index < npm.end; index++) {
    const path = relativeTo(manifest.root, tree.paths[index] as string);
    if (globs?.some((glob) => glob.matches(path)) ?? !ignored.has(path.slice(0, Math.max(path.indexOf("/"), 0))))
      ledger.unknown(tree.paths[index] as string, why, "not_modelled");
  }
}

const publishesWithBun = perTree<boolean, []>((tree) =>
  [...tree.named("package.json"), ...tree.children(".github/workflows")].some((file) =>
    /\bbun (?:pm pack|publish)\b/.test(tree.textIfAny(file)),
  ),
);

function markWorkspaceLicence(manifest: PackageJson, ledger: Ledger): void {
  const { tree } = ledger;
  for (const root of workspaceRootsAround(tree, manifest.root).filter((folder) => folder !== manifest.root)) {
    for (const path of tree.children(root).filter((each) => /^LICEN[SC]E(\.|$)/.test(nameOf(each)))) {
      ledger.unknown(path, manifest.step("pnpm adds the workspace's licence to a member that has none"));
    }
  }
}

/** pnpm, Lerna and Changesets publish this folder in place of the package's own. */
function markPublishedFolder(manifest: PackageJson, ledger: Ledger): void {
  const { directory } = objectOf(manifest.fields.publishConfig);
  const folder = typeof directory === "string" ? joinPath(manifest.root, `./${directory}`) : undefined;
  if (folder === undefined || folder === manifest.root) return;
  ledger.unknown(folder, manifest.step("pnpm packs publishConfig.directory", "publishConfig", "directory"));
}

/** Those of the paths that any packer would take, were they there. */
export function packedAmong({ root }: PackageJson, places: readonly string[], tree: Tree): Set<string> {
  const originals = new Map<string, Original>(tree.paths.map((path) => [path, { tree, path }]));
  // No packer reads such a file, so any content will do.
  for (const place of places)
    if (!originals.has(place)) originals.set(place, { tree, path: childOf(root, "package.json") });
  const built = viewOf(originals, tree);
  const opinions = opinionsOn(built, readPackage(built, root) as PackageJson).map(([, packing]) => packing);
  const { directory } = objectOf(readPackage(tree, root)?.fields.publishConfig);
  const isPacked = (place: string): boolean =>
    directory !== undefined ||
    !isWithin(root, place) ||
    opinions.some(
      (packing) => packing.has(built.indexOf(place)) || [...packing.extras].some((extra) => isWithin(extra, place)),
    );
  return new Set(places.filter(isPacked));
}
