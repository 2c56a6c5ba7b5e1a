import { childOf, isWithin, joinPath, parentOf, ROOT } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { lineCounter } from "../../lines.js";
import type { Ledger, Package } from "../../route.js";
import { wholeFolder } from "../../whole-folder.js";

/** Claude Code's `.claude-plugin`, and the folders in which other agents keep the same files. */
const MANIFEST_FOLDER = /(?:^|\/)(?:\.\w+-plugin|\.github\/plugin|\.agents\/plugins)$/;
const CONFIGS = [".claude-plugin/plugin.json", "hooks/hooks.json", ".mcp.json", ".lsp.json", "gemini-extension.json"];
const CLIMBING_PATH = /(?:\.\.\/){1,50}[\w.@/-]{1,500}/g;

/** The folder that a plugin.json or marketplace.json speaks for. Undefined for a namesake of some other tool. */
export function homeOf(manifest: string): string | undefined {
  const folder = parentOf(manifest);
  const start = MANIFEST_FOLDER.exec(folder)?.index;
  return start === undefined ? undefined : folder.slice(0, start) || ROOT;
}

export function pluginAt(root: string, name: string | undefined, why: Step): Package {
  return {
    ...wholeFolder(root, "installed", why),
    ...(name !== undefined && { name }),
    install(ledger) {
      ledger.installed(root, why);
      for (const config of CONFIGS) doubtClimbingPaths(childOf(root, config), ledger);
    },
  };
}

/** A plugin that is loaded in place, from a local marketplace, can run what lies beside it. */
function doubtClimbingPaths(file: string, ledger: Ledger): void {
  const text = ledger.tree.text(file) ?? "";
  const lineAt = lineCounter(text);
  for (const { 0: relative, index } of text.matchAll(CLIMBING_PATH)) {
    const path = joinPath(ledger.root, relative);
    if (path === undefined || isWithin(ledger.root, path)) continue;
    ledger
      .doubtful()
      .atRuntime()
      .follow(path, { rule: "names a path outside the plugin", file, line: lineAt(index) });
  }
}
