import { nameOf } from "../../../../artifact/paths.js";
import type { Why } from "../../../effects/effect.js";
import { isFile, listFolder } from "../../../languages/python/disk.js";
import { followPluginSettings, importFiles, moduleFiles, readAttribute } from "../build-code.js";
import { buildRequirements, nameIn } from "../requirements.js";
import type { Backend, Wheel } from "../wheel.js";
import { discoverLayout } from "./discovery.js";
import { Layout } from "./layout.js";
import { type Placed, shipPackageData } from "./package-data.js";
import { readPyproject } from "./pyproject.js";
import { readSetupCfg } from "./setup-cfg.js";
import { readSetupPy } from "./setup-py.js";

/** Build requirements that add no file finder. Any other may, as setuptools-scm does. */
const NO_FINDER =
  /^(setuptools(-rust)?|wheel|pip|build|packaging|cython|(oldest-supported-)?numpy|pybind11|nanobind|cffi|tomli|toml|ninja|cmake|pytest-runner|versioneer|versioningit|mypy|torch|)$/;
/** Plugins that choose the wheel's files by rules of their own. */
const PACKERS =
  /^(pbr|d2to1|scikit-build(-core)?|setupmeta|jupyter-packaging|pyscaffold|setuptools-(?!(scm|git|rust|hg|svn)\b).*)$/;
/** What an earlier build left behind is packed again. */
const LEFTOVERS = ["build/lib*", "build/bdist*", "build/scripts*", "*.egg-info", "*/*.egg-info"];
const MODULE = /\.pyi?$|^py\.typed$/i;

export const setuptools: Backend = (wheel) => {
  const layout = new Layout();
  readPyproject(wheel, layout);
  readSetupCfg(wheel, layout);
  readSetupPy(wheel, layout);
  if (!layout.explicit) discoverLayout(wheel, layout);
  const why = (layout.packages[0] ?? layout.modules[0])?.why;
  wheel.holdsOnly("the packages' modules and declared data", why ?? { rule: "" });

  const foldersOf = layout.locator();
  const packages = layout.packages.flatMap(({ name, why }) =>
    foldersOf(name).flatMap((written) =>
      wheel
        .paths(written)
        .map((folder): Placed => ({ name, why, folder, plainly: !/^$|(^|\/)\.\.?(\/|$)|\/\/|\/$/.test(written) })),
    ),
  );
  for (const { folder, why } of packages) shipModules(wheel, folder, why);
  for (const { name, why } of layout.modules) {
    const dot = name.lastIndexOf(".");
    const files = [`${name.slice(dot + 1)}.py`, ...(dot < 0 ? [] : ["__init__.py"])];
    wheel.ship(
      foldersOf(name.slice(0, Math.max(dot, 0))).flatMap((folder) => files.map((file) => `${folder || "."}/${file}`)),
      why,
    );
  }
  for (const { name, why } of layout.vague) wheel.doubtful().ship(foldersOf(name), why);
  shipPackageData(wheel, layout, packages, fileFinder(wheel, layout));
  runImports(wheel, layout, foldersOf);
  followPluginSettings(wheel, wheel.pyproject.at("tool", "setuptools_scm"));
  followPluginSettings(wheel, wheel.pyproject.at("tool", "versioningit"));
  wheel.ship(["MANIFEST.in"], { rule: "configures the build", file: wheel.file("MANIFEST.in") });
  const leftover = { rule: "is left from an earlier build, and setuptools packs it again" };
  for (const path of LEFTOVERS.flatMap((pattern) => wheel.find(pattern))) wheel.ledger.installed(path, leftover);
};

function shipModules(wheel: Wheel, folder: string, why: Why): void {
  // On a disk that ignores letter case, a package is found under any spelling.
  const spellings = wheel.tree.realPath(folder) === undefined ? wheel.find(folder, ".") : [folder];
  for (const path of spellings.flatMap((spelling) => listFolder(wheel.tree, spelling))) {
    if (MODULE.test(nameOf(path)) && isFile(wheel.tree, path)) wheel.ledger.installed(path, why);
  }
}

/** Why every file under version control may be in the source distribution. */
function fileFinder(wheel: Wheel, layout: Layout): Why | undefined {
  const { why } = wheel.pyproject.at("build-system", "requires");
  const scm = wheel.pyproject.at("tool", "setuptools_scm");
  const requirements = [
    ...buildRequirements(wheel.pyproject).map((name) => ({ name, why })),
    ...layout.requirements,
    ...(scm.isSet ? [{ name: "setuptools-scm", why: scm.why }] : []),
  ];
  const plugins = requirements
    .map(({ name, why }) => ({ name: nameIn(name), why }))
    .filter(({ name }) => !NO_FINDER.test(name));
  for (const plugin of plugins)
    if (PACKERS.test(plugin.name)) wheel.giveUp(`requires ${plugin.name}, which is not modelled`, plugin.why);
  const [first] = plugins;
  return first && { ...first.why, rule: `requires ${first.name}, which can list every tracked file` };
}

function runImports(wheel: Wheel, layout: Layout, foldersOf: (name: string) => string[]): void {
  for (const { name, attribute, why } of layout.imports) {
    const own = foldersOf(name)
      .flatMap((path) => [`${path}.py`, `${path}/__init__.py`])
      .flatMap((path) => wheel.paths(path));
    const found = own.filter((path) => isFile(wheel.tree, path));
    const files = found.length > 0 ? found : moduleFiles(wheel, name, [".", "src"]);
    if (attribute === undefined) importFiles(wheel, files, why, { calls: true, searchPath: foldersOf("") });
    else readAttribute(wheel, files, attribute, why);
  }
}
