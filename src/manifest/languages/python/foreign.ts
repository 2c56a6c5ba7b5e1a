import { ANY, isVague } from "../../effects/text.js";
import { SHIPS, store, updateSettings } from "./build-settings.js";
import { BUILT_INS } from "./built-ins.js";
import { CODE_FUNCTIONS } from "./code-functions.js";
import { entriesOf, keywordEntries } from "./containers.js";
import { isFile } from "./disk.js";
import { setVariables } from "./environment.js";
import { FILE_FUNCTIONS } from "./file-functions.js";
import { PATH_FUNCTIONS } from "./path-functions.js";
import { spotsOf } from "./paths.js";
import { PROCESS_FUNCTIONS } from "./process-functions.js";
import { doubtPackage, handOver, release } from "./reach.js";
import { because, type Call, type Run } from "./run.js";
import type { Scope } from "./scope.js";
import { buildExtension, SETUPTOOLS_FUNCTIONS } from "./setuptools-functions.js";
import { callTextMethod, HARMLESS_METHOD } from "./text-methods.js";
import { flatten, foreign, type PythonValue, text, union, type Values } from "./values.js";

/** What a function of Python's or of setuptools does with the tree, and what it gives. */
export type Model = (call: Call, name: string, scope?: Scope) => Values;

let models: Map<string, Model> | undefined;
let modules: Set<string> | undefined;

/** In each table, a key lists the names of one model. */
function allModels(): Map<string, Model> {
  const tables = [BUILT_INS, PATH_FUNCTIONS, FILE_FUNCTIONS, CODE_FUNCTIONS, PROCESS_FUNCTIONS, SETUPTOOLS_FUNCTIONS];
  models ??= new Map(
    tables.flatMap(Object.entries).flatMap(([names, model]) => names.split(" ").map((name) => [name, model] as const)),
  );
  return models;
}

export function hasModel(name: string): boolean {
  return allModels().has(name);
}

export function isModelled(module: string): boolean {
  modules ??= new Set(
    [...allModels().keys()].flatMap((name) => /^(?!self\.|context\.|archive\.)(\w+)\./.exec(name)?.[1] ?? []),
  );
  return modules.has(module.split(".")[0] as string);
}

/** These read no file that their arguments name. */
const INERT = new RegExp(
  `^(${[
    "print|len|int|float|bool|repr|range|isinstance|issubclass|hasattr|type|min|max|any|all|input|exit|\\w*(Error|Exception|Warning|Exit)",
    "(re|json|tomllib|tomli|ast|warnings|platform|datetime|time|math|typing|packaging|hashlib|fnmatch|textwrap)\\..*|sys\\.(?!argv|modules|meta_path).*",
    "logging\\.(?!config).*|distutils\\.(log|errors|version)\\..*|self\\.(announce|warn|mkpath|app\\..*)",
    "os\\.(path\\..*|makedirs|mkdir|chmod|stat|access|rmdir)|shutil\\.(rmtree|ignore_patterns)",
  ].join("|")})$`,
);
/** These take files from a folder that they are not told: the working one, or all that Git tracks. */
const TAKES_ANYTHING =
  /^(setuptools\.build_meta|pip\.|build\.|jupyter_packaging|cmake_build_extension|skbuild|sphinx\.|pkgutil\.(walk|iter)_)/;
const PATH_METHOD = /^(read_(text|bytes)|open|r?glob|iterdir|walk|joinpath|resolve|absolute|with_(name|suffix))$/;
const STRING_METHOD =
  /^([lr]?strip|r?split(lines)?|r?partition|replace|join|format|encode|decode|lower|upper|group|write(lines)?)$/;
const CHANGES = /^(append|extend|insert|add|update|setdefault|remove|pop|clear|discard)$/;

export function callForeign(written: string, call: Call, scope?: Scope): Values {
  const name = written.replace(/^builtins\./, "");
  const model = allModels().get(name);
  if (model) return model(call, name, scope);
  const { run, node } = call;
  const [first = [], second = []] = call.positional;
  if (name === "os.environ.update") setVariables(run, [...entriesOf(first), ...keywordEntries(call)], node);
  if (name === "os.environ.setdefault" || name === "os.putenv") setVariables(run, [[first, second]], node);
  const dot = name.lastIndexOf(".");
  const [holder, method] = [name.slice(0, Math.max(dot, 0)), name.slice(dot + 1)];
  const given = [...call.positional.flat(), ...[...call.keywords.values()].flat()];
  if (method.endsWith("Extension") || name.endsWith("Extension.__init__")) return buildExtension(call, name);
  if (PATH_METHOD.test(method) && /^(\?|self\.|context\.)|\(\)/.test(holder)) return callTextMethod(ANY, method, call);
  if (CHANGES.test(method) && SHIPS.test(holder)) {
    store(run, holder, [], method === "update" ? union([given, [...call.keywords.keys()].map(text)]) : given, node);
  } else if (method === "update" && /^\?/.test(holder)) updateSettings(holder, call);
  else if (INERT.test(name) || (holder !== "" && (HARMLESS_METHOD.test(method) || STRING_METHOD.test(method)))) {
    for (const value of flatten(given)) if (value.kind === "routine") release(run, value);
    // An object of unknown kind may have a method of any name, and do anything with a file that it is given.
    const files = INERT.test(name) ? [] : flatten(given).filter((value) => namesFile(run, value));
    handOver(run, files, because(node, `passes it to ${method}()`));
    // What is cut from a file's text, as by a regular expression, is still that file's.
    const contents = given.filter(({ kind }) => kind === "content");
    if (name.startsWith("re.") && contents.length > 0) return contents;
  } else {
    const why = because(node, `passes it to ${name.startsWith("?") ? method : name}()`);
    if (TAKES_ANYTHING.test(name)) doubtPackage(run, because(node, `calls ${name}(), which may take any file`));
    handOver(run, given, why);
  }
  return /^(get|setdefault)$/.test(method) && given[0]?.kind === "text"
    ? foreign(`${holder}.${given[0].text}`)
    : foreign(`${name}()`);
}

function namesFile(run: Run, value: PythonValue): boolean {
  const spots = value.kind === "text" && !isVague(value.text) ? spotsOf(run, value.text) : [];
  return spots.some(({ path }) => isFile(run.ledger.tree, path));
}
