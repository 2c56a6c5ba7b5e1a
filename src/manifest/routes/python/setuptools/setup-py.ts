import type { Why } from "../../../effects/effect.js";
import { ANY, isVague } from "../../../effects/text.js";
import { entriesOf, nthOf } from "../../../languages/python/containers.js";
import { isFile } from "../../../languages/python/disk.js";
import { readProcess, runMain } from "../../../languages/python/modules.js";
import { relativeText } from "../../../languages/python/paths.js";
import { handOver, read, search } from "../../../languages/python/reach.js";
import { because, type Call, Run } from "../../../languages/python/run.js";
import {
  certainTexts,
  compileSources,
  INERT_KEYWORD,
  possibleTexts,
} from "../../../languages/python/setuptools-functions.js";
import { elementsOf, soleText, text, textsOf, type Values } from "../../../languages/python/values.js";
import { remember } from "../../../tree/remember.js";
import type { Wheel } from "../wheel.js";
import type { Layout, Named } from "./layout.js";
import { doubtRequirements } from "./options.js";

/** Packages whose build commands take nothing that `setup()` does not name. */
const PLAIN_COMMANDS =
  /^(setuptools|distutils|wheel|Cython|pybind11|torch|numpy|versioneer|versioningit|setuptools_rust)\./;

interface Keyword {
  readonly wheel: Wheel;
  readonly layout: Layout;
  readonly run: Run;
  readonly values: Values;
  readonly why: Why;
}

export function readSetupPy(wheel: Wheel, layout: Layout): void {
  const file = wheel.file("setup.py");
  if (!isFile(wheel.tree, file)) return;
  const why = { rule: "builds the wheel", file };
  const run = new Run(wheel.ledger, wheel.root);
  const calls = new Map<Call, boolean>();
  run.onSetup = (call) => remember(calls, call, () => readCall(wheel, layout, call));
  if (!readProcess(run, why, () => runMain(run, file, why))) return;
  if (calls.size === 0) wheel.giveUp("is never seen to call setuptools' setup()", why);
  layout.explicit ||= [...calls.values()].every(Boolean);
  // Any of several calls may be the one that runs, so a keyword that one lacks may not be in force.
  const isLacking = (name: string): boolean =>
    new Set([...calls.keys()].map(({ keywords }) => keywords.has(name))).size > 1;
  if (isLacking("package_dir")) layout.mapPackages([]);
  if (isLacking("exclude_package_data")) layout.excludedData.push([]);
  if (isLacking("include_package_data")) layout.includePackageData.push(wheel.pyproject.at("project").isSet);
}

/** Whether the call certainly lists its packages or modules. */
function readCall(wheel: Wheel, layout: Layout, call: Call): boolean {
  const { run, node, keywords } = call;
  if (call.openKeywords) wheel.giveUp("passes computed keywords to setup()", because(node, "setup"));
  for (const cwd of run.cwds)
    if (cwd !== wheel.root) wheel.ledger.unknown(cwd, because(node, "may call setup() from this folder"));
  for (const [name, values] of keywords) {
    const why = because(node, name);
    const reader = Object.hasOwn(READERS, name) ? READERS[name] : undefined;
    if (reader) reader({ wheel, layout, run, values, why });
    else if (PLUGIN_KEYWORD.test(name)) wheel.giveUp(`passes ${name} to setup(), which is not modelled`, why);
    else if (!INERT_KEYWORD.test(name)) handOver(run, values, why);
  }
  return ["packages", "py_modules"].some(
    (name) => keywords.get(name)?.every(({ kind }) => kind === "list") && keywords.get(name)?.length,
  );
}

const PLUGIN_KEYWORD =
  /^(pbr|d2to1|setup_cfg|configuration|src_root|script_(name|args)|build_golang|cmake_\w+|features)$/;

function names({ wheel, layout, values, why }: Keyword): Named[] {
  const listed = textsOf(elementsOf(values));
  for (const name of listed.filter(isVague)) {
    const parent = /^([\w./]+)[./]/.exec(name)?.[1];
    if (parent === undefined) wheel.giveUp(`${why.rule} is computed`, why);
    else layout.vague.push({ name: parent, why: { ...why, rule: `${why.rule}, of computed names` } });
  }
  return listed.map((name) => ({ name, why }));
}

function shipFiles({ run, values, why }: Keyword): void {
  read(run, possibleTexts(values).map(text), why);
}

function shipGlobs({ run, values, why }: Keyword): void {
  for (const pattern of possibleTexts(values)) {
    if (/[*?[]/.test(pattern)) search(run, pattern, why);
    else read(run, [text(pattern)], why);
  }
}

function shipLocalRequirements({ wheel, values, why }: Keyword): void {
  const lines = possibleTexts(values).map((line) =>
    relativeText(line.replace(/file:\/\/(localhost)?(?=\/)/, "file:"), wheel.root),
  );
  doubtRequirements(wheel, lines, why);
}

const READERS: Record<string, (keyword: Keyword) => void> = {
  packages: (keyword) => {
    keyword.layout.packages.push(...names(keyword));
    keyword.layout.approximate = true;
  },
  py_modules: (keyword) => keyword.layout.modules.push(...names(keyword)),
  package_dir: ({ wheel, layout, values, why }) => {
    const mappings = entriesOf(values).flatMap(([keys, folders]) => {
      const sure = soleText(keys) !== undefined && folders.every(({ kind }) => kind === "text");
      return textsOf(keys).flatMap((name) =>
        textsOf(folders).map((folder) => ({ name, folder: relativeText(folder, wheel.root), sure })),
      );
    });
    if (mappings.some(({ name, folder }) => isVague(name + folder))) wheel.giveUp("package_dir is computed", why);
    layout.mapPackages(mappings);
  },
  package_data: ({ layout, values, why }) => {
    for (const [keys, patterns] of entriesOf(values)) {
      for (const name of textsOf(keys))
        layout.data.push({ name: isVague(name) ? "" : name, patterns: possibleTexts(patterns), why });
    }
  },
  exclude_package_data: ({ layout, values, why }) => {
    const entries = entriesOf(values);
    const settled = entries.every(([keys, patterns]) => soleText(keys) !== undefined && patterns.length === 1);
    const distinct = new Set(entries.map(([keys]) => soleText(keys))).size === entries.length;
    layout.excludedData.push(
      settled && distinct
        ? entries.map(([keys, patterns]) => ({ name: soleText(keys) ?? ANY, patterns: certainTexts(patterns), why }))
        : [],
    );
  },
  include_package_data: ({ layout, values }) => {
    const isOff = values.length === 1 && values[0]?.kind === "constant" && values[0].text === "False";
    layout.includePackageData.push(!isOff);
  },
  data_files: (keyword) => {
    const entries = elementsOf(keyword.values);
    shipFiles({ ...keyword, values: entries.flatMap((entry) => (entry.kind === "list" ? nthOf([entry], 1) : entry)) });
  },
  scripts: shipFiles,
  headers: shipFiles,
  license_file: shipGlobs,
  license_files: shipGlobs,
  ext_modules: ({ run, values, why }) => compileSources(run, values, why),
  rust_extensions: ({ run, values, why }) => compileSources(run, values, why),
  libraries: ({ run, values, why }) => compileSources(run, values, why),
  cffi_modules: (keyword) => {
    for (const { name } of names(keyword))
      keyword.wheel.runScript(relativeText(name, keyword.wheel.root).replace(/:\w+$/, ""), keyword.why);
  },
  cmdclass: ({ wheel, values, why }) => {
    // `versioneer.get_cmdclass()` gives a whole table.
    const tables = values.filter((table) => table.kind !== "foreign" || !PLAIN_COMMANDS.test(table.text));
    const commands = entriesOf(tables).flatMap(([, classes]) => classes);
    if (commands.some((command) => command.kind === "foreign" && !PLAIN_COMMANDS.test(command.text))) {
      wheel.giveUp("cmdclass has a command that is not modelled", why);
    }
  },
  use_scm_version: ({ layout, why }) => layout.requirements.push({ name: "setuptools-scm", why }),
  setup_requires: ({ layout, values, why }) =>
    layout.requirements.push(...possibleTexts(values).map((name) => ({ name, why }))),
  install_requires: shipLocalRequirements,
  extras_require: shipLocalRequirements,
};
