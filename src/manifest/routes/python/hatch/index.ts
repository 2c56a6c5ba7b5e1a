import { followPluginSettings, importFiles } from "../build-code.js";
import { Setting } from "../setting.js";
import type { Backend, Wheel } from "../wheel.js";
import { type Options, shipSelection } from "./selection.js";

const MAPPINGS = ["force-include", "shared-data", "shared-scripts", "extra-metadata"];
/** Plugins that read no files but those that their settings name, and their defaults. */
const READERS = new Map([
  ["version", []],
  ["vcs", []],
  ["versioningit", []],
  ["regex", []],
  ["env", []],
  ["uv-dynamic-versioning", []],
  ["fancy-pypi-readme", []],
  ["docstring-description", []],
  ["nodejs", ["package.json"]],
  ["requirements_txt", ["requirements.txt"]],
]);

export const hatchling: Backend = (wheel) => {
  const own = Setting.read(wheel.tree, wheel.file("hatch.toml"));
  wheel.ship(["hatch.toml"], own.why);
  // Each top-level table of hatch.toml replaces pyproject.toml's.
  const table = (name: string): Setting => own.at(name).or(wheel.pyproject.at("tool", "hatch", name));
  const build = table("build");
  const target = build.at("targets", "wheel");
  const option: Options = (name) => target.at(name).or(build.at(name));
  const hookTables = [build.at("hooks"), target.at("hooks")];

  shipSelection(
    wheel,
    option,
    hookTables.some(({ keys }) => keys.length > 0),
  );
  for (const mapping of MAPPINGS.map(option)) wheel.ship(mapping.keys, mapping.why);
  wheel.ship(option("sbom-files").texts, option("sbom-files").why);
  for (const hooks of [...hookTables, table("metadata").at("hooks")]) {
    for (const name of hooks.keys) runPlugin(wheel, name, hooks.at(name));
  }
  const version = table("version");
  if (version.isSet) runPlugin(wheel, version.at("source").text ?? "regex", version);
  for (const tool of ["versioningit", "uv-dynamic-versioning"])
    followPluginSettings(wheel, wheel.pyproject.at("tool", tool));
  doubtSdist(wheel, build.at("targets", "sdist"));
};

function runPlugin(wheel: Wheel, name: string, settings: Setting): void {
  const defaults = READERS.get(name);
  const path = settings.at("path").text;
  if (name === "custom") wheel.runScript(path ?? "hatch_build.py", settings.why);
  else if (name === "code") {
    const how = { calls: settings.at("expression").isSet, searchPath: settings.at("search-paths").texts };
    importFiles(wheel, wheel.paths(path ?? "."), settings.why, how);
  } else if (defaults) wheel.ship(defaults, settings.why);
  else {
    wheel.giveUp(`uses the Hatch plugin ${name}, which is not modelled`, settings.why);
    wheel.doubtPathsAbove(settings);
  }
  followPluginSettings(wheel, settings);
}

/** A wheel is usually built from the sdist, so what is moved or made there can reach it. */
function doubtSdist(wheel: Wheel, sdist: Setting): void {
  const doubtful = wheel.doubtful();
  const forced = sdist.at("force-include");
  doubtful.ship(
    forced.keys.filter((source) => forced.at(source).text !== source),
    forced.why,
  );
  const moved = sdist.at("sources");
  doubtful.ship([...moved.keys, ...moved.texts].filter(Boolean), moved.why);
  for (const name of sdist.at("hooks").keys) runPlugin(doubtful, name, sdist.at("hooks", name));
}
