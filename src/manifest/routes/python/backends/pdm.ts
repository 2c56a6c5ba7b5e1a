import { ancestorsOf, childOf, nameOf, parentOf } from "../../../../artifact/paths.js";
import { filesAt, glob, isFile, isFolder } from "../../../languages/python/disk.js";
import { followPluginSettings } from "../build-code.js";
import { buildRequirements, nameIn } from "../requirements.js";
import type { Setting } from "../setting.js";
import { setuptools } from "../setuptools/index.js";
import { type Backend, leftOutBy, type Wheel } from "../wheel.js";

/** Any other build requirement can register a hook. */
const HOOKLESS = /^(pdm-backend|setuptools|wheel|cython|numpy|packaging|editables|tomli)$/;

/** `includes`, or every top-level package, less `excludes` and `source-includes`. */
export const pdm: Backend = (wheel) => {
  const build = wheel.pyproject.at("tool", "pdm", "build");
  if (build.at("run-setuptools").value) {
    if (isFile(wheel.tree, wheel.file("setup.py"))) setuptools(wheel);
    else wheel.giveUp("runs a generated setup.py", build.at("run-setuptools").why);
  }
  shipIncludes(wheel, build);
  for (const data of build.at("wheel-data").members) {
    const patterns = data.items.flatMap((entry) => entry.at("path").or(entry).texts);
    for (const path of patterns.flatMap((pattern) => wheel.find(pattern))) wheel.ledger.installed(path, data.why);
  }
  const hook = build.at("custom-hook");
  wheel.runScript(hook.text ?? "pdm_build.py", hook.isSet ? hook.why : { rule: "is pdm's build hook" });
  followPluginSettings(wheel, wheel.pyproject.at("tool", "pdm", "version"));
  const plugin = buildRequirements(wheel.pyproject)
    .map(nameIn)
    .find((name) => !HOOKLESS.test(name));
  if (plugin)
    wheel.giveUp(`requires ${plugin}, which may be a build hook`, wheel.pyproject.at("build-system", "requires").why);
};

/** Where one path is both included and excluded, the pattern with more segments wins, then that with fewer wildcards. */
function weightOf(pattern: string): number {
  const segments = pattern.split("/").filter((segment) => segment !== "" && segment !== ".");
  const wildcards = segments.reduce((sum, segment) => sum + (segment === "**" ? 2 : /[*?[]/.test(segment) ? 1 : 0), 0);
  return segments.length * 10_000 - wildcards;
}

/** pdm picks any one of the patterns that find a path, so `pick` takes the one that ships most. */
function weigh(
  patterns: readonly string[],
  find: (pattern: string) => string[],
  pick: typeof Math.max,
): Map<string, number> {
  const weights = new Map<string, number>();
  for (const pattern of patterns) {
    const weight = weightOf(pattern);
    for (const path of find(pattern)) weights.set(path, pick(weights.get(path) ?? weight, weight));
  }
  return weights;
}

function shipIncludes(wheel: Wheel, build: Setting): void {
  const { tree, root } = wheel;
  const includes = build.at("includes");
  const listed = build.at("source-includes").texts;
  const sourceOnly = listed.length > 0 ? listed : ["tests"];
  // Python's `**` does not find the folder that it starts in.
  const exact = (pattern: string): string[] => glob(tree, root, pattern).filter((path) => path !== root);
  const chosen = includes.texts.length > 0 ? includes.texts : defaultIncludes(wheel, build);
  const included = weigh(chosen, (pattern) => wheel.find(pattern, root, false), Math.max);
  for (const [path, weight] of weigh(sourceOnly, exact, Math.max))
    included.set(path, Math.max(weight, included.get(path) ?? weight));
  const excluded = weigh([...build.at("excludes").texts, ...sourceOnly], exact, Math.min);
  for (const [path, weight] of included) {
    const against = excluded.get(path);
    if (against !== undefined) (weight > against ? excluded : included).delete(path);
  }

  const why =
    includes.texts.length > 0 ? includes.why : { ...wheel.pyproject.why, rule: "pdm's top-level packages or modules" };
  const exclusion = build.at("excludes").isSet
    ? { ...leftOutBy(build), rule: "excludes or source-includes leaves it out" }
    : leftOutBy(build.at("source-includes"));
  if (included.size === 0) wheel.giveUp("pdm finds no package here", why);
  wheel.holdsOnly(
    includes.texts.length > 0
      ? "what tool.pdm.build.includes names"
      : "the top-level packages or modules, but for tests",
    why,
  );
  for (const path of included.keys()) {
    for (const file of filesAt(tree, path)) {
      // A file that a pattern finds itself ships even from an excluded folder.
      if (file !== path && [file, ...ancestorsOf(file)].some((held) => excluded.has(held)))
        wheel.excluded.set(file, exclusion);
      else wheel.ledger.installed(file, why);
    }
  }
}

function defaultIncludes(wheel: Wheel, build: Setting): string[] {
  const { tree, root } = wheel;
  const folder = (build.at("package-dir").text ?? (isFolder(tree, childOf(root, "src")) ? "src" : ".")) || ".";
  const packages = ["*/__init__.py", "*-stubs/__init__.pyi"].flatMap((marker) =>
    glob(tree, root, `${folder}/${marker}`, { dot: true }),
  );
  return packages.length > 0 ? packages.map((marker) => `${folder}/${nameOf(parentOf(marker))}`) : [`${folder}/*.py`];
}
