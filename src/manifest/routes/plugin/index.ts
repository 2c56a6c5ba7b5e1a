import { nameOf, parentOf } from "../../../artifact/paths.js";
import { isRecord, readJson, textOf } from "../../tree/json.js";
import type { Tree } from "../../tree/tree.js";
import type { Package, Route } from "../route.js";
import { marketplacesOf } from "./marketplace.js";
import { homeOf, isRootManifest, manifestsNamed, pluginAt } from "./plugin.js";

/** Agent plugins and extensions are installed by copying or cloning their folder. */
export const pluginRoute: Route = {
  name: "plugin",
  discover(tree, folders) {
    const declared = [
      ...tree.named("gemini-extension.json").map((file) => declaredPlugin(tree, parentOf(file), file)),
      ...manifestsNamed(tree, "plugin.json").flatMap((file) => {
        const root = homeOf(file) ?? (isRootManifest(tree, file) ? parentOf(file) : undefined);
        return root === undefined ? [] : declaredPlugin(tree, root, file);
      }),
    ];
    const byRoot = new Map(declared.map((plugin) => [plugin.root, plugin]));
    const { marketplaces, listed } = marketplacesOf(tree, folders);
    for (const plugin of listed) if (!byRoot.has(plugin.root)) byRoot.set(plugin.root, plugin);
    return [...byRoot.values(), ...marketplaces];
  },
};

function declaredPlugin(tree: Tree, root: string, file: string): Package {
  const manifest = readJson(tree, file);
  const kind = nameOf(file) === "plugin.json" ? "a plugin" : "an extension";
  const name = isRecord(manifest) ? textOf(manifest.name) : undefined;
  return pluginAt(root, name, { rule: `${kind} is copied whole`, file });
}
