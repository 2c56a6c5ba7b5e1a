import { ancestorsOf, childOf, isWithin, joinPath, parentOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { absolute } from "../../effects/text.js";
import { isRecord } from "../../tree/json.js";
import type { Tree } from "../../tree/tree.js";
import { type Document, readDocument, stepAt, stringsOf, tableAt } from "./manifest.js";

/** Settings that play no part in building, or that are followed as dependencies. */
const UNUSED = new Set([
  "alias",
  "runner",
  "target-dir",
  "build-dir",
  "rustdocflags",
  "doc",
  "patch",
  "paths",
  "components",
  "profile",
]);

/** The configuration files that Cargo reads in a folder, and those that they include. */
export function configsOf(tree: Tree, root: string): Document[] {
  const configs = new Set<Document>();
  const add = (file: string | undefined): void => {
    if (file !== undefined && tree.realPath(file) !== undefined)
      configs.add(readDocument(tree, file, parentOf(parentOf(file))));
  };
  for (const folder of [root, ...ancestorsOf(root)]) {
    for (const name of [".cargo/config.toml", ".cargo/config"]) add(childOf(folder, name));
  }
  for (const { file, table } of configs) {
    for (const entry of [table?.include].flat()) {
      for (const path of stringsOf(isRecord(entry) ? entry.path : entry)) add(joinPath(parentOf(file), path));
    }
  }
  return [...configs];
}

/** Marks the configuration and the toolchain file, and the linkers, wrappers, scripts and sources that they name. */
export function markConfiguration(root: string, from: Why | undefined, ledger: Ledger): void {
  const { tree } = ledger;
  const toolchains = [root, ...ancestorsOf(root)].flatMap((folder) =>
    ["rust-toolchain.toml", "rust-toolchain"]
      .map((name) => childOf(folder, name))
      .filter((file) => tree.kind(file))
      .map((file) => readDocument(tree, file, folder)),
  );
  for (const config of [...configsOf(tree, root), ...toolchains]) {
    const why = { rule: "configures the build", file: config.file, from };
    ledger.installed(config.file, why);
    if (config.table === undefined && !toolchains.includes(config))
      ledger.unknown(config.root, { ...why, rule: "cannot be parsed" });
    for (const [key, text] of stringsBelow(config.table, "")) {
      for (const word of new Set([text, ...text.split(/[\s=,]+/).map((part) => part.replace(/^(@|-[LTI])/, ""))])) {
        for (const path of new Set([joinPath(config.root, word), joinPath(root, word)])) {
          // A folder above the crate is only a base.
          if (path === undefined || isWithin(path, root) || tree.realPath(path) === undefined) continue;
          const step = stepAt(config, key, word, from);
          if (tree.kind(path) === "folder") ledger.unknown(path, step);
          else ledger.follow(path, step, { cwd: root });
        }
      }
    }
  }
}

function stringsBelow(value: unknown, key: string): [key: string, text: string][] {
  if (typeof value === "string") return [[key, value]];
  if (Array.isArray(value)) return value.flatMap((item) => stringsBelow(item, key));
  return Object.entries(tableAt(value)).flatMap(([name, item]) =>
    UNUSED.has(name) && key !== "env" ? [] : stringsBelow(item, name),
  );
}

/** The variables that `[env]` sets. */
export function configuredVariables(configs: readonly Document[]): Map<string, string[]> {
  const variables = new Map<string, string[]>();
  for (const { table, root } of configs) {
    for (const [name, entry] of Object.entries(tableAt(table, "env"))) {
      const { value = entry, relative } = tableAt(entry);
      const texts = stringsOf(value).map((text) => (relative === true ? `${absolute(root)}/${text}` : text));
      variables.set(name, [...(variables.get(name) ?? []), ...texts]);
    }
  }
  return variables;
}
