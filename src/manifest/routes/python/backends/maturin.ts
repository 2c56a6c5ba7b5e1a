import { childOf, isWithin, parentOf, ROOT, relativeTo } from "../../../../artifact/paths.js";
import { filesAt, isFile } from "../../../languages/python/disk.js";
import { compileGlob } from "../../../tree/glob/compile-glob.js";
import { Setting } from "../setting.js";
import { type Backend, leftOutBy, type Wheel } from "../wheel.js";

/** The crate, the Python packages beside it less `exclude`, the data folder, and `include`. */
export const maturin: Backend = (wheel) => {
  const tool = wheel.pyproject.at("tool", "maturin");
  const given = tool.at("manifest-path");
  const manifests = (given.isSet ? given.texts : ["Cargo.toml", "rust/Cargo.toml"])
    .flatMap((path) => wheel.paths(path))
    .filter((path) => isFile(wheel.tree, path));
  const why = given.or(wheel.pyproject.at("build-system", "build-backend")).why;
  if (manifests.length === 0) wheel.giveUp("maturin finds no crate here", why);
  wheel.holdsOnly("maturin's crate, Python packages, data and includes", why);
  const crates = manifests.map((manifest) => {
    wheel.ledger.start({ kind: "build", tool: "crate", args: [manifest], cwd: ROOT }, why);
    return Setting.read(wheel.tree, manifest);
  });
  for (const [i, crate] of crates.entries()) {
    const files = [crate.at("package", "readme"), crate.at("package", "license-file")];
    for (const file of files) wheel.shipFilesMatching(file.texts, file.why, parentOf(manifests[i] as string));
  }

  const fallbacks = crates.flatMap((crate) => [
    crate.at("lib", "name"),
    crate.at("package", "name"),
    crate.at("package", "metadata", "maturin", "name"),
  ]);
  const named = tool.at("module-name");
  const names = (named.isSet ? [named] : [wheel.pyproject.at("project", "name"), ...fallbacks])
    .flatMap(({ texts }) => texts)
    .flatMap((name) => [name, name.replaceAll("-", "_")]);
  const source = tool
    .at("python-source")
    .or(crates[0]?.at("package", "metadata", "maturin", "python-source") ?? tool.at("python-source"));
  const sources = (source.isSet ? source.texts : [".", "src"]).flatMap((path) => wheel.paths(path));
  shipPackages(wheel, tool, sources, [
    ...names.map((name) => name.replace(/\..*/s, "")),
    ...tool.at("python-packages").texts,
  ]);
  wheel.ship(
    [...tool.at("data").texts, ...names.flatMap((name) => [`${name}.data`, `${name}.pyi`])],
    tool.at("data").or(named).why,
  );
  wheel.ship(tool.at("sbom", "include").texts, tool.at("sbom").why);
  for (const base of new Set([wheel.root, ...sources]))
    wheel.shipFilesMatching(forWheels(tool.at("include")), tool.at("include").why, base);
  if (tool.at("pgo-command").isSet) wheel.giveUp("runs a command of its own to build", tool.at("pgo-command").why);
};

function forWheels(patterns: Setting): string[] {
  return patterns.items.flatMap((entry) => {
    const format = entry.at("format");
    return !format.isSet || format.texts.some((name) => name !== "sdist") ? entry.at("path").or(entry).texts : [];
  });
}

function shipPackages(wheel: Wheel, tool: Setting, sources: readonly string[], names: readonly string[]): void {
  const patterns = forWheels(tool.at("exclude"));
  // Patterns are Git's, but are matched with each file's own path and not with its folders'.
  const globs = patterns.some((pattern) => /^!|[\\{]/.test(pattern))
    ? []
    : patterns
        .filter((pattern) => !/\/$|^\.\//.test(pattern))
        .map((pattern) =>
          compileGlob(pattern.includes("/") ? pattern.replace(/^\//, "") : `**/${pattern}`, { noext: true }),
        );
  const exclusion = leftOutBy(tool.at("exclude"));
  const why = { ...tool.at("python-source").why, rule: "is in a Python package of maturin's" };
  for (const file of sources.flatMap((source) => names.flatMap((name) => filesAt(wheel.tree, childOf(source, name))))) {
    const plain = isWithin(wheel.root, file) && wheel.tree.realPath(file) === file;
    if (plain && globs.some((glob) => glob.matches(relativeTo(wheel.root, file)))) wheel.excluded.set(file, exclusion);
    else wheel.ledger.installed(file, why);
  }
}
