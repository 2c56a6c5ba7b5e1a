import { childOf, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import { markSourcesOfOutput } from "../../effects/generated/index.js";
import type { Ledger } from "../../effects/ledger.js";
import { NATIVE_SOURCE } from "../../tree/language.js";
import { realKind } from "../../tree/real-kind.js";
import { perFile, type Tree } from "../../tree/tree.js";
import { followPreamble } from "./cgo.js";
import { markEmbed } from "./embeds.js";
import { type GoModule, moduleAround, resolveImport, resolveUnrequired } from "./modules.js";
import { type GoSource, parseGo } from "./source.js";

/** Marks what compiling a package for a main module takes, on every platform and with every tag. */
export function buildGoPackage(spelled: string, main: GoModule | undefined, why: Why, outer: Ledger): void {
  const { tree } = outer;
  const folder = tree.realPath(spelled);
  // The ledger looks for a folder that is spelled in another letter case, and follows links.
  if (folder !== spelled) outer.unknown(spelled, why, "spelling");
  if (folder === undefined) return;
  const own = moduleAround(tree, folder);
  // The main module only changes what a dependency takes by vendoring, or by providing a module in its own way.
  const vendors = (root: string | undefined): boolean => root !== undefined && !!tree.kind(childOf(root, "vendor"));
  const module = own && main?.isPlain && !vendors(main.root) && !vendors(main.workspace) ? own : main;
  outer.rootedAt(own?.root ?? ROOT).share(["go package", folder, module?.root ?? ""], why, (ledger, from) => {
    const goFiles = goFilesIn(tree, folder);
    const generators = goFiles.flatMap((path) => readGo(tree, path).generators).map(({ text }) => text);
    const inExamples = folder.split("/").some((name) => ledger.folders.examples.includes(name));
    for (const path of goFiles) {
      const { ignored, packageName } = readGo(tree, path);
      const byHand = { rule: "is compiled only with the tag ignore", file: path, from };
      if (!ignored) compileGoFile(path, module, from, ledger, generators);
      else if (!inExamples || packageName !== "main")
        compileGoFile(path, module, byHand, ledger.doubtful(), generators);
    }
    for (const path of visibleFilesIn(tree, folder)) {
      if (NATIVE_SOURCE.test(path)) ledger.follow(path, from, { cwd: folder, language: "c", use: "compile" });
      else if (path.endsWith(".syso") || nameOf(path) === "default.pgo") ledger.installed(path, from);
    }
  });
}

/** Also for a file that is compiled without the rest of its folder, as by `go run gen.go`. */
export function compileGoFile(
  path: string,
  main: GoModule | undefined,
  from: Why,
  ledger: Ledger,
  generators: readonly string[] = [],
): void {
  const { tree } = ledger;
  ledger.installed(path, from);
  const source = readGo(tree, path);
  const folder = parentOf(path);
  const own = moduleAround(tree, folder);
  // A dependency's imports are resolved by the main module, and by its own where it is published alone.
  const modules = new Set([main, own].filter((module) => module !== undefined));
  for (const { text, line } of source.imports) {
    const why = { rule: "import", file: path, line, from };
    const resolved = [...modules].flatMap((module) => resolveImport(tree, module, text));
    for (const imported of resolved) buildGoPackage(imported, main, why, ledger);
    for (const imported of resolved.length === 0 ? resolveUnrequired(tree, text) : [])
      buildGoPackage(imported, main, why, ledger.doubtful());
  }
  for (const { text, line } of source.embeds) {
    const why = { rule: "go:embed", file: path, line, from };
    markSourcesOfOutput(markEmbed(text, folder, why, ledger), { folder, root: own?.root, generators }, why, ledger);
  }
  if (source.preamble !== "") followPreamble(source.preamble, path, folder, from, ledger);
}

/** The files that select the versions of a module's dependencies. */
export function markModuleFiles({ root, workspace }: GoModule, why: Why, ledger: Ledger): void {
  for (const name of ["go.mod", "go.sum", "vendor/modules.txt"]) ledger.installed(childOf(root, name), why);
  if (workspace === undefined) return;
  for (const name of ["go.work", "go.work.sum", "vendor/modules.txt"]) ledger.installed(childOf(workspace, name), why);
}

/** Go goes by a link's own name, and only the exact suffix makes a test. */
export function goFilesIn(tree: Tree, folder: string): string[] {
  return visibleFilesIn(tree, folder).filter((path) => path.endsWith(".go") && !path.endsWith("_test.go"));
}

function visibleFilesIn(tree: Tree, folder: string): string[] {
  return tree.children(folder).filter((path) => !/^[._]/.test(nameOf(path)) && realKind(tree, path) === "file");
}

export const readGo = perFile((tree, path: string): GoSource => parseGo(tree.textIfAny(path)));
