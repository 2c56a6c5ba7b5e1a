import { ancestorsOf, childOf, isWithin, nameOf, parentOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { perTree, type Tree } from "../../tree/tree.js";
import { pathsInText, pathsNamed, takePaths } from "../named-paths.js";
import { takeSourceSets } from "../source-sets.js";
import { type Found, PLAIN_PLUGINS, readScript, type Script } from "./script.js";

export const BUILD_FILES = ["build.gradle", "build.gradle.kts"];
export const SETTINGS_FILES = ["settings.gradle", "settings.gradle.kts"];
const SET_UP = ["gradle", "gradlew", "gradlew.bat", "gradle.properties", "gradle.lockfile"];

export interface Project {
  readonly root: string;
  /** The folder of the settings file. */
  readonly top: string;
  readonly scripts: readonly Script[];
}

export function filesIn(tree: Tree, folder: string, names: readonly string[]): string[] {
  return names.map((name) => childOf(folder, name)).filter((path) => tree.indexOf(path) >= 0);
}

/** The sources of a build's own plugins, in `buildSrc` and the builds that its settings include. */
export const buildLogicOf = perTree((tree, top: string): string[] => {
  const settings = filesIn(tree, top, SETTINGS_FILES).map((file) => tree.textIfAny(file));
  const included = [...settings.join("\n").matchAll(/\bincludeBuild\W{1,3}?["']([^"'\n]+)/g)].map(([, path]) => path);
  return ["buildSrc", ...included]
    .flatMap((name) => pathsNamed(tree, name ?? "", [top]))
    .filter((folder) => !isWithin(folder, top))
    .flatMap((folder) => tree.filesUnder(folder))
    .filter((file) => !file.includes("/src/test/"));
});

/** Any script above a project can set it up, and so can those that they apply. */
export function readProject(tree: Tree, root: string, top: string): Project {
  const above = [root, ...ancestorsOf(root)].filter((folder) => isWithin(top, folder));
  const files = new Set([
    ...above.flatMap((folder) => filesIn(tree, folder, [...BUILD_FILES, ...SETTINGS_FILES])),
    ...buildLogicOf(tree, top).filter((file) => /\/src\/main\/.*\.(?:gradle|kts?|groovy|java)$/.test(file)),
  ]);
  for (const file of files)
    for (const { text } of readScript(tree, file).strings.filter(({ text }) => /\.gradle(?:\.kts)?$/.test(text)))
      for (const path of pathsNamed(tree, text, [root, parentOf(file), top])) files.add(path);
  return { root, top, scripts: [...files].map((file) => readScript(tree, file)) };
}

/** `others` are the projects that it uses, whose files its scripts can name too. */
export function buildProject({ root, top, scripts }: Project, others: readonly string[], ledger: Ledger): void {
  const { tree } = ledger;
  const first = { rule: "sets Gradle up for the build", file: scripts[0]?.file ?? root };
  const named = ledger.doubtful("named");
  takeSourceSets(root, first.file, ledger);
  for (const path of buildLogicOf(tree, top)) ledger.unknown(path, first);
  for (const folder of new Set([root, top])) {
    for (const name of SET_UP) ledger.unknown(childOf(folder, name), first);
    const values = tree.textIfAny(childOf(folder, "gradle.properties")).match(/(?<==)[ \t]*\S+[ \t]*$/gm) ?? [];
    takePaths(pathsInText(tree, values.join(" "), [root, top]), first, named);
  }
  for (const { file, strings, plugins, folders, programs, packedTests } of scripts) {
    const why = (rule: string, { line }: Found): Why => ({ rule, file, line });
    const bases = [...new Set([root, parentOf(file), top, ...others])];
    ledger.installed(file, { rule: "describes the build", file });
    for (const found of strings) {
      // A lone dot also separates the parts of a version.
      if (/^[./*]*$/.test(found.text) && !usesAsFolder(tree, file, found)) continue;
      takePaths(pathsNamed(tree, found.text || ".", bases), why("names it", found), named);
    }
    for (const found of folders)
      ledger.unknown(
        found.text.startsWith("projectDir") ? root : top,
        why(`uses ${found.text}`, found),
        "computed_path",
      );
    for (const found of packedTests) ledger.unknown(childOf(root, "src"), why("packs the tests", found));
    for (const found of programs) {
      takePaths([root], why("runs a program", found), ledger.doubtful("unknown_tool"));
      takePaths(pathsInText(tree, strings.map(({ text }) => text).join(" "), bases), why("names it", found), named);
    }
    for (const found of plugins.filter(({ text }) => !isPlain(tree, top, text)))
      takePaths([root], why(`applies ${found.text}, which is not modelled`, found), ledger.doubtful("unknown_tool"));
  }
}

function usesAsFolder(tree: Tree, file: string, { line }: Found): boolean {
  return /from|dir|file|copy/i.test(tree.textIfAny(file).split("\n", line).at(-1) ?? "");
}

/** Gradle's own plugins have no dot in their ids, and the build's own are read as scripts. */
function isPlain(tree: Tree, top: string, plugin: string): boolean {
  const alias = /^\w+\.plugins\.(.+)/.exec(plugin)?.[1]?.replaceAll(".", "[-_.]");
  const catalogue = tree.textIfAny(childOf(top, "gradle/libs.versions.toml")).split("[plugins]")[1] ?? "";
  const id =
    (alias && new RegExp(`^${alias} *= *(?:\\{.*?\\bid *= *)?"([\\w.-]+)`, "m").exec(catalogue)?.[1]) || plugin;
  return (
    !id.includes(".") ||
    PLAIN_PLUGINS.some((start) => id.startsWith(start)) ||
    buildLogicOf(tree, top).some((file) => nameOf(file).startsWith(`${id}.gradle`))
  );
}
