import { childOf, parentOf, ROOT } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { doubtClimbingPaths } from "../../effects/climbing-paths.js";
import { isRecord, readJson, textOf } from "../../tree/json.js";
import type { Tree } from "../../tree/tree.js";
import { doubtReferencesAbove } from "../references-above.js";
import type { Package } from "../route.js";
import { wholeFolder } from "../whole-folder.js";

/** Claude Code's `.claude-plugin`, and the folders in which other agents keep the same files. */
const MANIFEST_FOLDER = /(?:^|\/)(?:\.\w+-plugin|\.github\/plugin|\.agents\/plugins)$/;
const COMPONENT_KEYS = ["agents", "skills", "mcpServers"];
const COMPONENTS = ["agents", "skills", "hooks.json", "mcp.json", ".mcp.json"];
const CONFIGS = [".claude-plugin/plugin.json", "hooks/hooks.json", ".mcp.json", ".lsp.json", "gemini-extension.json"];

/** The folder that a plugin.json or marketplace.json speaks for. Undefined for a namesake of some other tool. */
export function homeOf(manifest: string): string | undefined {
  const folder = parentOf(manifest);
  const start = MANIFEST_FOLDER.exec(folder)?.index;
  return start === undefined ? undefined : folder.slice(0, start) || ROOT;
}

/** Copilot and the Agent Plugins format keep plugin.json in the plugin's own folder, as many other tools do theirs. */
export function isRootManifest(tree: Tree, file: string): boolean {
  const manifest = readJson(tree, file);
  if (!isRecord(manifest) || textOf(manifest.name) === undefined) return false;
  return (
    textOf(manifest.$schema)?.includes("agent-plugins") ||
    COMPONENT_KEYS.some((key) => key in manifest) ||
    COMPONENTS.some((name) => tree.kind(childOf(parentOf(file), name)))
  );
}

/** The files of a name in such folders, a linked `.claude-plugin` too. */
export function manifestsNamed(tree: Tree, name: string): string[] {
  const linked = tree.named(".claude-plugin").map((link) => childOf(link, name));
  return [...tree.named(name), ...linked.filter((path) => tree.realPath(path) !== undefined)];
}

export function pluginAt(root: string, name: string | undefined, why: Step): Package {
  return {
    ...wholeFolder(root, why),
    ...(name !== undefined && { name }),
    install(ledger) {
      ledger.installed(root, why);
      // A plugin that is loaded in place, from a local marketplace, can run what lies beside it.
      const configs = new Set([why.file, ...CONFIGS.map((config) => childOf(root, config))]);
      for (const config of configs)
        if (config !== undefined) doubtClimbingPaths(config, root, ledger.rootedAt(ROOT).atRuntime(), "run");
      doubtReferencesAbove(root, ledger);
    },
  };
}
