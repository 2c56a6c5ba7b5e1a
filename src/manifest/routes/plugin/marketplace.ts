import { joinPath, ROOT } from "../../../artifact/paths.js";
import type { FolderNames, Step } from "../../../domain/manifest.js";
import { isRecord, readJson, textOf } from "../../tree/json.js";
import { lineWith } from "../../tree/lines.js";
import { type Repository, repositoryOf } from "../../tree/repository.js";
import type { Tree } from "../../tree/tree.js";
import type { Package } from "../route.js";
import { wholeFolder } from "../whole-folder.js";
import { homeOf, manifestsNamed, pluginAt } from "./plugin.js";

interface Source {
  /** Relative to the tree. */
  readonly path: string;
  /** False for a remote repository that may or may not be this one. */
  readonly sure: boolean;
}

interface Listing extends Source {
  readonly name: string | undefined;
  readonly why: Step;
}

const NOT_LISTED: Step = { rule: "is in no source that the marketplace lists" };
const MAX_LOCATED_ENTRIES = 1000;

/** The tree's marketplaces, and the plugins in it that they list. A listed plugin needs no manifest of its own. */
export function marketplacesOf(tree: Tree, _folders: FolderNames): { marketplaces: Package[]; listed: Package[] } {
  const marketplaces: Package[] = [];
  const listed: Package[] = [];
  let repository: Repository | undefined;
  for (const file of manifestsNamed(tree, "marketplace.json")) {
    const root = homeOf(file);
    if (root === undefined) continue;
    repository ??= repositoryOf(tree);
    const listings = listingsOf(tree, file, root, repository);
    const plugins = (listings ?? []).flatMap(({ path, sure, name, why }) => {
      const real = sure ? tree.realPath(path) : undefined;
      return real !== undefined && tree.kind(real) === "folder" ? pluginAt(real, name, why) : [];
    });
    for (const plugin of plugins) listed.push(plugin);
    marketplaces.push(
      listings
        ? marketplace(file, root, listings, plugins)
        : wholeFolder(root, { rule: "cannot be parsed", file }, "unreadable"),
    );
  }
  return { marketplaces, listed };
}

function marketplace(file: string, root: string, listings: readonly Listing[], plugins: readonly Package[]): Package {
  return {
    root,
    unpublishable: false,
    // A list of other people's plugins says nothing about how this tree is used.
    addsOnly: plugins.length === 0,
    dependencies: plugins.map((plugin) => plugin.root),
    install(ledger) {
      ledger.installed(file, { rule: "a marketplace's list is read on install", file });
      for (const { path, sure, why } of listings) (sure ? ledger : ledger.doubtful()).installed(path, why);
    },
    leavesOut: () => NOT_LISTED,
  };
}

function listingsOf(tree: Tree, file: string, root: string, repository: Repository): Listing[] | undefined {
  const manifest = readJson(tree, file);
  if (!isRecord(manifest) || !Array.isArray(manifest.plugins)) return undefined;
  const text = manifest.plugins.length <= MAX_LOCATED_ENTRIES ? tree.textIfAny(file) : "";
  const pluginRoot = isRecord(manifest.metadata) ? textOf(manifest.metadata.pluginRoot) : undefined;
  const bases = [root, ...(pluginRoot === undefined ? [] : [joinPath(root, pluginRoot) ?? root])];

  return manifest.plugins.filter(isRecord).flatMap(({ name, source }) => {
    const local = localPathOf(source);
    const line = lineWith(text, JSON.stringify(local ?? textOf(name) ?? "source"));
    const sources: Source[] =
      local === undefined
        ? remoteSource(source, repository)
        : bases
            .flatMap((base) => joinPath(base, local.replaceAll("\\", "/")) ?? [])
            .map((path) => ({ path, sure: true }));
    return sources.map((found) => ({ ...found, name: textOf(name), why: { rule: "source", file, line } }));
  });
}

function localPathOf(source: unknown): string | undefined {
  if (!isRecord(source)) return textOf(source);
  const url = textOf(source.url);
  if (url?.startsWith(".")) return `${url}/${textOf(source.path) ?? ""}`;
  return url === undefined && source.repo === undefined ? textOf(source.path) : undefined;
}

/** A marketplace can list its own repository as a remote source. */
function remoteSource(source: unknown, repository: Repository): Source[] {
  if (!isRecord(source)) return [];
  const [name, owner] = (textOf(source.repo) ?? textOf(source.url) ?? "").split(/[/:]/).filter(Boolean).reverse();
  const path = joinPath(ROOT, textOf(source.path) ?? ROOT);
  if (name === undefined || owner === undefined || path === undefined) return [];
  const kinship = repository.kinshipOf(owner, name);
  // The owner's other repositories are what a marketplace usually lists.
  if (kinship === "other" || (kinship === "maybe" && repository.isDeclared && path === ROOT)) return [];
  return [{ path, sure: kinship === "own" }];
}
