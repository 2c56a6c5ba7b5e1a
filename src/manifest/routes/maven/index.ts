import { childOf, joinPath, parentOf } from "../../../artifact/paths.js";
import { whyAside } from "../../tree/side-folders.js";
import type { Tree } from "../../tree/tree.js";
import { at, descendants, type Element, orUnreadable, textAt } from "../project-files.js";
import type { Package, Route } from "../route.js";
import { buildPom } from "./build.js";
import { type Pom, pomsById, readPom } from "./pom.js";

const NOT_PACKED = "is no main source or resource, and the pom does not add it";

export const mavenRoute: Route = {
  name: "maven",
  discover: (tree) =>
    tree
      .named("pom.xml")
      .filter((file) => !isData(tree, file))
      .flatMap((file) => orUnreadable(parentOf(file), file, () => [packageOf(tree, readPom(tree, file))])),
};

/** A template or a fixture among another project's sources. */
function isData(tree: Tree, file: string): boolean {
  const [, owner] = /^(.*?)(?:^|\/)src\/(?:main|test|it)\//.exec(file) ?? [];
  return file.includes("node_modules/") || (owner !== undefined && tree.indexOf(childOf(owner || ".", "pom.xml")) >= 0);
}

function packageOf(tree: Tree, pom: Pom): Package {
  const own = pom.lineage[0] as Element;
  const ids = [textAt(own, "groupId") ?? textAt(own, "parent/groupId"), textAt(own, "artifactId")];
  const name = pom.expand(ids.map((id) => id ?? "").join(":")).find((each) => /^[\w.-]+:[\w.-]+$/.test(each));
  const step = { rule: NOT_PACKED, file: own.file };
  return {
    root: pom.root,
    ...(name !== undefined && { name }),
    unpublishable: textAt(pom.lineage, "properties/maven.deploy.skip") === "true",
    dependencies: [...new Set([...usedProjects(tree, pom), ...modulesOf(tree, pom)])],
    install: (ledger) => buildPom(pom, ledger),
    leavesOut: () => step,
  };
}

/** Dependencies, plugins, annotation processors and unpacked artifacts all name a project by its artifactId. */
function usedProjects(tree: Tree, { models, expand }: Pom): string[] {
  const isUnused = (element: Element): boolean => element.name === "exclusions" || textAt(element, "scope") === "test";
  return descendants([...at(models, "dependencies"), ...at(models, "build")], isUnused)
    .flatMap(({ name, text }) => (name === "artifactId" ? expand(text) : []))
    .flatMap((id) => pomsById(tree).get(id) ?? [])
    .map(parentOf);
}

/** Whoever builds an aggregator gets its modules, though not for the sake of its examples. */
function modulesOf(tree: Tree, { root, lineage, models }: Pom): string[] {
  const own = models.filter(({ file }) => file === lineage[0]?.file);
  return [...at(own, "modules/*"), ...at(own, "subprojects/*")]
    .flatMap(({ text }) => joinPath(root, text.replace(/[^/]*\.xml$/, "")) ?? [])
    .filter((folder) => !whyAside(tree.folders, folder, true));
}
