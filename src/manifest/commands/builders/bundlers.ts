import { childOf, nameOf, relativeTo } from "../../../artifact/paths.js";
import { locate } from "../../effects/locate.js";
import {
  doubt,
  foldersNamed,
  followConfiguration,
  reach,
  reachPath,
  runCopies,
  WEB_SOURCE,
} from "../../effects/site.js";
import { eitherOf, inTree, resolveValue } from "../../effects/text.js";
import { mayCompileProjects } from "../../languages/javascript/index.js";
import { packagesAround } from "../../languages/javascript/package-json.js";
import { followAliases, reachModule, reachNamedPlugin } from "../../languages/javascript/reach-module.js";
import { ENTRY_FIELDS } from "../../languages/javascript/resolve.js";
import { readYaml } from "../../languages/javascript/workspaces.js";
import { type Call, writes, writesAnywhere } from "../../languages/shell/call.js";
import { runLine } from "../../languages/shell/interpret.js";
import { writesContent } from "../../languages/shell/written-code.js";
import { type Arguments, parseArguments, pathsInWord } from "../../tools/arguments.js";
import type { Builder } from "../../tools/builders.js";
import { compileGlob } from "../../tree/glob/compile-glob.js";
import { objectOf, readJsonc, stringsIn } from "../../tree/jsonc.js";

const OUTPUTS =
  "-o -d --out --outfile --outdir --out-dir --outDir --out-file --dir --file --output --output-path --dist";
const SETTINGS =
  "-f --format --target --platform --mode --external --ignore --exclude --extensions --name --outbase --base --assetsDir";
const CONFIGS = "--config --config-file --configFile --gulpfile --gruntfile";
const COMMANDS = "--onSuccess --on-success";

export function build(name: string, builder: Builder, args: readonly string[], outer: Call): void {
  // Rollup's -c may stand alone, so a configuration is known by what follows the flag.
  const words = args
    .filter((word) => word !== builder.switch)
    .map((word) => (name === "vite" && word === "-m" ? "--mode" : word))
    .map((word, i) =>
      /^(-c|--config)$/.test(word)
        ? builder.configs && /^[^-]/.test(args[i + 1] ?? "")
          ? "--config"
          : "--usual-config"
        : word,
    );
  const flags = parseArguments(words, `${OUTPUTS} ${SETTINGS} ${CONFIGS} ${COMMANDS} --cwd`);
  const operands = flags.operands.filter((word, i) => i > 0 || !builder.commands?.split(" ").includes(word));
  // Many of Vite's flags may or may not take a value, so only an operand that names a folder is its root.
  const isRoot = (value: string): boolean =>
    locate(outer.ledger.tree, value, outer.cwd, outer.ledger.root).paths.some(
      (path) => !outer.ledger.tree.read(path, 0),
    );
  const rootAt = name === "vite" ? operands.findIndex(isRoot) : -1;
  const [root] = rootAt < 0 ? flags.values("--cwd") : operands.splice(rootAt, 1);
  for (const cwd of root === undefined ? [outer.cwd] : foldersNamed(root, outer)) {
    const call = { ...outer, cwd };
    const configs = followConfigs(builder, flags, call, outer);
    const entries = /^(gulp|grunt)$/.test(name)
      ? []
      : operands.flatMap(pathsInWord).filter((value) => followEntry(value, builder, flags, call));
    followOptions(flags, call);
    const settings = configs.map((path) => call.ledger.tree.text(path)).join("\n");
    const namesEntry = entries.length > 0 || /\bentry\b/.test(settings);
    for (const value of [builder.always, namesEntry ? "" : builder.defaults].flatMap(
      (list) => list?.split(" ") ?? [],
    )) {
      reach(value, "compile", value === "index.html" || value === "public" ? call : doubt(call));
    }
    if (flags.has("--publicDir") ? flags.values("--publicDir").length === 0 : /publicDir"?: ?true/.test(settings))
      reach("public", "read", call);
    if (builder.infersEntries && entries.length === 0) followDeclaredEntries(call);
    if (builder.runsTsc || settings.includes("ts-loader")) mayCompileProjects(settings, call);
    if (call.input.length > 0) writesContent("[stdin].js", call.input, call);
    for (const output of flags.values(OUTPUTS)) noteBundles(output, entries, call);
    if (configs.length > 0 || !flags.has(OUTPUTS)) writesAnywhere(call);
  }
}

/** The output is the bundle itself, or the folder of one for each entry point. */
function noteBundles(output: string, entries: readonly string[], call: Call): void {
  const { bundles } = call.session;
  writes(output, call);
  for (const entry of entries) {
    const names = ["js", "mjs", "cjs"].map((extension) => nameOf(entry).replace(/\w+$/, extension));
    for (const value of [output, ...names.map((name) => `${output}/${name}`)]) {
      const path = inTree(resolveValue(call.cwd, value));
      if (path !== undefined) bundles.set(path, eitherOf(bundles.get(path) ?? [], [resolveValue(call.cwd, entry)]));
    }
  }
}

function followEntry(value: string, builder: Builder, flags: Arguments, call: Call): boolean {
  const { tree, root } = call.ledger;
  const use = builder.tracesReads ? "run" : "compile";
  const { paths, certain } = locate(tree, value, call.cwd, root);
  if (paths.length === 0) return reachModule(resolveValue(call.cwd, value), call.cwd, use, call);
  const copies = flags.has("-D --copy-files");
  const ignored = flags.values("--ignore").flatMap((list) => (list.includes("{") ? list : list.split(",")));
  const globs = ignored
    .flatMap((pattern) => [pattern, `${pattern}/**`])
    .map((pattern) => compileGlob(pattern.replace(/^\.\//, "")));
  for (const path of paths) {
    const converts = builder.transpiles && !copies && tree.kind(path) === "folder";
    const isTaken = (file: string): boolean =>
      (WEB_SOURCE.test(file) || tree.kind(file) === "symlink") &&
      !globs.some((glob) => glob.matches(relativeTo(call.cwd, file)));
    for (const file of converts ? tree.filesUnder(path).filter(isTaken) : [path])
      reachPath(file, use, certain ? call : doubt(call));
  }
  return true;
}

/** Any other option that names something in the tree, such as `--inject:./shim.js`, brings it in. */
function followOptions({ options, values }: Arguments, call: Call): void {
  const known = new Set(`${OUTPUTS} ${SETTINGS} ${CONFIGS} ${COMMANDS} --cwd --define --loader --root`.split(" "));
  for (const [flag, value] of options.filter(([name]) => !known.has(name.split(":")[0] as string))) {
    for (const piece of pathsInWord(`${flag}=${value ?? ""}`).filter((word) => /\w/.test(word))) {
      const use = /plugin|preset|^-[ptu]$/.test(flag) ? "run" : "compile";
      if (!reach(piece, use, call) && piece.startsWith("./")) reachModule(piece, call.cwd, use, call);
      if (flag === "--tsconfig") followAliases(piece, call);
    }
  }
  for (const line of values(COMMANDS)) runLine(line, call);
}

function followConfigs(builder: Builder, flags: Arguments, call: Call, outer: Call): string[] {
  const { tree, root } = call.ledger;
  const [own = "", ...others] = builder.configs?.split(" ") ?? [];
  const given = flags.values(CONFIGS).flatMap((value) => locate(tree, value, outer.cwd, root).paths);
  const [owner, ...above] = packagesAround(tree, call.cwd);
  const configsOf = (tool: string, folder: string): string[] =>
    [folder, childOf(folder, `.${tool}`)]
      .flatMap((each) => tree.children(each))
      .filter((path) => tool !== "" && isConfigOf(tool, nameOf(path)));
  const usual = (tool: string): string[] =>
    [call.cwd, ...[owner, ...above].flatMap((each) => each?.root ?? [])]
      .map((folder) => configsOf(tool, folder))
      .find((found) => found.length > 0) ?? [];
  const configs = given.length > 0 ? given : usual(own);
  for (const path of configs) followConfig(path, call);
  for (const value of flags.values(CONFIGS)) runCopies(resolveValue(outer.cwd, value), call, "configuration");
  for (const tool of [own, ...others].filter(Boolean))
    for (const name of [`${tool}.config.js`, `.${tool}rc`]) runCopies(name, call, "configuration");
  for (const path of others.flatMap(usual)) followConfig(path, doubt(call));
  for (const tool of [own, ...others].filter((each) => owner && Object.hasOwn(owner.fields, each))) {
    followData(owner?.fields[tool], { ...call, why: { ...(owner?.step(tool, tool) ?? call.why), from: call.why } });
  }
  return configs;
}

function isConfigOf(tool: string, name: string): boolean {
  if (/file$/.test(tool)) return name.startsWith(`${tool}.`);
  return (
    name === `${tool}.json` ||
    name.replace(/(\.babel)?\.\w+$/, "") === `${tool}.config` ||
    name.replace(/(?<=.)\.\w+$/, "") === `.${tool}rc`
  );
}

function followConfig(path: string, call: Call): void {
  const { tree } = call.ledger;
  if (WEB_SOURCE.test(path) || tree.kind(path) === "folder") {
    followConfiguration(path, call);
    return;
  }
  call.ledger.installed(path, call.why);
  followData(readJsonc(tree, path) ?? readYaml(tree, path), {
    ...call,
    why: { rule: "configuration", file: path, from: call.why },
  });
}

/** Every string that names something may be an input, but for those that leave files out. */
export function followData(data: unknown, call: Call): void {
  const kept = Array.isArray(data)
    ? data
    : Object.entries(objectOf(data)).flatMap(([key, value]) => (/^(ignore|exclude|out\w*)$/.test(key) ? [] : [value]));
  const plugins = new Set(
    stringsIn(["plugin", "plugins", "presets", "env", "overrides", "transform"].map((key) => objectOf(data)[key])),
  );
  for (const value of stringsIn(kept).filter((text) => /\w/.test(text) && !/[\\^$|(]/.test(text))) {
    const path = value.replace("<projectFolder>", ".");
    const use = plugins.has(value) ? "run" : "compile";
    if (reach(path, use, doubt(call))) continue;
    if (path.includes("/") || path.startsWith("."))
      reachModule(resolveValue(call.cwd, path), call.cwd, use, doubt(call));
    if (!path.startsWith(".")) reachNamedPlugin(path, call);
  }
}

function followDeclaredEntries(call: Call): void {
  const [owner] = packagesAround(call.ledger.tree, call.cwd);
  const declared = stringsIn([...ENTRY_FIELDS, "exports", "bin", "targets"].map((field) => owner?.fields[field]));
  for (const entry of [...declared, "index"])
    reachModule(resolveValue(owner?.root ?? call.cwd, entry), call.cwd, "compile", doubt(call));
}
