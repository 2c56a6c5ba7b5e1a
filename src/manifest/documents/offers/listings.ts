import { isWithin, joinPath, parentOf, ROOT } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { isForDevelopment } from "../../routes/docker/invocations/request.js";
import { invokedImages } from "../../routes/docker/invoked-images.js";
import { homeOf } from "../../routes/plugin/plugin.js";
import type { Found } from "../../routes/route.js";
import { wholeFolder } from "../../routes/whole-folder.js";
import { readJson, textOf } from "../../tree/json.js";
import { type JsonObject, objectOf } from "../../tree/jsonc.js";
import { lineCounter, lineWith } from "../../tree/lines.js";
import { sideFolderAbove } from "../../tree/side-folders.js";
import type { Tree } from "../../tree/tree.js";
import { readYaml } from "../../tree/yaml.js";
import { imageName, isInTests, type Offer, packagesNamed } from "./offer.js";

const ROUTE_OF_REGISTRY = new Map([
  ["pypi", "python"],
  ["oci", "docker"],
]);
const DOCKERFILE = /(?:^|[/.])(?:docker|container)file(?:[._-](?!.*ignore$)[^/]*)?$/i;

function entriesOf(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.map(objectOf) : [];
}

/** What an MCP registry record lists. Its older forms name the fields differently. */
export function offersInServerJson(tree: Tree, file: string, all: readonly Found[]): Offer[] {
  const { packages, repository } = objectOf(readJson(tree, file));
  const home = joinPath(ROOT, textOf(objectOf(repository).subfolder) ?? parentOf(file)) ?? ROOT;
  return entriesOf(packages).map((entry) => {
    const registry = textOf(entry.registryType ?? entry.registry_type ?? entry.registry_name) ?? "";
    const route = ROUTE_OF_REGISTRY.get(registry) ?? registry;
    const name = textOf(entry.identifier ?? entry.name) ?? "";
    const why = { rule: "lists it", file, line: lineWith(tree.textIfAny(file), JSON.stringify(name)) };
    const ofRoute = all.filter((found) => found.route === route && !found.pkg.isWorkspaceOnly);
    const choices = [
      () => packagesNamed(tree, all, route, name),
      () => ofRoute.filter(({ pkg }) => pkg.root === home),
      () => (route === "docker" ? imagesBelow(tree, home, why, all) : []),
      () => ofRoute.filter(({ pkg }) => route === "mcpb" && isWithin(home, pkg.root)),
    ];
    const found = choices.reduce<Found[]>((earlier, choose) => (earlier.length > 0 ? earlier : choose()), []);
    // The record says nothing of which Dockerfile is meant, and must not narrow a caller's choice.
    const isOnlyImage = route === "docker" && new Set([...ofRoute, ...found].map(({ pkg }) => pkg.root)).size === 1;
    return {
      packages: found,
      why,
      isListed: !sideFolderAbove(tree.folders, file),
      image: isOnlyImage ? imageName(name) : undefined,
    };
  });
}

/** With no Dockerfile beside the record, any below it may be the image's, and be built from the record's folder. */
function imagesBelow(tree: Tree, home: string, why: Step & { file: string }, all: readonly Found[]): Found[] {
  const files = tree.filesUnder(home).filter((path) => DOCKERFILE.test(path) && !isInTests(tree, path));
  const usual = files.filter((path) => !sideFolderAbove(tree.folders, path) && !isForDevelopment(path));
  return (usual.length > 0 ? usual : files).flatMap((file) => {
    const root = parentOf(file);
    const there = all.filter(({ pkg }) => pkg.root === root);
    const images = there.filter(({ route }) => route === "docker");
    if (images.length > 0 && images.length < there.length) return images;
    const builds = [{ file, context: home, target: undefined, namedContexts: [], arguments: [], why }];
    const built = invokedImages(tree, { builds, failures: [] }, all);
    return [...images, ...built.map((pkg): Found => ({ route: "docker", pkg: { ...pkg, root } }))];
  });
}

/** The plugins of the tree that a marketplace lists, by folder or as npm packages. */
export function offersInMarketplace(tree: Tree, file: string, all: readonly Found[]): Offer[] {
  const plugins = all.filter(({ route }) => route === "plugin");
  const roots = new Set(plugins.flatMap(({ pkg }) => (pkg.root === homeOf(file) ? pkg.dependencies : [])));
  const fromNpm = entriesOf(objectOf(readJson(tree, file)).plugins).flatMap(({ source }) => {
    const name = textOf(objectOf(source).package);
    return name === undefined ? [] : packagesNamed(tree, all, "npm", name);
  });
  const text = tree.textIfAny(file);
  const lineAt = lineCounter(text);
  return [...plugins.filter(({ pkg }) => roots.has(pkg.root)), ...fromNpm].map((found) => {
    const line = lineAt(text.indexOf(JSON.stringify(found.pkg.name ?? "plugins"), text.indexOf('"plugins"')));
    return { packages: [found], why: { rule: "lists it", file, line } };
  });
}

/** Agents and Helm install such a plugin by cloning its folder. */
export function offersInPluginYaml(tree: Tree, file: string, all: readonly Found[]): Offer[] {
  const name = textOf(objectOf(readYaml(tree.textIfAny(file))).name);
  if (name === undefined) return [];
  const root = parentOf(file);
  const known = all.filter(({ route, pkg }) => route === "plugin" && pkg.root === root && pkg.name !== undefined);
  const own: Found = {
    route: "plugin",
    pkg: { ...wholeFolder(root, { rule: "a plugin is copied whole", file }), name },
  };
  return [{ packages: known.length > 0 ? known : [own], why: { rule: "declares it", file } }];
}
