import { childOf } from "../../../../artifact/paths.js";
import { isFile } from "../../../languages/python/disk.js";
import { readAttribute } from "../build-code.js";
import { findModule, moduleNames } from "../metadata.js";
import type { Backend } from "../wheel.js";

/** The one module ships whole. Ignore files and sdist settings play no part. */
export const flit: Backend = (wheel) => {
  const project = wheel.pyproject.at("project");
  const tool = wheel.pyproject.at("tool", "flit");
  const name = tool.at("module", "name").or(tool.at("metadata", "module")).or(project.at("name"));
  const imported = project.at("import-names").texts.map((entry) => entry.replace(/;.*/s, "").trimEnd());
  const modules = findModule(wheel, [name.text, ...imported].flatMap(moduleNames));
  if (modules.length === 0) wheel.giveUp("flit finds no module of this name", name.why);
  wheel.holdsOnly("flit's module and external data", name.why);
  for (const module of modules) wheel.ledger.installed(module, name.why);
  for (const setting of [tool.at("external-data", "directory"), tool.at("metadata", "description-file")]) {
    wheel.ship(setting.texts, setting.why);
  }
  if (project.at("version").isSet) return;
  const sources = modules.flatMap((module) => [module, childOf(module, "__init__.py")]);
  readAttribute(
    wheel,
    sources.filter((file) => isFile(wheel.tree, file)),
    "__version__",
    project.at("dynamic").why,
  );
};
