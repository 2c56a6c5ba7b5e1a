import { ancestorsOf, isWithin, relativeTo } from "../../../../artifact/paths.js";
import { filesAt } from "../../../languages/python/disk.js";
import { compileGlob } from "../../../tree/glob/compile-glob.js";
import { moduleNames } from "../metadata.js";
import type { Setting } from "../setting.js";
import { type Backend, leftOutBy } from "../wheel.js";

const MAX_SEGMENTS = 200;

/** The named modules under the module root ship whole, less the excludes, which match at any depth. */
export const uvBuild: Backend = (wheel) => {
  const tool = wheel.pyproject.at("tool", "uv", "build-backend");
  const name = tool.at("module-name").or(wheel.pyproject.at("project", "name"));
  const names = tool.at("module-name").isSet
    ? name.texts.map((module) => module.replaceAll(".", "/"))
    : moduleNames(name.text);
  // A namespace without a name is the whole module root.
  if (tool.at("namespace").value === true && !Array.isArray(name.value))
    names.push(tool.at("module-name").isSet ? (names[0] ?? ".") : ".");
  const modules = names.flatMap((module) => wheel.find(`${(tool.at("module-root").text ?? "src") || "."}/${module}`));
  if (modules.length === 0) wheel.giveUp("uv finds no module of this name", name.why);
  wheel.holdsOnly("uv's modules and data", name.why);

  const excludes = [tool.at("wheel-exclude"), tool.at("source-exclude")].map((setting) => ({
    step: leftOutBy(setting),
    matches: matcherOf(setting),
  }));
  for (const module of modules) {
    for (const file of filesAt(wheel.tree, module)) {
      const walked = isWithin(wheel.root, module)
        ? [file, ...ancestorsOf(file)].filter((path) => isWithin(module, path) && path !== wheel.root)
        : [];
      const exclude = excludes.find(({ matches }) =>
        walked.some((path) => matches(relativeTo(wheel.root, path), path === file)),
      );
      if (exclude) wheel.excluded.set(file, exclude.step);
      else wheel.ledger.installed(file, name.why);
    }
  }
  for (const data of tool.at("data").members) wheel.ship(data.texts, data.why);
  const licences = wheel.pyproject.at("project", "license-files");
  wheel.shipFilesMatching(licences.texts.flatMap(startsOf), licences.why);
};

/** uv takes every file that a match could lie below, were it a folder. So a leading `**` ships the whole project. */
function startsOf(pattern: string): string[] {
  const segments = pattern.split("/", MAX_SEGMENTS);
  return segments.map((_, i) => segments.slice(0, i + 1).join("/"));
}

function matcherOf(setting: Setting): (path: string, isFile: boolean) => boolean {
  // Patterns that uv and minimatch read differently exclude nothing here.
  const plain = setting.texts.filter((pattern) => !/[\\^!]|\/\/|\/$|(^|\/)\.\.?(\/|$)/.test(pattern));
  const globs = plain.map((pattern) => {
    const anchored = pattern.startsWith("/");
    return {
      anchored,
      glob: compileGlob(anchored ? pattern.slice(1) : `**/${pattern}`, { nobrace: true, noext: true }),
    };
  });
  // uv tests folders by their absolute path, so an anchored pattern leaves out no folder.
  return (path, isFile) => globs.some(({ anchored, glob }) => (isFile || !anchored) && glob.matches(path));
}
