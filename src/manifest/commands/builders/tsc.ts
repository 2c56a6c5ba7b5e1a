import { ancestorsOf, childOf, isWithin, nameOf, parentOf, ROOT, relativeTo } from "../../../artifact/paths.js";
import { locate, matchGlob } from "../../effects/locate.js";
import { doubt, isTestFile, reach, reachAnything, reachPath, runCopies, type Site } from "../../effects/site.js";
import { AWAY, absolute, inTree, isVague } from "../../effects/text.js";
import { reachModule } from "../../languages/javascript/reach-module.js";
import { readTsconfig, type Tsconfig } from "../../languages/javascript/tsconfig.js";
import { isInstalledCopy } from "../../languages/javascript/workspaces.js";
import { type Call, writes } from "../../languages/shell/call.js";
import { type Arguments, parseArguments } from "../../tools/arguments.js";
import { compileGlob } from "../../tree/glob/compile-glob.js";
import { objectOf, stringsIn } from "../../tree/jsonc.js";
import { lineWith } from "../../tree/lines.js";
import { sideFolderAbove } from "../../tree/side-folders.js";

const TYPE_IMPORT = /(?:\bimport\(|@import\b[^"']{0,500})["']([^"'\n]{1,300})/g;
const OUTPUTS = "--outdir --declarationdir --outfile";
const VALUED = `-p --project ${OUTPUTS} --rootdir --target -t --module -m --moduleresolution --lib --jsx --types --baseurl --tsbuildinfofile`;

export function compileWithTsc(args: readonly string[], call: Call): void {
  // tsc ignores the case of its flags, and a switch may be followed by its value.
  const words = args.flatMap((word, i) =>
    /^(true|false)$/.test(word)
      ? []
      : word.startsWith("-")
        ? word.toLowerCase() + (args[i + 1] === "false" ? "-off" : "")
        : word,
  );
  const flags = parseArguments(words, VALUED);
  const builds = flags.has("-b --build");
  if (flags.has("--noemit --clean -v --version --init")) return;
  for (const folder of flags.values(OUTPUTS)) writes(folder, call);
  // An operand may also be the value of a flag that is not listed.
  const namesSources = flags.operands.some((word) => /^@|\.[cm]?[jt]sx?$/.test(word) || isVague(word));
  if (!builds && namesSources) {
    for (const file of flags.operands) reach(file.replace(/^@/, ""), "compile", call);
    if (flags.operands.some((file) => file.startsWith("@"))) reachAnything(call, "tsc takes its arguments from a file");
    if (!flags.has(OUTPUTS)) writes(".", call);
    return;
  }
  const given = builds ? flags.operands : flags.values("-p --project");
  const nearest = [call.cwd, ...ancestorsOf(call.cwd)].find((folder) =>
    call.ledger.tree.kind(childOf(folder, "tsconfig.json")),
  );
  for (const value of given.length > 0 ? given : [absolute(nearest ?? call.cwd)]) compileProject(value, flags, call);
}

function compileProject(value: string, flags: Arguments, call: Call): void {
  const { tree, root } = call.ledger;
  const located = locate(tree, value, call.cwd, root);
  const configs = located.paths
    .map((path) => (tree.read(path, 0) ? path : childOf(path, "tsconfig.json")))
    .filter((path) => tree.read(path, 0));
  if (configs.length === 0 || isVague(value)) reachAnything(call, "tsc has no configuration in the tree");
  for (const path of [...configs, childOf(call.cwd, "tsconfig.json")]) runCopies(absolute(path), call, "tsconfig");
  for (const path of configs) {
    if (!call.ledger.firstTime("tsc", path, ...flags.options.flat().map(String))) continue;
    const config = readTsconfig(tree, path);
    const inner = located.certain ? call : doubt(call);
    for (const source of config.sources) inner.ledger.installed(source, call.why);
    if (config.broken) reachAnything({ ...call, cwd: parentOf(path) }, `${path} cannot be parsed`);
    if (flags.has("-b --build")) for (const reference of config.references) compileProject(reference, flags, inner);
    if (config.options.noEmit === true && !flags.has("--noemit-off")) continue;
    const outputs = ["outDir", "declarationDir", "outFile"].flatMap((key) => config.paths(key) ?? []);
    for (const output of outputs.length > 0 || flags.has(OUTPUTS) ? outputs : [absolute(parentOf(path))])
      writes(output, call);
    compileSources(path, config, flags, inner);
  }
}

function compileSources(path: string, config: Tsconfig, flags: Arguments, call: Call): void {
  const { tree } = call.ledger;
  const under = (key: string): Call => {
    const file = config.sources.find((source) => tree.text(source)?.includes(`"${key}"`));
    const step = file
      ? { rule: key, file, line: lineWith(tree.textIfAny(file), `"${key}"`) }
      : { rule: "includes all by default", file: path };
    return { ...call, why: { ...step, from: call.why } };
  };
  const files = config.paths("files");
  for (const file of files ?? []) reach(file, "compile", under("files"));
  for (const name of stringsIn(config.options.types)) reachModule(name, parentOf(path), "compile", under("types"));
  for (const folder of config.paths("typeRoots") ?? [])
    reach(`${folder}/**/*.d.ts`, "compile", doubt(under("typeRoots")));

  for (const source of stringsIn(config.options.jsxImportSource)) {
    for (const folder of [parentOf(path), childOf(parentOf(path), "src")])
      reachModule(`${source}/jsx-runtime`, folder, "compile", doubt(under("jsxImportSource")));
  }
  const plugins = Array.isArray(config.options.plugins) ? config.options.plugins : [];
  for (const transformer of stringsIn(plugins.map((plugin) => objectOf(plugin).transform)))
    reachModule(transformer, parentOf(path), "run", doubt(under("plugins")));

  const takesScripts =
    config.options.allowJs === true || config.options.checkJs === true || flags.has("--allowjs --checkjs");
  const isExcluded = exclusionTest(config.paths("exclude") ?? []);
  const site = under("include");
  const included = (config.paths("include") ?? (files ? [] : [absolute(parentOf(path))]))
    .flatMap((value) => inTree(value) ?? [])
    .flatMap((pattern) => includedFiles(pattern, call).map((file) => ({ file, pattern })))
    .filter(({ file, pattern }) => !isExcluded(file) && (!isInstalledCopy(file) || isInstalledCopy(pattern)));
  const idle = idleOutputs(
    included.map(({ file }) => file),
    config,
    flags,
    call,
  );
  for (const { file, pattern } of included) {
    const take = (from: Site): void => {
      const isScript = /\.([cm]?js|jsx)$/.test(file);
      if (isScript && takesScripts) followTypeComments(file, from);
      if (/\.([cm]?ts|tsx|vue)$/.test(file) || (isScript && takesScripts)) reachPath(file, "compile", from);
      else if (isScript && config.borrows && config.options.allowJs !== false) reachPath(file, "compile", doubt(from));
      else if (file.endsWith(".json") && pattern.endsWith(".json")) reachPath(file, "read", from);
      else if (tree.kind(file) === "symlink" && !tree.read(file, 0)) reachPath(file, "compile", doubt(from));
    };
    if (!idle.has(file)) take(site);
    for (const place of idle.get(file) ?? [])
      site.ledger.ifWanted(place, ["tsc", path, file, pattern, site.cwd, `${takesScripts}`], site.why, (ledger, why) =>
        take({ ledger, why, cwd: site.cwd }),
      );
  }
}

/**
 * The tests and examples of which tsc writes nothing that is packed, with the places that it may write each to.
 * Without `rootDir`, any folder above a source may be the one that the output mirrors.
 */
function idleOutputs(files: readonly string[], config: Tsconfig, flags: Arguments, call: Call): Map<string, string[]> {
  const inTreeOnly = (key: string): string[] | undefined => config.paths(key)?.map((value) => inTree(value) ?? AWAY);
  const folders = [...(inTreeOnly("outDir") ?? []), ...(inTreeOnly("declarationDir") ?? [])];
  const { packs } = call.session;
  const isPlain = inTreeOnly("outDir") && !config.options.outFile && !flags.has(`${OUTPUTS} --rootdir`);
  const isAside = (file: string): boolean => isTestFile(file, call.ledger) || !!sideFolderAbove(call.ledger.folders, file);
  const candidates = files.filter((file) => /(?<!\.d)\.[cm]?[jt]sx?$/.test(file) && isAside(file));
  if (!packs || !isPlain || folders.includes(AWAY) || candidates.length === 0) return new Map();

  const sources = files.filter((file) => /(?<!\.d)\.[cm]?tsx?$/.test(file));
  const holdsAll = (base: string): boolean => sources.every((file) => isWithin(base, file));
  const bases = inTreeOnly("rootDir") ?? ancestorsOf(sources[0] ?? ROOT).filter(holdsAll);
  const placesOf = (file: string): string[] =>
    bases
      .filter((base) => isWithin(base, file))
      .flatMap((base) => folders.map((folder) => childOf(folder, relativeTo(base, file))))
      .map((place) => place.replace(/\.([cm]?)[jt]sx?$/, ".$1js"));
  const writtenBeside = (place: string): string[] => {
    const declaration = place.replace(/js$/, "ts").replace(/\.\w+$/, ".d$&");
    return [place, `${place}.map`, declaration, `${declaration}.map`];
  };
  const packed = packs(candidates.flatMap(placesOf).flatMap(writtenBeside));
  const entries = candidates.map((file) => [file, placesOf(file)] as const);
  return new Map(
    entries.filter(
      ([, places]) => places.length > 0 && !places.flatMap(writtenBeside).some((place) => packed.has(place)),
    ),
  );
}

/** In a JavaScript file, tsc also compiles what the JSDoc types import. */
function followTypeComments(file: string, site: Site): void {
  const why = { rule: "JSDoc import", file, from: site.why };
  for (const [, specifier = ""] of site.ledger.tree.text(file)?.matchAll(TYPE_IMPORT) ?? [])
    reachModule(specifier, parentOf(file), "compile", doubt({ ...site, why }));
}

/** A last name without a dot or a wildcard is a folder. Wildcards pass over names that start with a dot. */
function includedFiles(pattern: string, { ledger: { tree } }: Call): string[] {
  const isFolder = tree.kind(tree.realPath(pattern) ?? pattern) === "folder" || !/[.*?]/.test(nameOf(pattern));
  const whole = isFolder ? childOf(pattern, "**/*") : pattern;
  const literal = /[[{(]/.test(pattern) ? whole.replace(/[[\]{}()]/g, "?") : whole;
  return matchGlob(tree, literal, { dot: false }).filter((path) => tree.kind(path) !== "folder");
}

function exclusionTest(values: readonly string[]): (path: string) => boolean {
  const tests = values
    .flatMap((value) => inTree(value) ?? [])
    .map((pattern) => {
      if (!/[*?]/.test(pattern)) return (path: string): boolean => isWithin(pattern, path);
      const globs = [pattern, `${pattern}/**`].map((each) =>
        compileGlob(each.replace(/[[\]]/g, "\\$&"), { nobrace: true, noext: true }),
      );
      return (path: string): boolean => globs.some((glob) => glob.matches(path));
    });
  return (path) => tests.some((test) => test(path));
}
