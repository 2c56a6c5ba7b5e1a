import type { ObjectExpression } from "oxc-parser";
import { joinPath, parentOf } from "../../../../artifact/paths.js";
import { isPattern, locate, matchGlob } from "../../../effects/locate.js";
import {
  because,
  doubt,
  foldersNamed,
  followConfiguration,
  reach,
  type Site,
  useOfHandedPath,
  WEB_SOURCE,
} from "../../../effects/site.js";
import { ANY, absolute, isVague } from "../../../effects/text.js";
import { stringsIn } from "../../../tree/jsonc.js";
import { realKind } from "../../../tree/real-kind.js";
import type { Tree } from "../../../tree/tree.js";
import { packagesAround } from "../package-json.js";
import { followAliases, reachModule, reachNamedPlugin } from "../reach-module.js";
import { flatten } from "./calls.js";
import type { Evaluator } from "./evaluate.js";
import { exportedValues, membersOf } from "./members.js";
import { isCallable, keyOf } from "./scopes.js";
import { identityOf, type JsValue, type Module, textsOf } from "./values.js";

/** A place in code that is run, with the means to work out its values. */
export interface CodeSite extends Site {
  readonly evaluator: Evaluator;
  readonly module: Module;
  /** Who is handed a value, if known. A bundler runs no script but a plugin, and code that was read has said what it runs. */
  readonly receiver?: "bundler" | "read" | false;
}

const ENTRY = /^(entry|entries|entry[pP]oints?|entryFile|input|inputs|inject)$/;
const SOURCE = /^(src|srcDir|from|source|sources|files|patterns|assets|copy|publicDir|template|modules)$/;
/** What these hooks of a bundler's plugin return is a module's path or its code. */
const LOADING_HOOK = /^(resolveId|load|transform|onResolve|onLoad)$/;
const ALIAS = /^(alias|fallback|replacement|manualChunks|resolveId|onResolve)$/;
const PLUGIN = /^(plugins?|presets|loader|use|configFile|config)$/;
const COMMAND = /^(onSuccess|command|commands|cmd)$/;
const BASE = /^(cwd|root|context|absWorkingDir|base(Dir|Url)?|rootDir|\w+Root|ROOT\w*|\w+_ROOT|resolveDir)$/;
/** Keys of options that name outputs, filters and settings, and no file that is read. */
const NO_INPUT = new RegExp(
  `^(out\\w*|dest\\w*|dist\\w*|to|declarationDir|cacheDir\\w*|cacheLocation|\\w*[fF]ile[nN]ames?|publicPath|externals?|noExternal|` +
    "excludes?|ignored?|filter|test|coverage|server|devServer|watch\\w*|clean|define|env|mode|name|format|target|platform|" +
    "type|encoding|stdio|extensions|conditions|mainFields|globals|globalName|logLevel|description|message)$",
);

/**
 * Marks the paths in a value that is handed to code which is not followed: a library, or the tool that loads
 * a configuration. Entry points are installed. Any other string that names something may be read.
 */
export function handOver(values: readonly JsValue[], code: CodeSite, key = ""): void {
  const seen = new Set<unknown>();
  const visit = (value: JsValue, under: string, bases: readonly string[]): void => {
    if (typeof value === "string") {
      escapeText(value, under, bases, code);
      return;
    }
    const identity = identityOf(value);
    if (value.kind === "library" || seen.has(identity)) return;
    seen.add(identity);
    for (const [name, inner, folders] of partsOf(value, under, bases, code))
      for (const item of inner) visit(item, name, folders);
  };
  for (const value of values) visit(value, key, [...code.evaluator.cwds, parentOf(code.module.path)]);
}

/** Under a name that says it is not read, a folder is taken at its word. A file is not, since names prove nothing. */
export function handOverFiles(values: readonly JsValue[], code: CodeSite): void {
  const { tree, root } = code.ledger;
  const namesFile = (text: string, cwd: string): boolean =>
    !isPattern(text) && locate(tree, text, cwd, root).paths.some((path) => realKind(tree, path) === "file");
  const texts = values.filter((value) => typeof value === "string");
  handOver(
    texts.filter((text) => code.evaluator.cwds.some((cwd) => namesFile(text, cwd))),
    code,
  );
}

type Part = readonly [key: string, values: readonly JsValue[], bases: readonly string[]];

function partsOf(value: Exclude<JsValue, string>, key: string, bases: readonly string[], code: CodeSite): Part[] {
  const { evaluator } = code;
  if (value.kind === "exports") return [[key, exportedValues(value.module, "default", evaluator), bases]];
  // Data, such as a whole package.json, is only taken for paths where paths are expected.
  if (value.kind === "json" && !ENTRY.test(key) && !SOURCE.test(key)) {
    return Object.keys(value.data).flatMap((name): Part[] =>
      name !== "files" && (ENTRY.test(name) || SOURCE.test(name))
        ? [[name, membersOf([value], name, evaluator), bases]]
        : [],
    );
  }
  if (value.kind === "literal" && value.node.type === "ObjectExpression")
    return propertyParts(value.node, value.module, key, bases, code);
  if (value.kind === "literal" && isCallable(value.node)) {
    // A function named `from` is a constructor, as in `Array.from`.
    const yieldsPaths =
      key === "configuration" || (key !== "from" && [ENTRY, SOURCE, LOADING_HOOK].some((keys) => keys.test(key)));
    return yieldsPaths ? [[key, evaluator.returned(value.node, value.module), bases]] : [];
  }
  const patterns = ENTRY.test(key) ? entriesLeft(value, bases, evaluator.tree) : undefined;
  return [[key, patterns ?? membersOf([value], undefined, evaluator), bases]];
}

/** The files that a list such as `["src/*.ts", "!src/*.test.ts"]` leaves. Undefined for any other value. */
function entriesLeft(value: Exclude<JsValue, string>, bases: readonly string[], tree: Tree): string[] | undefined {
  const items = value.kind === "literal" && value.node.type === "ArrayExpression" ? value.node.elements : [];
  const texts = items.flatMap((item) => (item?.type === "Literal" && typeof item.value === "string" ? item.value : []));
  const first = texts.findIndex((text) => text.startsWith("!"));
  const negations = texts.slice(first);
  if (first < 0 || texts.length < items.length || !negations.every((text) => text.startsWith("!"))) return undefined;
  const matches = (pattern: string, dot: boolean): string[] =>
    bases.flatMap((from) => matchGlob(tree, pattern, { from, dot }));
  const dropped = new Set(negations.flatMap((text) => matches(text.slice(1), false)));
  return texts.slice(0, first).flatMap((text) =>
    isPattern(text)
      ? matches(text, true)
          .filter((path) => tree.kind(path) !== "folder" && !dropped.has(path))
          .map(absolute)
      : text,
  );
}

function propertyParts(
  { properties }: ObjectExpression,
  module: Module,
  outer: string,
  bases: readonly string[],
  code: CodeSite,
): Part[] {
  const entries = properties.flatMap((item) => {
    const name = item.type === "Property" ? (keyOf(item.key, item.computed) ?? "option") : outer;
    // The names of entry points and aliases are free, so they say nothing of their values.
    const isNamed =
      (ENTRY.test(outer) && !/^(out\w*|name|format|builder)$/.test(name)) ||
      /^(alias|fallback|manualChunks)$/.test(outer);
    if (name === "output" && item.type === "Property" && !isNamed)
      return [["manualChunks", chunksOf(code.evaluator.values(item.value, module), code.evaluator)] as const];
    if (!isNamed && NO_INPUT.test(name)) {
      if (item.type === "Property") handOverFiles(code.evaluator.values(item.value, module), code);
      return [];
    }
    return [
      [
        isNamed ? outer : name,
        code.evaluator.values(item.type === "Property" ? item.value : item.argument, module),
      ] as const,
    ];
  });
  const given = entries.flatMap(([name, values]) =>
    BASE.test(name) ? textsOf(values).filter((value) => value !== ANY) : [],
  );
  const folders = given.flatMap((value) => foldersNamed(value, code));
  if (entries.some(([name]) => name === "root")) {
    for (const cwd of folders)
      for (const usual of ["index.html", "public"]) reach(usual, "compile", { ...doubt(code), cwd });
  }
  // Patterns beside a `cwd` start there and nowhere else.
  const cwd = entries.find(([name, values]) => name === "cwd" && textsOf(values).every((value) => !isVague(value)));
  return entries.flatMap(([name, values]): Part[] => {
    const arePatterns = cwd !== undefined && SOURCE.test(name) && flatten(values, code.evaluator).every(isPattern);
    return BASE.test(name) ? [] : [[name, values, arePatterns ? folders : [...bases, ...folders]]];
  });
}

/** Of Rollup's output options, which may be a list, only `manualChunks` names inputs. */
function chunksOf(outputs: readonly JsValue[], evaluator: Evaluator): JsValue[] {
  const objects = (values: readonly JsValue[]): JsValue[] =>
    values.filter(
      (value) => typeof value !== "string" && value.kind === "literal" && value.node.type === "ObjectExpression",
    );
  const each = objects([...outputs, ...membersOf(outputs, undefined, evaluator)]);
  return objects(membersOf(each, "manualChunks", evaluator));
}

function escapeText(text: string, key: string, bases: readonly string[], code: CodeSite): void {
  const isEntry = ENTRY.test(key);
  const site = key ? because(code, key) : code;
  if (COMMAND.test(key) && text.includes(" ")) {
    const ledger = key === "onSuccess" && startsOwnProgram(text, site) ? site.ledger.launched() : site.ledger;
    ledger.doubtful().spawn(text, site.cwd, site.why);
  }
  if (/^(tsconfig|configFile|project)$/i.test(key) && text.endsWith(".json")) followAliases(text, site);
  if (key === "extends" && WEB_SOURCE.test(text)) followBaseConfiguration(text, site);
  // Vite takes a leading slash for the project's root.
  if (/^(alias|replacement)$/.test(key) && /^\/\w/.test(text)) reach(`.${text}`, "compile", doubt(site));
  const isSource = isEntry || SOURCE.test(key);
  const words = /\s/.test(text) ? [text, ...text.split(/[\s"'`()]+/).filter((word) => /\w\/\w/.test(word))] : [text];
  const isPlugin = PLUGIN.test(key) && code.receiver !== "read";
  const mayRun = isPlugin || !(isSource || code.receiver || ALIAS.test(key));
  if (isPlugin && !isVague(text)) reachNamedPlugin(text, site);
  for (const word of words.filter((each) => (isSource && !each.startsWith("!")) || looksLikePath(each))) {
    for (const base of new Set(bases)) {
      const isWorkingFolder = code.evaluator.cwds.includes(base);
      // A path may start from the file's own folder, but what it names is not run from there, unless an option says so.
      const isOwnFolder = !isWorkingFolder && bases.lastIndexOf(base) === code.evaluator.cwds.length;
      const from = { ...(isEntry && isWorkingFolder ? site : doubt(site)), cwd: isOwnFolder ? site.cwd : base };
      const use = mayRun ? useOfHandedPath(word) : "compile";
      if (reach(word, use, from, base) || isVague(word)) continue;
      if (isEntry || /^[./]/.test(word))
        reachModule(/^[./]/.test(word) ? word : `./${word}`, base, mayRun ? "run" : "compile", from);
    }
  }
}

function followBaseConfiguration(value: string, site: Site): void {
  for (const path of locate(site.ledger.tree, value, site.cwd, site.ledger.root).paths)
    followConfiguration(path, doubt(site));
}

/** A watcher restarts the package's own program after each build. The paths that it works on are its user's. */
function startsOwnProgram(line: string, { ledger, cwd }: Site): boolean {
  const [, script] = /^node (\S+)$/.exec(line) ?? [];
  const [owner] = packagesAround(ledger.tree, cwd);
  if (script === undefined || !owner) return false;
  const entries = stringsIn([owner.fields.bin, owner.fields.main]);
  return entries.some((entry) => joinPath(owner.root, entry) === joinPath(cwd, script));
}

function looksLikePath(text: string): boolean {
  if (text.length > 500 || /^[!-]|^[.*/\\]*$|[<>"'`^$;=|()]|:\/\//.test(text)) return false;
  const vague = text.search(/[\uE001\uE002]/);
  if (vague < 0) return true;
  return vague === 0 ? /\/[\w.-]+$/.test(text) : text.slice(0, vague).includes("/");
}
