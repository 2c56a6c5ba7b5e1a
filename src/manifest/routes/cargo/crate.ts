import { childOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { Compilation } from "../../languages/rust/compile.js";
import { doubtRunTimePaths } from "../../languages/rust/run-time-paths.js";
import type { Tree } from "../../tree/tree.js";
import { markConfiguration } from "./config.js";
import { Contents } from "./contents.js";
import { type Document, workspaceOf } from "./manifest.js";
import { runBuildScripts, runProceduralMacros } from "./programs.js";
import { doubtSystemPackages } from "./system-packages.js";
import { buildScripts, isProceduralMacro, targetFiles } from "./targets.js";
import { markTauriApp } from "./tauri.js";

/** Marks one crate's files, and all that building it reads or runs, but not its dependencies' own files. */
export function markCrate(manifest: Document, from: Why | undefined, ledger: Ledger): void {
  const { tree } = ledger;
  const workspace = workspaceOf(tree, manifest) ?? manifest;
  for (const { table, file, root } of new Set([manifest, workspace])) {
    const why = { rule: table ? "the workspace" : "cannot be parsed", file, from };
    if (table === undefined) ledger.unknown(root, why);
    else if (file !== manifest.file)
      for (const path of [file, childOf(root, "Cargo.lock")]) ledger.installed(path, why);
  }
  if (manifest.table === undefined) return;
  markConfiguration(manifest.root, from, ledger);

  const generated = new Map<string, Why>();
  const compilation = new Compilation(runBuildScripts(manifest, generated, from, ledger), ledger);
  for (const kind of ["lib", "bin"] as const) {
    const why = { rule: `the ${kind} target`, file: manifest.file, from };
    for (const path of targetFiles(tree, manifest, kind)) compilation.addRoot(path, why);
  }
  for (const [path, why] of generated) compilation.addFile(path, why, false);
  compilation.expandMacros();
  // A procedural macro runs in the compiler, and is followed there.
  if (!isProceduralMacro(manifest)) doubtRunTimePaths([...compilation.sources], manifest.root, from, ledger);
  runProceduralMacros(manifest, workspace.root, from, ledger);
  markTauriApp(manifest.root, from, ledger);
  doubtSystemPackages(manifest, workspace.root, from, ledger);
  compileUndeclared(new Contents(tree, manifest).mark(from, ledger), manifest, compilation, from, tree);
  compilation.expandMacros();
}

/** A macro or generated code can declare any of the crate's Rust files as a module. */
function compileUndeclared(
  files: readonly string[],
  manifest: Document,
  compilation: Compilation,
  from: Why | undefined,
  tree: Tree,
): void {
  const others = new Set([
    ...(["example", "test", "bench"] as const).flatMap((kind) => targetFiles(tree, manifest, kind)),
    ...buildScripts(tree, manifest),
  ]);
  const why = { rule: "packs a file that no mod line names", file: manifest.file, from };
  for (const path of files) {
    if (path.endsWith(".rs") && !others.has(path) && !compilation.declares(path)) compilation.addFile(path, why, false);
  }
}
