import { childOf, isWithin, parentOf, relativeTo } from "../../../../artifact/paths.js";
import type { Why } from "../../../effects/effect.js";
import { filesAt, isFile } from "../../../languages/python/disk.js";
import type { Setting } from "../setting.js";
import { leftOutBy, type Wheel } from "../wheel.js";
import { compilePatterns, ignoreFileOf } from "./patterns.js";

/** An option of the wheel target, or else of all builds. */
export type Options = (name: string) => Setting;

/** Marks what `include`, `packages`, `only-include`, `exclude` and `artifacts` select. */
export function shipSelection(wheel: Wheel, option: Options, hasHooks: boolean): void {
  const [include, packages, only] = ["include", "packages", "only-include"].map(option) as [Setting, Setting, Setting];
  const chosen = [only, packages, include].find(({ texts }) => texts.length > 0);
  const why = chosen?.why ?? {
    ...wheel.pyproject.at("project", "name").why,
    rule: "names the package that Hatch ships",
  };
  wheel.holdsOnly(chosen ? `what ${chosen.why.rule} selects` : "the package named after the project", why);

  const listed = (only.texts.length > 0 ? only : packages).texts.flatMap((path) =>
    wheel.paths(path.replace(/^\/+/, "")),
  );
  const guessed = chosen ? [] : guessPackages(wheel);
  const nothing = !chosen && guessed.length === 0;
  if (nothing && !hasHooks && !option("bypass-selection").value && option("force-include").keys.length === 0) {
    wheel.giveUp("Hatch finds no package of this name", why);
  }
  // A list that is given but empty switches the guess off, and then everything ships.
  const tops = chosen ? listed : guessed.filter((path) => !(isFile(wheel.tree, path) ? only : packages).isSet);
  const judge = judgeOf(wheel, option, why);
  if (tops.length > 0 || (chosen && chosen !== include)) {
    for (const top of tops.flatMap((path) => [path, ...wheel.find(relativeTo(wheel.root, path))])) {
      if (isFile(wheel.tree, top)) wheel.ledger.installed(top, why);
      else for (const file of filesAt(wheel.tree, top)) judge(file, () => "yes");
    }
  } else {
    const included = chosen
      ? compilePatterns(include.texts.flatMap((pattern) => [pattern.trim(), pattern]))
      : () => (nothing ? "no" : "yes");
    for (const file of filesAt(wheel.tree, wheel.root)) judge(file, included);
  }
}

function judgeOf(
  wheel: Wheel,
  option: Options,
  why: Why,
): (file: string, included: ReturnType<typeof compilePatterns>) => void {
  const { tree, root, ledger } = wheel;
  const [artifacts, exclude, onlyPackages] = ["artifacts", "exclude", "only-packages"].map(option) as [
    Setting,
    Setting,
    Setting,
  ];
  const ignoreFile = option("ignore-vcs").value ? undefined : ignoreFileOf(wheel);
  const isArtifact = compilePatterns(artifacts.texts);
  const isExcluded = compilePatterns(exclude.texts);
  const isIgnored = compilePatterns([...(ignoreFile?.lines ?? []), ...exclude.texts]);
  const [exclusion, loose] = [leftOutBy(exclude), leftOutBy(onlyPackages)];
  const ignored = { rule: "Hatch applies it to the wheel", file: ignoreFile?.file };
  const dropped = {
    rule: "leaves it out, but Hatch drops the file if it matches the project's folder",
    file: ignoreFile?.file,
  };
  const negated = { ...why, rule: `${why.rule}, whose negation may not hold` };

  return (file, included) => {
    const path = isWithin(root, file) ? relativeTo(root, file) : file;
    const inclusion = included(path);
    if (isArtifact(path) !== "no") ledger.installed(file, artifacts.why);
    else if (inclusion === "no") return;
    else if (onlyPackages.value === true && !tree.realPath(childOf(parentOf(file), "__init__.py")))
      wheel.excluded.set(file, loose);
    else if (isExcluded(path) === "yes") wheel.excluded.set(file, exclusion);
    else if (isIgnored(path) === "yes") {
      if (ignoreFile?.mayBeDropped) ledger.unknown(file, dropped);
      else wheel.excluded.set(file, ignored);
    } else if (inclusion === "maybe") ledger.unknown(file, negated);
    else ledger.installed(file, why);
  };
}

/** The first of: the package at the root, under `src`, a single module, or the namespace folder that holds it. */
function guessPackages(wheel: Wheel): string[] {
  const raw = wheel.pyproject.at("project", "name").text ?? "";
  const guesses: string[] = [];
  for (const name of new Set([raw.replace(/[^\w.]+/g, "_"), raw.replace(/[-_.]+/g, "_").toLowerCase()])) {
    for (const pattern of [`${name}/__init__.py`, `src/${name}/__init__.py`, `${name}.py`, `*/${name}/__init__.py`]) {
      const found = wheel.find(pattern);
      const tops = found.map((path) =>
        pattern.startsWith("*") ? parentOf(parentOf(path)) : pattern.includes("/") ? parentOf(path) : path,
      );
      guesses.push(...tops);
      // Where letter case matters, a match in another case is none, and the search goes on.
      const exact = found.filter((path) => `/${path}`.endsWith(pattern.replace(/^\*?\/?/, "/")));
      if (exact.length === 1 && !pattern.startsWith("*")) return guesses;
    }
  }
  return guesses;
}
