import { CALLER, type Why } from "../../effects/effect.js";
import { Ledger, Recording } from "../../effects/ledger.js";
import { absolute } from "../../effects/text.js";
import { runProgram, type Sources, tokensOf } from "../../languages/rust/build/run.js";
import { Compilation, type CrateSettings } from "../../languages/rust/compile.js";
import type { Token } from "../../languages/rust/tokens.js";
import type { Tree } from "../../tree/tree.js";
import { configsOf, configuredVariables } from "./config.js";
import { dependenciesOf } from "./dependencies.js";
import { type Document, manifestAt, settingOf, stringsOf } from "./manifest.js";
import { buildScripts, isProceduralMacro, targetFiles } from "./targets.js";

const TOUCHES_FILES = /\b(fs|process|WalkDir|glob|read_dir|(?!OUT_DIR)\w*_DIR)\b/;

interface ProceduralMacro {
  readonly own: Sources;
  readonly libraries: readonly Sources[];
  readonly touchesFiles: boolean;
}

export function settingsOf(tree: Tree, manifest: Document): CrateSettings {
  const environment = configuredVariables(configsOf(tree, manifest.root));
  environment.set("CARGO", ["cargo"]);
  environment.set("CARGO_MANIFEST_DIR", [absolute(manifest.root)]);
  environment.set("CARGO_MANIFEST_PATH", [absolute(manifest.file)]);
  for (const key of ["name", "version", "readme", "license-file"]) {
    const { value, source } = settingOf(tree, manifest, key);
    const texts = key === "readme" && value === undefined ? ["README.md"] : stringsOf(value);
    if (texts.length > 0 && (source === manifest || key === "version"))
      environment.set(`CARGO_PKG_${key.toUpperCase().replace("-", "_")}`, texts);
  }
  return { root: manifest.root, environment };
}

/** Returns the settings that the scripts leave for the compiler, and adds the Rust files that they name to `named`. */
export function runBuildScripts(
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
  return { root, environment: new Map([...effects.exported, ...settings.environment]) };
}

/** A procedural macro runs in the compiler of the crate that uses it. */
export function runProceduralMacros(
  manifest: Document,
  workspace: string,
  from: Why | undefined,
  ledger: Ledger,
): void {
  const { tree } = ledger;
  for (const macro of reachable(tree, manifest, "dependencies").filter(isProceduralMacro)) {
    const why = { rule: `may use the macros of ${macro.root}`, file: manifest.file, from };
    const { own, libraries, touchesFiles } = tree.cached(readMacro, macro.root, () =>
      // The macro's own files are marked where its crate is built, as a dependency of this one.
      readMacro(
        macro,
        CALLER,
        new Ledger(tree, { root: macro.root, phase: "install" }, new Recording(ledger.follower)),
      ),
    );
    if (!touchesFiles) continue;
    const { root, environment } = settingsOf(tree, manifest);
    // The compiler works in the workspace, but in the crate's own folder when it comes from a registry.
    for (const cwd of new Set([workspace, root]))
      runProgram({ own, libraries, root, cwd, environment, why }, ledger.doubtful());
  }
}

function readMacro(macro: Document, why: Why, ledger: Ledger): ProceduralMacro {
  const { tree } = ledger;
  const own = sourcesOf(targetFiles(tree, macro, "lib"), settingsOf(tree, macro), why, ledger);
  const libraries = librariesOf(macro, "dependencies", why, ledger);
  const files = [own, ...libraries].flatMap(({ files }) => files);
  return { own, libraries, touchesFiles: files.some((file) => touchesFiles(tokensOf(file, ledger))) };
}

/** An include macro counts only in the code that the macro writes. */
function touchesFiles(tokens: readonly Token[], quoted = false): boolean {
  return tokens.some(
    ({ kind, text, items }, at) =>
      TOUCHES_FILES.test(text) ||
      ((quoted || kind === "string") && /\binclude(_str|_bytes)?\b/.test(text)) ||
      (items.length > 0 && touchesFiles(items, quoted || /quote/.test(tokens[at - 2]?.text ?? ""))),
  );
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
function reachable(tree: Tree, manifest: Document, kind: "dependencies" | "build-dependencies"): Document[] {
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
