import fc from "fast-check";
import { type Configure, defined, FOLDERS, GLOBS, lines, NAMES, often, one, PACKAGES, rarely, some } from "./trees.js";

const manifestIn = often(
  fc
    .array(
      fc.oneof(
        fc.tuple(one("include", "exclude", "global-include", "global-exclude"), one(...GLOBS)),
        fc.tuple(
          one("graft", "graft", "prune"),
          one(...FOLDERS, ".", "*", "*/tests", "**/tests", "sample/", "./sample/tests"),
        ),
        fc.tuple(one("recursive-include", "recursive-exclude"), one(...FOLDERS, ".", "*"), one(...GLOBS)),
      ),
      { minLength: 1, maxLength: 5 },
    )
    .map((commands) => lines(commands.map((command) => command.join(" ")))),
);

const dataPatterns = rarely(
  fc.dictionary(one("*", "sample", "sample.tests"), some([...GLOBS, "../AGENTS.md"]), { minKeys: 1 }),
);

const setuptoolsOptions = (src: string) =>
  fc.record({
    style: one("toml", "cfg", "py"),
    packages: fc.oneof(
      fc.constant(undefined),
      some(PACKAGES, 2).map((names) => [...new Set(["sample", ...names])]),
      one("find", "namespaces"),
      one("find", "namespaces"),
    ),
    include: rarely(some(NAMES)),
    exclude: often(some(NAMES)),
    folders: fc.oneof(
      { arbitrary: fc.constant(src ? { "": "src" } : undefined), weight: 5 },
      one({ sample: "examples" }, { "sample.tests": "tests" }, { "": "." }, { sample: "." }, { sample: "./sample/" }),
    ),
    modules: rarely(one(["tool"], ["docs.conf"])),
    data: dataPatterns,
    excluded: dataPatterns,
    includeData: often(fc.boolean()),
    scripts: rarely(one(["tests/run.sh"])),
    dataFiles: rarely(one(["docs/guide.md"])),
    manifest: manifestIn,
    scm: one(false, false, false, true),
  });

type Options = ReturnType<typeof setuptoolsOptions> extends fc.Arbitrary<infer T> ? T : never;

function setuptoolsToml(o: Options, where: string) {
  const find = { where: [where], include: o.include, exclude: o.exclude, namespaces: o.packages === "namespaces" };
  return {
    packages: typeof o.packages === "string" ? { find } : o.packages,
    "package-dir": o.folders,
    "py-modules": o.modules,
    "package-data": o.data,
    "exclude-package-data": o.excluded,
    "include-package-data": o.includeData,
    "script-files": o.scripts,
    "data-files": o.dataFiles && { share: o.dataFiles },
  };
}

function setupCfg(o: Options, where: string) {
  const sections = {
    metadata: { name: "sample", version: "1.0.0" },
    options: {
      packages: o.packages === "find" ? "find:" : o.packages === "namespaces" ? "find_namespace:" : o.packages,
      package_dir: o.folders && Object.entries(o.folders).map((pair) => pair.join(" = ")),
      py_modules: o.modules,
      include_package_data: o.includeData,
      scripts: o.scripts,
    },
    "options.packages.find": { where, include: o.include, exclude: o.exclude },
    "options.package_data": o.data,
    "options.exclude_package_data": o.excluded,
    "options.data_files": o.dataFiles && { share: o.dataFiles },
  };
  const option = ([key, value]: [string, unknown]) =>
    `${key} = ${Array.isArray(value) ? ["", ...value].join("\n    ") : value}\n`;
  return Object.entries<object>(defined(sections))
    .map(([name, options]) => `[${name}]\n${Object.entries(options).map(option).join("")}`)
    .join("\n");
}

function setupPy(o: Options, where: string) {
  const python = (value: unknown) =>
    JSON.stringify(value)
      ?.replace(/^true$/, "True")
      .replace(/^false$/, "False")
      .replace('"*":', '"":');
  const call = (name: string, keywords: Record<string, string | undefined>) =>
    `${name}(${Object.entries(defined(keywords))
      .map((pair) => pair.join("="))
      .join(", ")})`;
  const search = { where: python(where), include: python(o.include), exclude: python(o.exclude) };
  const setup = call("setup", {
    name: '"sample"',
    packages:
      typeof o.packages === "string"
        ? call(o.packages === "find" ? "find_packages" : "find_namespace_packages", search)
        : python(o.packages),
    package_dir: python(o.folders),
    py_modules: python(o.modules),
    package_data: python(o.data),
    exclude_package_data: python(o.excluded),
    include_package_data: python(o.includeData),
    scripts: python(o.scripts),
    data_files: python(o.dataFiles && [["share", o.dataFiles]]),
  });
  return `from setuptools import find_namespace_packages, find_packages, setup\n\n${setup}\n`;
}

/** Some projects are configured in two places, which then disagree. */
export const setuptools = (src: string) =>
  fc.tuple(setuptoolsOptions(src), rarely(setuptoolsOptions(src))).map(([first, second]): Configure => {
    const where = src ? "src" : ".";
    const [toml, cfg, py] = ["toml", "cfg", "py"].map((style) => [first, second].find((o) => o?.style === style));
    return {
      tool: {
        setuptools: toml && setuptoolsToml(toml, where),
        setuptools_scm: first.scm ? { fallback_version: "1.0" } : undefined,
      },
      bare: !toml,
      requires: first.scm ? ["setuptools", "setuptools-scm"] : ["setuptools"],
      git: first.scm,
      files: {
        "MANIFEST.in": first.manifest,
        "setup.cfg": cfg && setupCfg(cfg, where),
        "setup.py": py && setupPy(py, where),
      },
    };
  });
