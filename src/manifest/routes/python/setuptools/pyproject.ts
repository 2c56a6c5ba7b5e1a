import { ROOT } from "../../../../artifact/paths.js";
import { followExtensionSource } from "../../../languages/python/extensions.js";
import type { Setting } from "../setting.js";
import type { Wheel } from "../wheel.js";
import type { DataPatterns, Layout } from "./layout.js";
import { doubtCommandOptions, importAttribute, importClass, shipListFiles } from "./options.js";

export function readPyproject(wheel: Wheel, layout: Layout): void {
  const tool = wheel.pyproject.at("tool", "setuptools");
  readPackages(wheel, tool, layout);
  layout.data.push(...dataPatterns(tool.at("package-data")));
  if (tool.at("exclude-package-data").isSet) layout.excludedData.push(dataPatterns(tool.at("exclude-package-data")));
  if (tool.at("include-package-data").isSet)
    layout.includePackageData.push(tool.at("include-package-data").value !== false);
  wheel.ship(tool.at("script-files").texts, tool.at("script-files").why);
  for (const files of [tool.at("data-files"), tool.at("license-files")])
    wheel.shipFilesMatching(files.allTexts, files.why);

  for (const field of tool.at("dynamic").members.flatMap((member) => [member, ...member.members])) {
    shipListFiles(wheel, field.at("file").texts, field.why);
    for (const attribute of field.at("attr").texts) importAttribute(layout, attribute, field.why);
  }
  for (const command of tool.at("cmdclass").members)
    for (const name of command.texts) importClass(layout, name, command.why);
  const commands = wheel.pyproject.at("tool", "distutils");
  doubtCommandOptions(wheel, commands.allTexts, commands.why);
  readExtensions(wheel, tool.at("ext-modules"));
}

function readPackages(wheel: Wheel, tool: Setting, layout: Layout): void {
  const [packages, modules, folders] = [tool.at("packages"), tool.at("py-modules"), tool.at("package-dir")];
  layout.explicit ||= packages.isSet || modules.isSet;
  layout.packages.push(...packages.texts.map((name) => ({ name, why: packages.why })));
  layout.modules.push(...modules.texts.map((name) => ({ name, why: modules.why })));
  if (folders.isSet)
    layout.mapPackages(folders.keys.map((name) => ({ name, folder: folders.at(name).text ?? "", sure: true })));
  const find = packages.at("find");
  if (!find.isSet) return;
  const search = {
    namespaces: find.at("namespaces").value !== false,
    include: find.at("include").isSet ? find.at("include").texts : undefined,
    exclude: find.at("exclude").texts,
  };
  layout.find(wheel, find.at("where").isSet ? find.at("where").texts : ["."], search, find.why);
}

function dataPatterns(table: Setting): DataPatterns[] {
  return table.keys.map((name) => ({
    name: name === "*" ? "" : name,
    patterns: table.at(name).texts,
    why: table.at(name).why,
  }));
}

function readExtensions(wheel: Wheel, extensions: Setting): void {
  const { ledger } = wheel;
  for (const extension of extensions.items) {
    const paths = (key: string): string[] => extension.at(key).texts.flatMap((path) => wheel.paths(path));
    for (const source of paths("sources")) followExtensionSource(source, extensions.why, ledger);
    for (const file of [...paths("depends"), ...paths("extra-objects")]) ledger.installed(file, extensions.why);
    const flags = ["extra-compile-args", "extra-link-args", "swig-opts", "include-dirs", "library-dirs"].flatMap(
      (key) => extension.at(key).texts,
    );
    doubtCommandOptions(wheel, flags, extensions.why);
  }
  for (const list of wheel.pyproject.at("tool", "setuptools-rust").members) {
    const manifests = list.items.flatMap((crate) => wheel.paths(crate.at("path").text ?? "Cargo.toml"));
    for (const manifest of manifests)
      ledger.start({ kind: "build", tool: "crate", args: [manifest], cwd: ROOT }, list.why);
  }
}
