import { childOf, nameOf, parentOf, relativeTo } from "../../../artifact/paths.js";
import type { FolderNames, Step } from "../../../domain/manifest.js";
import type { Ledger } from "../../effects/ledger.js";
import { buildGoPackage, goFilesIn, markModuleFiles, readGo } from "../../languages/go/build.js";
import { type GoModule, moduleAround, modulesOf } from "../../languages/go/modules.js";
import type { Tree } from "../../tree/tree.js";
import type { Package, Route } from "../route.js";
import { foldersOfModule } from "./packages.js";

export const goRoute: Route = {
  name: "go",
  discover: (tree, folders) => [...modulesOf(tree).values()].map((module) => toPackage(module, tree, folders)),
};

function toPackage(module: GoModule, tree: Tree, folders: FolderNames): Package {
  const { root } = module;
  const file = childOf(root, "go.mod");
  const step = (rule: string): Step => ({ rule: `${rule}, and nothing imports, embeds or includes it`, file });
  const steps = {
    nested: step("it belongs to another module"),
    test: step("_test.go files are compiled only for tests"),
    testdata: step("Go skips testdata"),
    example: step("it is part of an example program"),
    other: step("Go does not compile it"),
  };
  return {
    root,
    name: module.path,
    unpublishable: false,
    dependencies: [...new Set(module.providers.map((provider) => provider.root))].filter((other) => other !== root),
    install: (ledger) => install(module, ledger),
    leavesOut(path) {
      if (moduleAround(tree, parentOf(path)) !== module) return steps.nested;
      if (path.endsWith("_test.go")) return steps.test;
      const names = relativeTo(root, parentOf(path)).split("/");
      if (names.includes("testdata")) return steps.testdata;
      return /^[^._].*\.go$/.test(nameOf(path)) && isExample(names, folders) ? steps.example : steps.other;
    },
  };
}

function install(module: GoModule, ledger: Ledger): void {
  const file = childOf(module.root, "go.mod");
  if (module.path === undefined) ledger.unknown(module.root, { rule: "has no module line that can be read", file });
  const why = { rule: "a package of the module", file };
  markModuleFiles(module, { rule: "module", file }, ledger);

  const hidden: string[] = [];
  for (const folder of foldersOfModule(ledger.tree, module.root)) {
    const names = folder === module.root ? [] : relativeTo(module.root, folder).split("/");
    if (isExample(names, ledger.folders) && isProgram(folder, ledger.tree)) continue;
    if (names.some((name) => /^[._]/.test(name))) hidden.push(folder);
    else buildGoPackage(folder, module, why, ledger);
    ledger.unknown(childOf(folder, "kodata"), { rule: "ko puts it in the program's image", file });
  }
  const byName = { rule: "./... skips this package, but it can be installed or imported by name", file };
  for (const folder of hidden) buildGoPackage(folder, module, byName, ledger.doubtful());
}

function isExample(names: readonly string[], folders: FolderNames): boolean {
  return names.some((name) => folders.examples.includes(name));
}

function isProgram(folder: string, tree: Tree): boolean {
  const files = goFilesIn(tree, folder);
  return files.length > 0 && files.every((path) => readGo(tree, path).packageName === "main");
}
