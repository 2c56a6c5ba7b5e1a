import type { Wheel } from "./wheel.js";

/** All that any backend takes when it is not told. */
const USUAL_LICENCES = ["LICEN[CS]E*", "COPYING*", "NOTICE*", "AUTHORS*", "LICENSES/**"];
const USUAL = { rule: "is copied into the wheel as a licence" };

/** The files of `[project]`, whose text every backend copies into the wheel's metadata. */
export function shipMetadata(wheel: Wheel): void {
  const project = wheel.pyproject.at("project");
  wheel.ship(["pyproject.toml"], wheel.pyproject.why);
  for (const file of [project.at("readme"), project.at("readme", "file"), project.at("license", "file")]) {
    wheel.ship(file.texts, file.why);
  }
  const licences = project.at("license-files");
  wheel.shipFilesMatching(licences.allTexts, licences.why);
  wheel.shipFilesMatching(USUAL_LICENCES, USUAL);
}

/** The names under which a backend may look for the project's own module. */
export function moduleNames(name: string | undefined): string[] {
  if (name === undefined) return [];
  const stubs = name.replace(/[-_.]+/g, "_").replace(/_stubs$/, "-stubs");
  return [...new Set([name.replace(/[-_.]+/g, "_"), name.replaceAll("-", "_").replaceAll(".", "/"), stubs])];
}

/** The folders and single files that hold such a module, at the root or under `src`. */
export function findModule(wheel: Wheel, names: readonly string[]): string[] {
  return names
    .flatMap((name) => [name, `${name}.py`, `src/${name}`, `src/${name}.py`])
    .flatMap((path) => wheel.find(path));
}
