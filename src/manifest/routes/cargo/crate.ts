import type { FileTree } from "../../../artifact/file-tree.js";
import { childOf } from "../../../artifact/paths.js";
import { runProgram, type Sources } from "../../references/rust/build/run.js";
import { Compilation, type CrateSettings } from "../../references/rust/compile.js";
import { absolute } from "../../references/rust/path-text.js";
import type { Ledger, Why } from "../../route.js";
import { configsOf, configuredVariables, markConfiguration, turnsTestsOn } from "./config.js";
import { Contents } from "./contents.js";
import { dependenciesOf } from "./dependencies.js";
import { type Document, manifestAt, settingOf, stringsOf, workspaceOf } from "./manifest.js";
import { buildScripts, isProceduralMacro, targetFiles } from "./targets.js";
import { markTauriApp } from "./tauri.js";

const TOUCHES_FILES = /\b(fs|File|Command|WalkDir|glob|read_dir|OpenOptions)\b|include(_str|_bytes)?\s*!/;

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
  runProceduralMacros(manifest, workspace.root, from, ledger);
  markTauriApp(manifest.root, from, ledger);
  compileStrays(new Contents(tree, manifest).mark(from, ledger), manifest, compilation, from, tree);
  compilation.expandMacros();
}

/** A macro or generated code can declare any of the crate's Rust files as a module. */
function compileStrays(
  files: readonly string[],
  manifest: Document,
  compilation: Compilation,
  from: Why | undefined,
  tree: FileTree,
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

export function settingsOf(tree: FileTree, manifest: Document): CrateSettings {
  const configs = configsOf(tree, manifest.root);
  const environment = configuredVariables(configs);
  environment.set("CARGO", ["cargo"]);
  environment.set("CARGO_MANIFEST_DIR", [absolute(manifest.root)]);
  environment.set("CARGO_MANIFEST_PATH", [absolute(manifest.file)]);
  for (const key of ["name", "version", "readme", "license-file"]) {
    const { value, source } = settingOf(tree, manifest, key);
    const texts = key === "readme" && value === undefined ? ["README.md"] : stringsOf(value);
    if (texts.length > 0 && (source === manifest || key === "version"))
      environment.set(`CARGO_PKG_${key.toUpperCase().replace("-", "_")}`, texts);
  }
  return { root: manifest.root, environment, withTests: turnsTestsOn(configs) };
}

/** Returns the settings that the scripts leave for the compiler, and adds the Rust files that they name to `named`. */
function runBuildScripts(
  manifest: Document,
  named: Map<string, Why>,
  from: Why | undefined,
  ledger: Ledger,
): CrateSettings {
  const { tree } = ledger;
  const settings = settingsOf(tree, manifest);
  const { root } = settings;
  const why = { rule: "runs the build script", file: manifest.file, from };
  const own = sourcesOf(buildScripts(tree, manifest), settings, why, ledger);
  if (own.files.length === 0) return settings;
  const libraries = librariesOf(manifest, "build-dependencies", why, ledger);
  const effects = runProgram({ own, libraries, root, cwd: root, environment: settings.environment, why }, ledger);
  for (const [path, cause] of effects.rustFiles) if (!own.files.includes(path)) named.set(path, cause);
  return {
    root,
    environment: new Map([...effects.exported, ...settings.environment]),
    withTests: settings.withTests || effects.enablesTests,
  };
}

/** A procedural macro runs in the compiler of the crate that uses it. */
function runProceduralMacros(manifest: Document, workspace: string, from: Why | undefined, ledger: Ledger): void {
  const { tree } = ledger;
  for (const macro of reachable(tree, manifest, "dependencies").filter(isProceduralMacro)) {
    const why = { rule: `may use the macros of ${macro.root}`, file: manifest.file, from };
    const own = sourcesOf(targetFiles(tree, macro, "lib"), settingsOf(tree, macro), why, ledger);
    const libraries = librariesOf(macro, "dependencies", why, ledger);
    if (![own, ...libraries].some(({ files }) => files.some((file) => TOUCHES_FILES.test(tree.text(file) ?? ""))))
      continue;
    const { root, environment } = settingsOf(tree, manifest);
    // The compiler works in the workspace, but in the crate's own folder when it comes from a registry.
    for (const cwd of new Set([workspace, root]))
      runProgram({ own, libraries, root, cwd, environment, why }, ledger.doubtful());
  }
}

export function sourcesOf(roots: readonly string[], settings: CrateSettings, why: Why, ledger: Ledger): Sources {
  const compilation = new Compilation(settings, ledger);
  for (const path of roots) compilation.addRoot(path, why);
  compilation.expandMacros();
  return { root: settings.root, files: [...compilation.sources] };
}

export function librariesOf(
  manifest: Document,
  kind: "dependencies" | "build-dependencies",
  why: Why,
  ledger: Ledger,
): Sources[] {
  const { tree } = ledger;
  return reachable(tree, manifest, kind).map((library) =>
    sourcesOf(targetFiles(tree, library, "lib"), settingsOf(tree, library), why, ledger),
  );
}

/** The crates of the tree whose code a crate's library, or its build script, can call. */
function reachable(tree: FileTree, manifest: Document, kind: "dependencies" | "build-dependencies"): Document[] {
  const found = new Set([manifest]);
  for (const each of found) {
    const skipped = each === manifest && kind === "build-dependencies" ? "dependencies" : "build-dependencies";
    for (const dependency of dependenciesOf(tree, each)) {
      const next = dependency.kind === skipped ? undefined : manifestAt(tree, dependency.root);
      if (next) found.add(next);
    }
  }
  return [...found].slice(1);
}
