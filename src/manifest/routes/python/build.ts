import { nameOf } from "../../../artifact/paths.js";
import { listFolder } from "../../languages/python/disk.js";
import { isSideFolder } from "../../tree/side-folders.js";
import { flit } from "./backends/flit.js";
import { maturin } from "./backends/maturin.js";
import { pdm } from "./backends/pdm.js";
import { poetry } from "./backends/poetry.js";
import { uvBuild } from "./backends/uv.js";
import { importFiles, moduleFiles } from "./build-code.js";
import { hatchling } from "./hatch/index.js";
import { shipMetadata } from "./metadata.js";
import type { Setting } from "./setting.js";
import { topModules } from "./setuptools/discovery.js";
import { setuptools } from "./setuptools/index.js";
import type { Backend, Wheel } from "./wheel.js";

const BACKENDS = new Map([
  ["setuptools.build_meta", setuptools],
  ["setuptools.build_meta:__legacy__", setuptools],
  ["hatchling.build", hatchling],
  ["flit_core.buildapi", flit],
  ["flit.buildapi", flit],
  ["flit_scm:buildapi", flit],
  ["poetry.core.masonry.api", poetry],
  ["poetry.masonry.api", poetry],
  ["poetry_dynamic_versioning.backend", poetry],
  ["pdm.backend", pdm],
  ["uv_build", uvBuild],
  ["maturin", maturin],
]);

export function buildWheel(wheel: Wheel): void {
  const { pyproject } = wheel;
  const system = pyproject.at("build-system");
  shipMetadata(wheel);
  if (system.at("backend-path").texts.length > 0) inTreeBackend(wheel, system);
  else if (pyproject.at("tool", "poetry", "package-mode").value === false) application(wheel);
  else for (const backend of backendsOf(wheel, system.at("build-backend"))) backend(wheel);
}

function backendsOf({ pyproject, tree, root }: Wheel, named: Setting): Backend[] {
  if (named.isSet) return [BACKENDS.get(named.text?.trim() ?? "") ?? unknownBackend];
  // pip falls back on setuptools, while these tools build with their own backend whatever the file says.
  const tool = pyproject.at("tool");
  const own = [
    tool.at("poetry").isSet && poetry,
    tool.at("flit").isSet && flit,
    tool.at("maturin").isSet && maturin,
    tool.at("hatch", "build").isSet && hatchling,
  ];
  const configured =
    tool.at("setuptools").isSet || listFolder(tree, root).some((path) => /^setup\.(py|cfg)$/.test(nameOf(path)));
  const others = own.filter((backend) => backend !== false);
  return [setuptools, ...others, ...(configured || others.length > 0 ? [] : [runFromClone])];
}

const unknownBackend: Backend = (wheel) => {
  const named = wheel.pyproject.at("build-system", "build-backend");
  wheel.giveUp(`the build backend ${String(named.text).slice(0, 80)} is not modelled`, named.why);
  for (const tool of wheel.pyproject.at("tool").members) wheel.doubtPathsAbove(tool);
};

function inTreeBackend(wheel: Wheel, system: Setting): void {
  const { why, texts: searchPath } = system.at("backend-path");
  const module = (system.at("build-backend").text ?? "").replace(/:.*/s, "");
  wheel.giveUp("the build backend is the project's own code", why);
  importFiles(wheel, moduleFiles(wheel, module, searchPath), why, { calls: true, searchPath });
  for (const tool of wheel.pyproject.at("tool").members) wheel.doubtPathsAbove(tool);
  // It usually wraps setuptools, whose settings can reach above the project.
  setuptools(wheel.doubtful());
}

/** A project that names no backend is often run where it lies, as by `uv run main.py`. */
const runFromClone: Backend = (wheel) => {
  const why = { ...wheel.pyproject.why, rule: "names no build backend, so its modules may be run from a clone" };
  for (const name of topModules(wheel))
    wheel.ledger
      .doubtful()
      .atRuntime()
      .follow(wheel.file(`${name}.py`), why);
};

/** No wheel can be built, so nothing says which files are the program's. */
function application(wheel: Wheel): void {
  const why = wheel.pyproject.at("tool", "poetry", "package-mode").why;
  const { ledger, tree, root } = wheel;
  wheel.selection = { ...why, rule: "builds no wheel, and the program does not import it" };
  for (const path of listFolder(tree, root)) {
    if (!isSideFolder(ledger.folders, nameOf(path)) && !/^\.|\.md$/.test(nameOf(path)))
      ledger.doubtful().atRuntime().follow(path, why);
  }
}
