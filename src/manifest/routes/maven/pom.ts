import { childOf, joinPath, parentOf, ROOT } from "../../../artifact/paths.js";
import { absolute } from "../../effects/text.js";
import { remember } from "../../tree/remember.js";
import { perTree, type Tree } from "../../tree/tree.js";
import { at, type Element, expander, readXml, textAt } from "../project-files.js";

/** A pom.xml with all that it inherits from the tree. */
export interface Pom {
  readonly root: string;
  /** Its own `project` element, and then its parents'. */
  readonly lineage: readonly Element[];
  /** Those and their profiles, any of which may be active. */
  readonly models: readonly Element[];
  expand(text: string): string[];
}

const BASEDIR = /^(?:(?:project|pom)\.)?(?:(parent\.)*)basedir$/;
const TOP_FOLDER =
  /^(?:maven\.multiModuleProjectDirectory|(?:session|project)\.\w*(?:[rR]oot|top)Directory|user\.dir)$/;
const DEFAULTS = new Map([
  ["build/directory", "target"],
  ["build/outputDirectory", "target/classes"],
  ["build/sourceDirectory", "src/main/java"],
  ["build/testSourceDirectory", "src/test/java"],
  // What is compiled there comes from the tests.
  ["build/testOutputDirectory", "src/test"],
]);

/** The poms of the tree by their artifactId. One that cannot be read is doubted by itself. */
export const pomsById = perTree<ReadonlyMap<string, readonly string[]>, []>((tree) => {
  const byId = new Map<string, string[]>();
  for (const file of tree.named("pom.xml")) {
    const { value } = tree.meter.measure(() => textAt(readXml(tree, file), "artifactId"));
    if (value !== undefined) remember(byId, value, () => []).push(file);
  }
  return byId;
});

export function readPom(tree: Tree, file: string): Pom {
  const root = parentOf(file);
  const files = new Set([file]);
  for (const each of files) for (const parent of parentsOf(tree, readXml(tree, each))) files.add(parent);
  const lineage = [...files].map((each) => readXml(tree, each));
  const models = lineage.flatMap((project) => [project, ...at(project, "profiles/profile")]);
  const properties = at(models, "properties/*");

  const valuesOf = (name: string): string[] => {
    const folders = lineage.map((project) => absolute(parentOf(project.file)));
    if (BASEDIR.test(name)) return name.includes("parent") ? folders.slice(1) : folders.slice(0, 1);
    if (TOP_FOLDER.test(name)) return [...folders, absolute(ROOT)];
    const path = /^(?:project|pom)\.(.+)/.exec(name)?.[1]?.replaceAll(".", "/");
    const fields = path === undefined ? [] : [textAt(lineage, path) ?? DEFAULTS.get(path) ?? []].flat();
    return [...fields, ...properties.flatMap((property) => (property.name === name ? property.text : []))];
  };
  return { root, lineage, models, expand: expander(tree, /\$\{([^{}]{1,200})\}/, valuesOf) };
}

/** Maven looks at the relative path first, and then among the projects that it builds. */
function parentsOf(tree: Tree, project: Element): readonly string[] {
  const id = textAt(project, "parent/artifactId");
  if (id === undefined) return [];
  const place = joinPath(parentOf(project.file), textAt(project, "parent/relativePath")?.replaceAll("\\", "/") ?? "..");
  const near = (place === undefined ? [] : [place, childOf(place, "pom.xml")]).filter(
    (path) => path !== project.file && tree.read(path, 0) && textAt(readXml(tree, path), "artifactId") === id,
  );
  return near.length > 0 ? near : (pomsById(tree).get(id) ?? []);
}
