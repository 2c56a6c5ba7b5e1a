import type { Why } from "../../effects/effect.js";
import { isFile } from "../../languages/python/disk.js";
import { loadModule, readProcess } from "../../languages/python/modules.js";
import { offerMembers } from "../../languages/python/reach.js";
import { Run } from "../../languages/python/run.js";
import type { Setting } from "./setting.js";
import type { Wheel } from "./wheel.js";

/** The files that importing a dotted name from one of `folders` runs, its packages' first. */
export function moduleFiles(wheel: Wheel, name: string, folders: readonly string[]): string[] {
  const parts = name.trim().split(".");
  const packages = parts.map((_, i) => `${parts.slice(0, i + 1).join("/")}/__init__.py`);
  const files = folders.flatMap((folder) =>
    [...packages, `${parts.join("/")}.py`].map((file) => `${folder || "."}/${file}`),
  );
  return files.flatMap((file) => wheel.paths(file)).filter((path) => isFile(wheel.tree, path));
}

export interface Import {
  /** Whether the backend goes on to call something in the last file. */
  readonly calls?: boolean;
  /** Relative to the project. */
  readonly searchPath?: readonly string[];
}

/** The backend imports these files. */
export function importFiles(wheel: Wheel, files: readonly string[], why: Why, how: Import = {}): void {
  const run = new Run(wheel.ledger, wheel.root);
  for (const folder of how.searchPath ?? []) for (const path of wheel.paths(folder)) run.searchPath.add(path);
  readProcess(run, why, () => {
    const modules = files.map((file) => loadModule(run, file, why));
    if (how.calls) for (const module of modules) offerMembers(run, module);
  });
}

/** A backend takes a literal from a module's text, and imports the module only when there is none. */
export function readAttribute(wheel: Wheel, files: readonly string[], attribute: string, why: Why): void {
  const name = attribute.replace(/\W/g, "");
  const assignments = files.flatMap(
    (file) => wheel.tree.textIfAny(file).match(new RegExp(`^${name}\\b.*`, "gm")) ?? [],
  );
  const literal = /^\w+ *(: *\w+ *)?= *("[^"\\]*"|'[^'\\]*') *(#.*)?\r?$/;
  for (const file of files) wheel.ledger.installed(file, why);
  if (assignments.length === 0 || !assignments.every((line) => literal.test(line))) importFiles(wheel, files, why);
}

/** For a plugin that reads or runs nothing but the files, `module:function` references and commands in its settings. */
export function followPluginSettings(wheel: Wheel, settings: Setting): void {
  const { allTexts, why } = settings;
  wheel.ship(
    allTexts.filter((value) => wheel.paths(value).some((path) => isFile(wheel.tree, path))),
    why,
  );
  const tables = [settings];
  for (const table of tables) {
    tables.push(...table.members.filter(({ keys }) => keys.length > 0));
    for (const command of table.keys.filter((key) => key.endsWith("describe_command")).map((key) => table.at(key))) {
      wheel.ledger.spawn(command.text ?? command.texts, wheel.root, command.why);
    }
    const searchPath = [".", "src", ...table.at("module-dir").texts];
    const references = table.members.flatMap(({ text = "" }) => /^([\w.]+):[\w.]+(\(.*)?$/s.exec(text)?.[1] ?? []);
    for (const module of [...references, ...table.at("module").texts]) {
      importFiles(wheel, moduleFiles(wheel, module, searchPath), why, { calls: true, searchPath });
    }
  }
}
