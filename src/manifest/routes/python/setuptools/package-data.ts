import { ancestorsOf, isWithin, relativeTo } from "../../../../artifact/paths.js";
import type { Why } from "../../../effects/effect.js";
import { ANY, isVague, SUPPLIED } from "../../../effects/text.js";
import { filesAt, isFolder, nameMatcher } from "../../../languages/python/disk.js";
import { relativeText } from "../../../languages/python/paths.js";
import { remember } from "../../../tree/remember.js";
import type { Wheel } from "../wheel.js";
import type { DataPatterns, Layout, Named } from "./layout.js";
import { applyManifestIn, asConverted } from "./manifest-in.js";

/** A package, and one folder in which it may lie. */
export interface Placed extends Named {
  readonly folder: string;
  /** Whether `package_dir` spells the folder as the source distribution's list does. */
  readonly plainly: boolean;
}

type Exclusion = (placed: Placed, file: string) => Why | undefined;

/** What the source distribution takes unasked, and a package at the project's root can hold. */
const DEFAULTS = ["tests/test*.py", "test/test*.py", "README*", "MANIFEST.in"];

export function shipPackageData(
  wheel: Wheel,
  layout: Layout,
  packages: readonly Placed[],
  finder: Why | undefined,
): void {
  const excludedBy = exclusionOf(layout);
  for (const placed of packages) {
    for (const { patterns, why } of layout.data.filter((data) => appliesTo(data, placed))) {
      for (const file of patterns.flatMap((pattern) => matchData(wheel, placed.folder, pattern, why))) {
        const exclusion = patterns.some((pattern) => /(^|\/)\.\.?\/|\/\//.test(pattern))
          ? undefined
          : excludedBy(placed, file);
        if (exclusion) wheel.excluded.set(file, exclusion);
        else wheel.ledger.installed(file, why);
      }
    }
  }
  const said = layout.includePackageData;
  const byDefault = wheel.pyproject.at("project").isSet || wheel.pyproject.at("tool", "setuptools").isSet;
  if (said.length > 0 ? said.includes(true) : byDefault)
    shipListed(wheel, layout, packages, sourceList(wheel, packages, finder), excludedBy);
}

function appliesTo({ name }: DataPatterns, placed: Placed): boolean {
  return name === "" || name === placed.name;
}

function matchData(wheel: Wheel, folder: string, written: string, why: Why): string[] {
  const [base, pattern] = written.startsWith("/") ? [wheel.root, relativeText(written, wheel.root)] : [folder, written];
  if (!isVague(pattern))
    return wheel.find(asConverted(pattern), base, false).filter((path) => !isFolder(wheel.tree, path));
  const [known = "", ...rest] = pattern.replaceAll(SUPPLIED, ANY).split(ANY);
  const computed = { ...why, rule: `${why.rule}, of a computed pattern` };
  const reach = rest.join("").includes("..")
    ? [wheel.root]
    : wheel.find(known.slice(0, known.lastIndexOf("/") + 1) || ".", base);
  for (const path of reach) wheel.ledger.unknown(path, computed);
  return [];
}

function exclusionOf({ excludedData }: Layout): Exclusion {
  const [only = [], ...others] = excludedData;
  const rules = (others.length > 0 ? [] : only).map((data) => ({
    data,
    why: { ...data.why, rule: `${data.why.rule} leaves it out` },
    matchers: data.patterns.map((pattern) => nameMatcher(pattern)),
  }));
  return (placed, file) => {
    if (!placed.plainly || !isWithin(placed.folder, file)) return undefined;
    const path = relativeTo(placed.folder, file);
    return rules.find(({ data, matchers }) => appliesTo(data, placed) && matchers.some((matches) => matches(path)))
      ?.why;
  };
}

/** The files of the source distribution, as far as they can lie in a package. */
function sourceList(wheel: Wheel, packages: readonly Placed[], finder: Why | undefined): Map<string, Why> {
  const files = new Map<string, Why>();
  const unasked = { rule: "setuptools lists it unasked, and it lies in a package" };
  for (const path of DEFAULTS.flatMap((pattern) => wheel.find(pattern))) files.set(path, unasked);
  for (const list of ["*.egg-info/SOURCES.txt", "*/*.egg-info/SOURCES.txt"].flatMap((pattern) => wheel.find(pattern))) {
    const why = { rule: "lists it from an earlier build", file: list };
    for (const line of wheel.tree.textIfAny(list).split(/\r?\n/))
      for (const path of line ? wheel.paths(line.trim()) : []) files.set(path, why);
  }
  const folders = new Set(packages.map(({ folder }) => folder));
  const outermost = [...folders].filter((folder) => !ancestorsOf(folder).some((above) => folders.has(above)));
  if (finder) for (const file of outermost.flatMap((folder) => filesAt(wheel.tree, folder))) files.set(file, finder);
  applyManifestIn(wheel, files);
  return files;
}

/** `include_package_data` ships each listed file with the nearest package that holds it. */
function shipListed(
  wheel: Wheel,
  layout: Layout,
  packages: readonly Placed[],
  listed: ReadonlyMap<string, Why>,
  excludedBy: Exclusion,
): void {
  const byFolder = new Map<string, Placed[]>();
  for (const placed of packages) remember(byFolder, placed.folder, () => []).push(placed);
  for (const [file, why] of listed) {
    const holders = ancestorsOf(file).flatMap((folder) => byFolder.get(folder) ?? []);
    const nearest = layout.approximate ? holders : holders.filter(({ folder }) => folder === holders[0]?.folder);
    const exclusions = nearest.map((placed) => excludedBy(placed, file));
    if (exclusions.includes(undefined)) wheel.ledger.installed(file, why);
    else if (exclusions[0]) wheel.excluded.set(file, exclusions[0]);
  }
}
