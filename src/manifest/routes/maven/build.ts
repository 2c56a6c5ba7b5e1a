import { childOf, isWithin, parentOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { matchGlob } from "../../effects/locate.js";
import { ANY, isVague } from "../../effects/text.js";
import { pathsInText, pathsNamed, takePaths } from "../named-paths.js";
import { at, descendants, type Element, readXml, textAt } from "../project-files.js";
import { takeSourceSets } from "../source-sets.js";
import { ASSEMBLIES, PLAIN_PARENTS, roleOf } from "./plugins.js";
import type { Pom } from "./pom.js";

/** Settings that name no input. */
const NO_INPUT = /^(?:id|phase|goals|groupId|artifactId|classifier|(?:in|ex)cludes?|output\w*|targetPath|finalName)$/;
const FILE_SET = /^(?:resource|fileSet|webResource)$/;
const PACKS_TESTS = /^test-(?:jar|aggregate)/;

const whyOf = ({ name, file, line }: Element): Why => ({ rule: `<${name}> names it`, file, line });

/** What `mvn package` reads for one project, with any of its profiles. */
export function buildPom(pom: Pom, ledger: Ledger): void {
  const { root, lineage, models } = pom;
  const { tree } = ledger;
  const own = lineage[0] as Element;
  takeSourceSets(root, own.file, ledger);
  for (const { file } of lineage) {
    ledger.installed(file, { rule: "describes the build", file: own.file });
    const why = { rule: "sets Maven up for the build", file };
    for (const name of [".mvn", "mvnw", "mvnw.cmd"]) ledger.unknown(childOf(parentOf(file), name), why);
    const flags = tree.textIfAny(childOf(parentOf(file), ".mvn/maven.config"));
    takePaths(pathsInText(tree, flags, [root]), why, ledger.doubtful("named"));
  }
  for (const model of models) {
    const by = model === own ? ledger : ledger.doubtful();
    for (const set of at(model, "build/resources/*")) takeFileSet(set, at(set, "directory"), pom, by);
    for (const folder of at(model, "build/sourceDirectory")) takeFileSet(folder, [folder], pom, by);
  }
  const others = ["build/filters", "build/sources", "build/scriptSourceDirectory", "dependencies/*/systemPath"];
  for (const path of others) doubtSettings(at(models, path), pom, ledger);
  // A plugin's setting can be given as a property.
  for (const property of at(models, "properties/*").filter(({ name }) => !/test|sonar|jacoco/i.test(name)))
    for (const value of pom.expand(property.text).filter((text) => !/\s/.test(text)))
      takePaths(pathsInText(tree, value, [root]), whyOf(property), ledger.doubtful("named"));

  const [parent] = at(lineage.at(-1) ?? [], "parent");
  const parentId = textAt(parent ?? [], "artifactId") ?? "";
  if (parent && !PLAIN_PARENTS.includes(parentId))
    ledger.unknown(root, { ...whyOf(parent), rule: `inherits from ${parentId}, which is not here` }, "not_modelled");
  followPlugins(pom, ledger);
}

function followPlugins(pom: Pom, ledger: Ledger): void {
  const applies = (element: Element): boolean =>
    element.file === pom.lineage[0]?.file || textAt(element, "inherited") !== "false";
  const idOf = (plugin: Element): string => pom.expand(textAt(plugin, "artifactId") ?? "")[0] ?? "";
  const listed = at(pom.models, "build/plugins/plugin");
  const used = new Set(listed.map(idOf));
  for (const plugin of [...listed, ...at(pom.models, "build/pluginManagement/plugins/plugin")]) {
    const id = idOf(plugin);
    const role = roleOf(id);
    if (role === "check" || (role === undefined && !used.has(id))) continue;
    const executions = at(plugin, "executions/execution").filter(
      (execution) => !isForTests(execution) && (applies(plugin) || textAt(execution, "inherited") === "true"),
    );
    const why = { ...whyOf(plugin), rule: `runs ${id}, which is not modelled` };
    // Without an execution, a plugin runs only when someone asks for it.
    if (role === undefined && (executions.length > 0 || textAt(plugin, "extensions") === "true"))
      takePaths([pom.root], why, ledger.doubtful("unknown_tool"));
    if (at(executions, "goals/goal").some(({ text }) => PACKS_TESTS.test(text))) doubtTests(plugin, pom, ledger);
    doubtSettings([...at(plugin, "configuration"), ...executions], pom, ledger);
  }
}

function isForTests(execution: Element): boolean {
  const goals = at(execution, "goals/goal");
  return goals.length > 0 && goals.every(({ text }) => /^(?:add-)?test/.test(text) && !PACKS_TESTS.test(text));
}

function doubtTests(element: Element, pom: Pom, ledger: Ledger): void {
  ledger.unknown(childOf(pom.root, "src"), { ...whyOf(element), rule: "packs the tests in a jar of their own" });
  const added = at(pom.models, "build/plugins/plugin/executions/execution").filter(isForTests);
  const places = [...at(pom.models, "build/testSourceDirectory"), ...at(pom.models, "build/testResources")];
  doubtSettings([...places, ...added], pom, ledger);
}

/** A plugin may read whatever its settings name, and an assembly whatever its descriptor does. */
function doubtSettings(settings: readonly Element[], pom: Pom, outer: Ledger): void {
  const ledger = outer.doubtful("named");
  const { tree } = ledger;
  const isSet = (element: Element): boolean =>
    element.children.length > 0 && (FILE_SET.test(element.name) || at(element, "directory").length > 0);
  const all = descendants(settings, ({ name }) => NO_INPUT.test(name));
  const folders = new Set(all.filter(isSet).flatMap((set) => at(set, "directory")));
  for (const element of all.filter((each) => !folders.has(each))) {
    if (isSet(element)) takeFileSet(element, at(element, "directory"), pom, ledger);
    if (/^(?:shadeTestJar|createTestSourcesJar)$/.test(element.name) && ledger.firstTime("tests"))
      doubtTests(element, pom, ledger);
    const text = element.name === "descriptorRef" ? (ASSEMBLIES.get(element.text) ?? "") : element.text;
    const paths = [text, ...Object.values(element.attributes)].flatMap(pom.expand).flatMap((value) => {
      const named = [...pathsNamed(tree, value, [pom.root]), ...pathsInText(tree, value, [pom.root])];
      return /^working/.test(element.name) ? named.filter((path) => !isWithin(path, pom.root)) : named;
    });
    takePaths(paths, whyOf(element), ledger);
    for (const path of /descriptor/i.test(element.name) ? paths.flatMap((each) => [each, ...tree.children(each)]) : [])
      if (path.endsWith(".xml") && ledger.firstTime("descriptor", path))
        doubtSettings([readXml(tree, path)], pom, ledger);
  }
}

/** A folder, narrowed by its `includes`. What `excludes` may leave out is unknown. */
function takeFileSet(set: Element, folders: readonly Element[], pom: Pom, ledger: Ledger): void {
  const { tree } = ledger;
  const values = pom.expand(folders[0]?.text || ".");
  const patterns = at(set, "includes/*")
    .flatMap(({ text }) => pom.expand(text))
    .flatMap((text) => text.split(","))
    .map((text) =>
      text
        .trim()
        .replaceAll("\\", "/")
        .replace(/^\/+|\/$/g, ""),
    );
  const isPlain = patterns.length > 0 && !patterns.some((pattern) => /[%[{(!\uE000\uE001]/.test(pattern));
  const isSure = values.length === 1 && at(set, "excludes").length === 0 && (isPlain || patterns.length === 0);
  for (const value of values) {
    const by = isSure && !isVague(value) ? ledger : ledger.doubtful();
    const named = pathsNamed(tree, value, [pom.root, ...(value.startsWith(ANY) ? pom.lineage.map(folderOf) : [])]);
    for (const from of value.startsWith(ANY) && named.length === 0 ? [pom.root] : named)
      for (const path of isPlain ? patterns.flatMap((pattern) => matchGlob(tree, pattern, { from })) : [from])
        by.installed(path, whyOf(set));
  }
}

function folderOf({ file }: Element): string {
  return parentOf(file);
}
