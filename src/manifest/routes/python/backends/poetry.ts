import { filesAt, glob, isFolder } from "../../../languages/python/disk.js";
import { followPluginSettings } from "../build-code.js";
import { findModule, moduleNames } from "../metadata.js";
import { buildRequirements } from "../requirements.js";
import type { Setting } from "../setting.js";
import { type Backend, leftOutBy, type Wheel } from "../wheel.js";

/** `packages`, or the module named after the project, less `exclude`, plus what `include` names for wheels. */
export const poetry: Backend = (wheel) => {
  const tool = wheel.pyproject.at("tool", "poetry");
  const script = tool.at("build", "script").or(tool.at("build"));
  // A build script may go through setuptools, which knows nothing of the excludes.
  shipPackages(wheel, tool, script.text === undefined ? excludedFiles(wheel, tool.at("exclude")) : new Set());
  shipIncludes(wheel, tool.at("include"));
  wheel.ship(tool.at("readme").texts, tool.at("readme").why);
  for (const entry of tool.at("scripts").members) {
    if (entry.at("type").text === "file") wheel.ship(entry.at("reference").texts, entry.why);
  }
  for (const path of script.texts) wheel.runScript(path, script.why);
  const plugins = tool.at("requires-plugins");
  if (plugins.keys.some((name) => !/^poetry-(plugin-(export|shell|up)|dynamic-versioning)$/.test(name))) {
    wheel.giveUp("needs a Poetry plugin that is not modelled", plugins.why);
  }
  followPluginSettings(wheel, wheel.pyproject.at("tool", "poetry-dynamic-versioning"));
};

function isForWheels(entry: Setting): boolean {
  return !entry.at("format").isSet || entry.at("format").texts.includes("wheel");
}

function shipPackages(wheel: Wheel, tool: Setting, excluded: ReadonlySet<string>): void {
  const entries = tool.at("packages").items.filter(isForWheels);
  const setting = entries.length > 0 ? tool.at("packages") : wheel.pyproject.at("project", "name").or(tool.at("name"));
  const found =
    entries.length > 0
      ? entries.flatMap((entry) =>
          wheel
            .paths(entry.at("from").text ?? ".")
            .flatMap((base) => wheel.find(entry.at("include").text ?? ".", base)),
        )
      : findModule(wheel, moduleNames(setting.text));
  if (found.length === 0) wheel.giveUp("Poetry finds no package here", setting.why);
  wheel.holdsOnly("Poetry's packages, and what is included for wheels", setting.why);
  const exclusion = leftOutBy(tool.at("exclude"));
  for (const file of new Set(found.flatMap((path) => filesAt(wheel.tree, path)))) {
    // Poetry judges a link by where it leads.
    if (excluded.has(file) && wheel.tree.realPath(file) === file) wheel.excluded.set(file, exclusion);
    else wheel.ledger.installed(file, setting.why);
  }
}

function excludedFiles({ tree, root }: Wheel, exclude: Setting): Set<string> {
  const patterns = exclude.texts.filter((pattern) => !pattern.includes(".."));
  const matched = new Set(patterns.flatMap((pattern) => glob(tree, root, pattern, { dot: true })));
  return new Set([...matched].flatMap((path) => filesAt(tree, path)));
}

function shipIncludes(wheel: Wheel, include: Setting): void {
  const older = { ...include.why, rule: "include, which Poetry 1 also applies to wheels" };
  for (const entry of include.items.filter(isForWheels)) {
    for (const path of wheel.find(entry.text ?? entry.at("path").text ?? ".")) {
      if (entry.at("format").isSet) wheel.ledger.installed(path, include.why);
      else if (mayBePoetry1(wheel.pyproject)) {
        const kept = isFolder(wheel.tree, path)
          ? filesAt(wheel.tree, path).filter((file) => wheel.excluded.has(file))
          : [path];
        for (const file of kept) wheel.ledger.unknown(file, older);
      }
    }
  }
}

function mayBePoetry1(pyproject: Setting): boolean {
  const needsNewer = buildRequirements(pyproject).some((line) =>
    /^poetry[-_]core[\s(]*(>=?|==|~=)\s*[2-9]/i.test(line),
  );
  return pyproject.at("tool", "poetry", "name").isSet && !needsNewer;
}
