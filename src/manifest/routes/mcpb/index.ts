import { ancestorsOf, childOf, isWithin, joinPath, parentOf, ROOT } from "../../../artifact/paths.js";
import type { Ledger } from "../../effects/ledger.js";
import { isRecord, readJson, textOf } from "../../tree/json.js";
import type { Tree } from "../../tree/tree.js";
import { nearestBuilder } from "../dependencies.js";
import type { Found, Package, Route } from "../route.js";
import { wholeFolder } from "../whole-folder.js";
import { bundleFilter } from "./ignore.js";

/** A browser extension's `manifest_version` is a number. */
const VERSION_FIELD = /"(?:manifest|mcpb|dxt)_version"\s{0,9}:\s{0,9}"/;

/** An MCP bundle, which was called a desktop extension (.dxt) before. */
export const mcpbRoute: Route = {
  name: "mcpb",
  discover: (tree, _folders, earlier) =>
    tree.named("manifest.json").flatMap((file) => {
      const manifest = readJson(tree, file);
      const versioned = VERSION_FIELD.test(tree.textIfAny(file));
      if (!isRecord(manifest)) {
        return versioned ? wholeFolder(parentOf(file), { rule: "cannot be parsed", file }, "unreadable") : [];
      }
      const { server } = manifest;
      if (!isRecord(server) || !(versioned || "entry_point" in server || "mcp_config" in server)) return [];
      return bundle(tree, { file, name: textOf(manifest.name), entry: textOf(server.entry_point) }, earlier);
    }),
};

interface BundleManifest {
  readonly file: string;
  readonly name: string | undefined;
  readonly entry: string | undefined;
}

function bundle(tree: Tree, { file, name, entry }: BundleManifest, earlier: readonly Found[]): Package {
  const root = parentOf(file);
  const entryPath = entry === undefined ? root : joinPath(root, entry);
  const isBuilt = entryPath === undefined || tree.realPath(entryPath) === undefined;
  const builder = isBuilt ? nearestBuilder(earlier, root) : undefined;
  const excludedBy = bundleFilter(tree, root);
  const packed = { rule: "a bundle holds all that is not ignored", file };
  return {
    root,
    ...(name !== undefined && { name }),
    unpublishable: false,
    dependencies: builder === undefined ? [] : [builder],
    install(ledger) {
      ledger.installed(file, packed);
      for (const path of tree.filesUnder(root)) if (!excludedBy(path)) ledger.installed(path, packed);
      if (entryPath !== undefined && !isWithin(root, entryPath))
        ledger.doubtful().follow(entryPath, { rule: "is its entry point", file }, { use: "compile" });
      doubtPackingAbove(file, ledger);
      if (isBuilt && builder === undefined) {
        ledger.unknown(ROOT, { rule: "has an entry point that no package of the tree builds", file });
      }
    },
    leavesOut: (path) => excludedBy(path) ?? packed,
  };
}

/** An ignore file with no manifest beside it shows that a manifest from below is used to pack its folder. */
function doubtPackingAbove(file: string, ledger: Ledger): void {
  const { tree } = ledger;
  const holds = (folder: string, name: string): boolean => tree.kind(childOf(folder, name)) !== undefined;
  const folder = ancestorsOf(file).find((above) => holds(above, ".mcpbignore"));
  if (folder === undefined || holds(folder, "manifest.json")) return;
  const excludedBy = bundleFilter(tree, folder);
  const why = { rule: `may be packed with ${file}`, file: childOf(folder, ".mcpbignore") };
  for (const path of tree.filesUnder(folder)) if (!excludedBy(path)) ledger.unknown(path, why);
}
