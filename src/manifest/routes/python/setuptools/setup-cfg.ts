import type { Why } from "../../../effects/effect.js";
import { Unreadable } from "../../../tree/budget.js";
import type { Wheel } from "../wheel.js";
import { parseIni, type Section } from "./ini.js";
import type { DataPatterns, Layout } from "./layout.js";
import { doubtCommandOptions, doubtRequirements, importAttribute, importClass, shipListFiles } from "./options.js";

/** The sections of commands that building a wheel runs. */
const COMMAND = /^(global|build|install|bdist|egg_info|dist_info)/;

interface Entry {
  readonly key: string;
  readonly value: string;
  readonly items: string[];
  readonly why: Why;
}

export function readSetupCfg(wheel: Wheel, layout: Layout): void {
  const file = wheel.file("setup.cfg");
  if (!wheel.tree.kind(file)) return;
  const text = wheel.tree.text(file);
  if (text === undefined) throw new Unreadable(`${file} cannot be read`);
  wheel.ledger.installed(file, { rule: "configures the build", file });
  const sections = parseIni(file, text);
  const entries = (name: string): Entry[] => entriesOf(file, name, sections.get(name));

  for (const name of sections.keys()) {
    for (const entry of entries(name)) {
      if (COMMAND.test(name)) doubtCommandOptions(wheel, [entry.value], entry.why);
      else if (/^(metadata|options)/.test(name)) readDirective(wheel, layout, entry);
    }
  }
  for (const entry of [...entries("metadata"), ...entries("options")])
    readOption(wheel, layout, entry, entries("options.packages.find"));
  for (const { items, why } of entries("options.data_files")) wheel.shipFilesMatching(items, why);
  layout.data.push(...entries("options.package_data").map(dataPatterns));
  if (sections.has("options.exclude_package_data"))
    layout.excludedData.push(entries("options.exclude_package_data").map(dataPatterns));
}

function entriesOf(file: string, name: string, section: Section = new Map()): Entry[] {
  return [...section].map(([key, { value, line }]) => ({
    key,
    value,
    items: value
      .split(value.includes("\n") ? "\n" : ",")
      .map((item) => item.trim())
      .filter(Boolean),
    why: { rule: `${name}.${key}`, file, line },
  }));
}

/** Older versions of setuptools take any letter case, and dashes for underscores. */
function optionName({ key }: Entry): string {
  return key.toLowerCase().replaceAll("-", "_");
}

function dataPatterns({ key, items, why }: Entry): DataPatterns {
  return { name: key === "*" ? "" : key, patterns: items, why };
}

function readDirective(wheel: Wheel, layout: Layout, { value, why }: Entry): void {
  const directive = value.trim();
  if (directive.startsWith("file:"))
    shipListFiles(
      wheel,
      directive
        .slice(5)
        .split(",")
        .map((path) => path.trim())
        .filter(Boolean),
      why,
    );
  if (why.rule.includes("require")) doubtRequirements(wheel, value.split(/[\n;]/), why);
  if (directive.startsWith("attr:")) importAttribute(layout, directive.slice(5), why);
}

function readOption(wheel: Wheel, layout: Layout, entry: Entry, find: readonly Entry[]): void {
  const { items, why } = entry;
  const pairs = items.map(
    (item) => [item.slice(0, item.indexOf("=")).trim(), item.slice(item.indexOf("=") + 1).trim()] as const,
  );
  const named = items.map((name) => ({ name, why }));
  switch (optionName(entry)) {
    case "packages":
      layout.explicit = true;
      if (/^find(_namespace)?:$/.test(entry.value.trim())) findIn(wheel, layout, entry, find);
      else layout.packages.push(...named);
      break;
    case "py_modules":
      layout.explicit = true;
      layout.modules.push(...named);
      break;
    case "package_dir":
      layout.mapPackages(pairs.map(([name, folder]) => ({ name, folder, sure: true })));
      break;
    case "include_package_data":
      layout.includePackageData.push(/^(1|true|yes)$/i.test(entry.value.trim()));
      break;
    case "scripts":
      wheel.ship(items, why);
      break;
    case "license_file":
    case "license_files":
      wheel.shipFilesMatching(items, why);
      break;
    case "cmdclass":
      for (const [, reference] of pairs) importClass(layout, reference, why);
      break;
    case "setup_requires":
      layout.requirements.push(...entry.value.split(/[\n;]/).map((name) => ({ name, why })));
      break;
    default:
      // setuptools passes on any option that it, or a plugin, has an attribute for.
      if (/^(cffi_modules|ext_modules|headers|data_files|package_data|src_root|pbr)$/.test(optionName(entry))) {
        wheel.giveUp(`${why.rule}, which is not modelled`, why);
      }
  }
}

function findIn(wheel: Wheel, layout: Layout, { value, why }: Entry, options: readonly Entry[]): void {
  const listed = (key: string): string[] | undefined =>
    options.find((option) => option.key === key && option.items.length > 0)?.items;
  const search = { namespaces: value.includes("namespace"), include: listed("include"), exclude: listed("exclude") };
  layout.find(wheel, listed("where")?.slice(0, 1) ?? ["."], search, why);
}
