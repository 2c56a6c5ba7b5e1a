import { nameOf, parentOf } from "../../artifact/paths.js";
import type { Step } from "../../domain/manifest.js";
import { doubtClimbingPaths } from "../effects/climbing-paths.js";
import type { Ledger } from "../effects/ledger.js";
import { publishableToJsr } from "../routes/npm/jsr.js";
import type { Route } from "../routes/route.js";
import { isRecord, readJson } from "../tree/json.js";
import type { Tree } from "../tree/tree.js";

const MANIFEST_NAMES = [
  "build.sbt",
  "project.clj",
  "composer.json",
  "mix.exs",
  "rebar.config",
  "gleam.toml",
  "pubspec.yaml",
  "Package.swift",
  "build.zig.zon",
  "shard.yml",
  "Makefile.PL",
  "Build.PL",
  "jsr.json",
  "jsr.jsonc",
  // These are manifests only on a disk that ignores letter case.
  "Package.json",
  "cargo.toml",
  "Setup.py",
];
const NOT_NAMED: Step = { rule: "its manifest leaves it out" };
const MANIFEST_ENDING = /\.(?:gemspec|nuspec|podspec|cabal|rockspec|nimble|opam)$/;

/** The packers whose rules are not modelled. All that one of them could take is unknown. */
export const unmodelledRoute: Route = {
  name: "unmodelled",
  discover: (tree) =>
    manifestsIn(tree).map((file) => ({
      root: parentOf(file),
      name: nameOf(file),
      unpublishable: false,
      addsOnly: true,
      dependencies: [],
      install: (ledger) => doubtUnmodelled(file, ledger.doubtful("not_modelled")),
      leavesOut: () => NOT_NAMED,
    })),
};

function manifestsIn(tree: Tree): string[] {
  const files = [
    ...MANIFEST_NAMES.flatMap((name) => tree.named(name)),
    ...tree.paths.filter((path) => MANIFEST_ENDING.test(path)),
    ...tree.named("package.json").filter((path) => isEditorExtension(readJson(tree, path))),
    ...[...tree.named("deno.json"), ...tree.named("deno.jsonc")].filter((path) => isDenoPackage(tree, path)),
  ];
  return files.filter((file) => !file.split("/").includes("node_modules") && !nameOf(file).startsWith("._"));
}

function doubtUnmodelled(file: string, ledger: Ledger): void {
  const root = parentOf(file);
  if (/^(jsr|deno)\.jsonc?$/.test(nameOf(file))) {
    const why = { rule: "JSR may publish it", file };
    for (const path of publishableToJsr(ledger.tree, file)) ledger.unknown(path, why);
  } else ledger.unknown(root, { rule: "is for a packer that is not modelled", file });
  doubtClimbingPaths(file, root, ledger);
}

function isEditorExtension(manifest: unknown): boolean {
  return isRecord(manifest) && isRecord(manifest.engines) && manifest.engines.vscode !== undefined;
}

/** Without exports, the file only holds Deno's settings. */
function isDenoPackage(tree: Tree, path: string): boolean {
  return tree.text(path)?.includes('"exports"') ?? true;
}
