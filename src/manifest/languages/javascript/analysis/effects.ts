import type { MemberExpression, Node } from "oxc-parser";
import { parentOf } from "../../../../artifact/paths.js";
import { noteVariable } from "../../../effects/handed.js";
import { because, reachAnything, startingFrom } from "../../../effects/site.js";
import { ANY, isVague, SUPPLIED } from "../../../effects/text.js";
import { BUILDERS } from "../../../tools/builders.js";
import { walk } from "../parse.js";
import { reachModule } from "../reach-module.js";
import { argumentsFor, calleesOf, flatten, type Invocation, methodName } from "./calls.js";
import { type CodeSite, handOver, handOverFiles } from "./escapes.js";
import type { Arguments, Evaluator } from "./evaluate.js";
import { followFileCall, reachAll } from "./file-calls.js";
import { membersOf } from "./members.js";
import { callbackValues, hasKnownCallers } from "./parameters.js";
import { followTemplate, runAll, SPAWNERS, start } from "./processes.js";
import { type Callable, isCallable, isModuleExports } from "./scopes.js";
import { type JsValue, libraryNames, textsOf } from "./values.js";

const HARMLESS_LIBRARIES =
  /^(console|path|pathe|upath|url|URL|os|util|assert|crypto|JSON|Math|Date|Number|String|Boolean|RegExp|Buffer|Promise|Array|Set|Map|Symbol|\w*Error|process|module|chalk|picocolors|kleur|ora|consola|debug|gulp(?=\.(?!src))|semver|rimraf|del|mkdirp|parseInt|setTimeout|fetch|https?|Object(?=\.(?!assign)))($|[./])|^(graceful-fs|fs|fs-extra)($|[./])/;
/** The exceptions among those libraries. */
const TAKES_PATHS = /\.(call|apply|bind|parseArgs|dlopen|loadEnvFile|execve|openAsBlob)$/;
const HARMLESS_METHODS =
  /^(includes|(starts|ends)With|(last)?[iI]ndexOf|replace(All)?|split|match(All)?|test|exec|join|slice|has|get|delete|pad(Start|End)|localeCompare|toString|map|flatMap|forEach|filter|find|some|every|sort|reduce|concat|then|catch|finally|on|once|log|warn|error|info|debug|write|dest|task|series|parallel|watch)$/;
const MAX_CALL_DEPTH = 3;
/** Libraries that load the same configuration as their command. */
const BUILD_APIS = /^(vite|tsup|tsdown|unbuild)\.build$/;

/** Marks what one call reads, walks, starts or hands on. */
function followCall(call: Invocation, outer: CodeSite): void {
  const { evaluator, module } = outer;
  const callees = calleesOf(call.callee, module, evaluator);
  const written = methodName(call.callee) ?? "";
  const code = because(outer, written || "call");
  const args = (): JsValue[][] => call.arguments.map((item) => evaluator.values(item, module));
  for (const name of libraryNames(callees)) followLibraryCall(name, args, code);
  const wasRead = followIntoFunctions(call, callees, outer);
  const isFollowed = (callee: JsValue): boolean =>
    typeof callee !== "string" &&
    (callee.kind === "library" ||
      (callee.kind === "literal" && isCallable(callee.node) && hasKnownCallers(callee.node, callee.module)));
  // A regular expression has an `exec` too, but is seldom given a command line.
  const isLine = written === "exec" && textsOf(args()[0] ?? []).some((text) => /^[\w./]+ /.test(text));
  const isHarmless = call.callee.type === "MemberExpression" && HARMLESS_METHODS.test(written) && !isLine;
  if (callees.length > 0 && callees.every(isFollowed)) return;
  if (isHarmless) {
    // An object of unknown kind may have a method of any name, and do anything with a file that it is given.
    const isKnown = evaluator.values((call.callee as MemberExpression).object, module).every(isData);
    if (!isKnown) handOverFiles(args().flat(), code);
    return;
  }
  // A function whose origin is lost, as when `fs` is passed around, is known by its name.
  const isLost = callees.every((callee) => typeof callee === "string");
  if (isLost && /^(exec|execFile|spawn)(Sync)?$/.test(written)) start(written, args(), code);
  else if (!isLost || !followFileCall(written, written, args, code))
    handOver(
      args().flat(),
      { ...code, receiver: wasRead && "read" },
      /^on(Resolve|Load)$/.test(written) ? written : "",
    );
}

function isData(value: JsValue): boolean {
  if (typeof value === "string") return value !== ANY;
  return value.kind === "literal"
    ? value.node.type === "ArrayExpression"
    : value.kind === "collection" || value.kind === "json";
}

/** Marks what one node of running code does. */
export function followNode(node: Node, code: CodeSite): void {
  const { evaluator, module } = code;
  if (node.type === "CallExpression" || node.type === "NewExpression") followCall(node, code);
  else if (node.type === "TaggedTemplateExpression") followTemplate(node, code);
  else if (node.type === "ImportExpression") loadAll(evaluator.texts(node.source, module), because(code, "import"));
  else if (node.type === "PropertyDefinition") handOver(evaluator.values(node.value, module), code, "property");
  else if (node.type === "AssignmentExpression" && node.left.type === "MemberExpression") {
    if (libraryNames(evaluator.values(node.left.object, module)).includes("process.env"))
      noteVariable(methodName(node.left) ?? "a variable", evaluator.texts(node.right, module), code);
    // Whoever holds the object may read what is stored in it.
    const isExported = isModuleExports(node.left) || isModuleExports(node.left.object);
    if (!isExported) handOver(evaluator.values(node.right, module), code, methodName(node.left) ?? "property");
  }
}

/**
 * A file is read by itself without knowing its callers, so a function of another file is read again with these
 * arguments. Tells whether that was done for all that the call may go to.
 */
function followIntoFunctions(call: Invocation, callees: readonly JsValue[], code: CodeSite): boolean {
  const { evaluator, module } = code;
  // What a server passes around is mostly its user's, and is handed over as to a library anyway.
  const matters = (value: JsValue): boolean => {
    if (!code.ledger.isLaunched) return value !== SUPPLIED;
    return typeof value === "string" ? /\w|\//.test(value) : value.kind === "library";
  };
  const enter = (value: JsValue, argumentsOf: (callable: Callable) => Arguments): boolean => {
    if (typeof value === "string" || value.kind !== "literal" || !isCallable(value.node)) return false;
    const { node: callable, module: home } = value;
    const isInSight = evaluator.frames.has(callable) || (home === module && evaluator.frames.size === 0);
    if (callable.params.length === 0 || isInSight) return false;
    const args = argumentsOf(callable);
    if (!args.flat().some(matters)) return false;
    const read = (by: Evaluator): void => {
      const inner = { ...code, evaluator: by, module: home };
      by.within(callable, args, () => walk(callable, (node) => followNode(node, inner)));
    };
    if (evaluator.frames.size < MAX_CALL_DEPTH && !evaluator.tooIntricate.has(callable)) {
      if (evaluator.frames.size > 0) read(evaluator);
      if (evaluator.frames.size > 0 || (!evaluator.exhausted && evaluator.attempt(read))) return true;
      evaluator.tooIntricate.add(callable);
    }
    handOver(args.flat(), code);
    return false;
  };
  const entered = callees.map((callee) => enter(callee, (callable) => argumentsFor(callable, call, module, evaluator)));
  for (const item of call.arguments.filter(({ type }) => type === "Identifier" || type === "MemberExpression")) {
    const given = (index: number): JsValue[] =>
      call.type === "CallExpression" ? callbackValues(call, item, index, module, evaluator) : [ANY];
    const callbacks = evaluator.values(item, module);
    for (const callback of callbacks) enter(callback, ({ params }) => params.map((_, index) => given(index)));
    // As in `files.map(fs.readFileSync)`.
    if (!/^(forEach|map|flatMap|then)$/.test(methodName(call.callee) ?? "")) continue;
    for (const name of libraryNames(callbacks)) followLibraryCall(name, () => [given(0)], code);
  }
  return entered.length > 0 && !entered.includes(false);
}

function followLibraryCall(name: string, args: () => JsValue[][], code: CodeSite): void {
  const last = name.slice(name.lastIndexOf(".") + 1);
  const tool = BUILD_APIS.exec(name)?.[1];
  if (/(^|\.)require(\.resolve)?$|^import\.meta\.resolve$/.test(name)) loadAll(textsOf(args()[0] ?? []), code);
  else if (SPAWNERS.test(name) && !/^shelljs\.(?!exec)/.test(name)) start(last, args(), code);
  else if (/^shelljs\.(cp|mv|cat|sed|ls|find|ln)$/.test(name))
    runAll([[last], ...args().map((item) => flatten(item, code.evaluator))], code);
  else if (name === "fetch")
    reachAll(
      textsOf(args()[0] ?? []).filter((url) => /^(file:|\/[^/\w])/.test(url)),
      "read",
      code,
    );
  else if (name === "Object.assign" && libraryNames(args()[0] ?? []).includes("process.env"))
    noteVariable("a variable", textsOf(membersOf(args().slice(1).flat(), undefined, code.evaluator)), code);
  else if (last === "Worker") reachAll(args()[0], "run", code);
  else if (/^(eval|Function|vm\.(run\w+|Script|compileFunction))$/.test(name))
    evaluateCode(textsOf(args().at(name === "Function" ? -1 : 0) ?? []), code);
  else if (last === "createRequire" || followFileCall(name, last, args, code)) return;
  else if (TAKES_PATHS.test(name) || !HARMLESS_LIBRARIES.test(name))
    handOver(
      args().flat(),
      { ...code, receiver: BUILDERS.has(name.split(".")[0] ?? "") && "bundler" },
      name === "gulp.src" ? "src" : "",
    );
  if (tool !== undefined) code.ledger.doubtful().spawn([tool, "build"], code.cwd, code.why);
}

function loadAll(specifiers: readonly string[], code: CodeSite): void {
  for (const specifier of specifiers) reachModule(specifier, parentOf(code.module.path), "run", code);
}

function evaluateCode(texts: readonly string[], code: CodeSite): void {
  for (const text of texts) {
    if (isVague(text)) reachAnything(startingFrom(code, text), "runs code that cannot be worked out", "computed_path");
    else code.ledger.spawn(["node", "--eval", text], code.cwd, code.why);
  }
}
