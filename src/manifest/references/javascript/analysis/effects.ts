import type { Node, TaggedTemplateExpression } from "oxc-parser";
import { nameOf, parentOf } from "../../../../artifact/paths.js";
import { because, doubt, noteWrite, reach, reachAnything, type Use } from "../../computed/site.js";
import { ANY, combine, isVague, resolveValue, SUPPLIED } from "../../computed/value.js";
import { followCommand } from "../../shell/index.js";
import { foldersNamed } from "../../shell/state.js";
import { followJavaScriptCode } from "../index.js";
import { walk } from "../parse.js";
import { reachModule } from "../reach-module.js";
import { argumentsFor, calleesOf, flatten, GLOBBERS, type Invocation, methodName, READERS } from "./calls.js";
import { handOver, type Scene } from "./escapes.js";
import type { Arguments } from "./evaluate.js";
import { membersOf } from "./members.js";
import { callbackValues, hasKnownCallers } from "./parameters.js";
import { type Callable, isCallable, isModuleExports, keyOf } from "./scopes.js";
import { libraryNames, textsOf, type Value } from "./values.js";

const COPIES = /^(cp|copy|copyFile|rename|move|mv|link|symlink|ensure(Sym)?[lL]ink|ncp|cpy|recursive-copy)(Sync)?$/;
const WALKS =
  /^(readdir|readDir|opendir|readdirp|klaw|klaw-sync|walk|walk-sync|crawl|scandir|recursive-readdir)(Sync)?$/;
const WRITES = /^((write|append|output)(File|Json|JSON|TextFile)|createWriteStream|rm|unlink|remove|truncate)(Sync)?$/;
const SPAWNERS = /^(child_process|execa|cross-spawn|shelljs|tinyexec|nano-spawn|zx|@actions\/exec|[bB]un\.spawn)/;
const HARMLESS_LIBRARIES =
  /^(console|path|pathe|upath|url|URL|os|util|assert|crypto|JSON|Math|Date|Number|String|Boolean|RegExp|Buffer|Promise|Array|Set|Map|Symbol|\w*Error|process|module|chalk|picocolors|kleur|ora|consola|debug|semver|rimraf|del|mkdirp|parseInt|setTimeout|fetch|https?|Object\.(?!assign))\b|^(node:)?(graceful-)?fs\b/;
const HARMLESS_METHODS =
  /^(includes|(starts|ends)With|(last)?[iI]ndexOf|replace(All)?|split|match(All)?|test|exec|join|slice|has|get|delete|pad(Start|End)|localeCompare|toString|map|flatMap|forEach|filter|find|some|every|sort|reduce|concat|then|catch|finally|on|once|log|warn|error|info|debug|write|dest|task|series|parallel|watch)$/;
/** Libraries that load the same configuration as their command. */
const BUILD_APIS = /^(vite|tsup|tsdown|unbuild)\.build$/;

/** Marks what one call reads, walks, starts or hands on. */
function followCall(call: Invocation, outer: Scene): void {
  const { evaluator, module } = outer;
  const callees = calleesOf(call.callee, module, evaluator);
  const written = methodName(call.callee) ?? "";
  const scene = because(outer, written || "call");
  const args = (): Value[][] => call.arguments.map((item) => evaluator.values(item, module));
  for (const name of libraryNames(callees)) followLibraryCall(name, args, scene);
  followIntoFunctions(call, callees, outer);
  const isFollowed = (callee: Value): boolean =>
    typeof callee !== "string" &&
    (callee.kind === "library" ||
      (callee.kind === "literal" && isCallable(callee.node) && hasKnownCallers(callee.node, callee.module)));
  const isHarmless = call.callee.type === "MemberExpression" && HARMLESS_METHODS.test(written);
  if (isHarmless || (callees.length > 0 && callees.every(isFollowed))) return;
  // A function whose origin is lost, as when `fs` is passed around, is known by its name.
  const isLost = callees.every((callee) => typeof callee === "string");
  if (isLost && /^(exec|execFile|spawn)Sync$|^spawn$/.test(written)) start(written, args(), scene);
  else if (!isLost || !followFileCall(written, written, args, scene)) handOver(args().flat(), scene);
}

/** Marks what one node of running code does. */
export function followNode(node: Node, scene: Scene): void {
  const { evaluator, module } = scene;
  if (node.type === "CallExpression" || node.type === "NewExpression") followCall(node, scene);
  else if (node.type === "TaggedTemplateExpression") followTemplate(node, scene);
  else if (node.type === "ImportExpression") loadAll(evaluator.texts(node.source, module), because(scene, "import"));
  else if (node.type === "PropertyDefinition") handOver(evaluator.values(node.value, module), scene, "property");
  else if (node.type === "AssignmentExpression" && node.left.type === "MemberExpression") {
    // Whoever holds the object may read what is stored in it.
    const isExported = isModuleExports(node.left) || isModuleExports(node.left.object);
    if (!isExported) handOver(evaluator.values(node.right, module), scene, methodName(node.left) ?? "property");
  }
}

/** A file is read by itself without knowing its callers, so a function of another file is read again with these arguments. */
function followIntoFunctions(call: Invocation, callees: readonly Value[], scene: Scene): void {
  const { evaluator, module } = scene;
  const enter = (value: Value, argumentsOf: (callable: Callable) => Arguments): void => {
    if (typeof value === "string" || value.kind !== "literal" || !isCallable(value.node)) return;
    const { node: callable, module: home } = value;
    if (
      callable.params.length === 0 ||
      evaluator.frames.has(callable) ||
      (home === module && evaluator.frames.size === 0)
    )
      return;
    const args = argumentsOf(callable);
    const inner = { ...scene, module: home };
    evaluator.within(callable, args, () =>
      walk(callable, (node) => void (evaluator.spend() && followNode(node, inner))),
    );
  };
  for (const callee of callees) enter(callee, (callable) => argumentsFor(callable, call, module, evaluator));
  for (const item of call.arguments.filter(({ type }) => type === "Identifier" || type === "MemberExpression")) {
    for (const callback of evaluator.values(item, module)) {
      enter(callback, ({ params }) =>
        params.map((_, index) =>
          call.type === "CallExpression" ? callbackValues(call, index, module, evaluator) : [ANY],
        ),
      );
    }
  }
}

function followLibraryCall(name: string, args: () => Value[][], scene: Scene): void {
  const last = name.slice(name.lastIndexOf(".") + 1);
  const tool = BUILD_APIS.exec(name)?.[1];
  if (/^(require|require\.resolve|import\.meta\.resolve)$/.test(name)) loadAll(textsOf(args()[0] ?? []), scene);
  else if (SPAWNERS.test(name) && !/^shelljs\.(?!exec)/.test(name)) start(last, args(), scene);
  else if (/^shelljs\.(cp|mv|cat|sed|ls|find|ln)$/.test(name))
    runAll([[last], ...args().map((item) => flatten(item, scene.evaluator))], scene);
  else if (last === "Worker") reachAll(args()[0], "run", scene);
  else if (/^(eval|Function|vm\.(run\w+|Script|compileFunction))$/.test(name))
    evaluateCode(textsOf(args().at(name === "Function" ? -1 : 0) ?? []), scene);
  else if (last === "createRequire" || followFileCall(name, last, args, scene)) return;
  else if (!HARMLESS_LIBRARIES.test(name) && !HARMLESS_METHODS.test(last))
    handOver(args().flat(), scene, name === "gulp.src" ? "src" : "");
  if (tool !== undefined) followCommand([tool, "build"], scene.why, scene.ledger.doubtful(), scene.cwd);
}

function loadAll(specifiers: readonly string[], scene: Scene): void {
  for (const specifier of specifiers) reachModule(specifier, parentOf(scene.module.path), "run", scene);
}

function followFileCall(name: string, last: string, args: () => Value[][], scene: Scene): boolean {
  if (GLOBBERS.test(name)) followGlob(args(), scene);
  else if (WALKS.test(last)) reachAll(args()[0], "read", doubt(scene));
  else if (READERS.test(last) && (!/^(open|file|cat)$/.test(last) || /^(fs|fs-extra|[bB]un|Deno)\./.test(name)))
    reachAll(args()[0], "read", scene);
  else if (COPIES.test(last)) followCopy(last, args(), scene);
  else if (WRITES.test(last)) for (const path of textsOf(args()[0] ?? [])) noteWritten(path, scene);
  else return false;
  return true;
}

function reachAll(values: readonly Value[] = [], use: Use, scene: Scene, cwds = scene.evaluator.cwds): void {
  for (const value of flatten(values, scene.evaluator)) {
    if (!value.startsWith("!")) for (const cwd of cwds) reach(value, use, { ...scene, cwd });
  }
}

/** The folders that a `cwd` option names, or else the process's own. */
function foldersIn(options: readonly Value[], scene: Scene): readonly string[] {
  const { evaluator } = scene;
  const objects = options.filter(
    (value) => typeof value !== "string" && value.kind === "literal" && value.node.type === "ObjectExpression",
  );
  const given = textsOf(membersOf(objects, "cwd", evaluator));
  return given.length === 0
    ? evaluator.cwds
    : evaluator.cwds.flatMap((cwd) => given.flatMap((value) => foldersNamed(value, { ...scene, cwd })));
}

function followGlob([patterns, ...options]: readonly Value[][], scene: Scene): void {
  reachAll(patterns, "compile", doubt(scene), foldersIn(options.flat(), scene));
}

function followCopy(name: string, [source, destination = [], ...options]: readonly Value[][], scene: Scene): void {
  const places = textsOf(destination);
  reachAll(source, "read", scene, foldersIn(options.flat(), scene));
  // A link's target is relative to the link's own folder.
  if (/symlink/i.test(name)) reachAll(combine([places, [".."], textsOf(source ?? [])], "/"), "read", doubt(scene));
  for (const path of [...places, ...(/^(rename|move)/.test(name) ? textsOf(source ?? []) : [])])
    noteWritten(path, scene);
}

/** Stamping a version into package.json is common, so only code that also names `files` is taken to change it. */
function noteWritten(path: string, scene: Scene): void {
  noteWrite(path, scene);
  if (
    nameOf(path) !== "package.json" ||
    isVague(path) ||
    resolveValue(scene.cwd, path) !== resolveValue(scene.ledger.root, "package.json")
  )
    return;
  const { scopes } = scene.module;
  const isKey = (node: Node): boolean => /^(MemberExpression|Property)$/.test(scopes.parentOf(node)?.type ?? "");
  if (scopes.nodes.some((node) => isKey(node) && keyOf(node, false) === "files"))
    reachAnything(scene, "rewrites the files of package.json");
}

function evaluateCode(texts: readonly string[], scene: Scene): void {
  for (const text of texts) {
    if (isVague(text)) reachAnything(scene, "runs code that cannot be worked out");
    else followJavaScriptCode(text, scene);
  }
}

/** `exec(line)`, `spawn(program, args)` and `spawn([program, ...args])`, each with options at the end. */
function start(name: string, [first = [], ...rest]: readonly Value[][], scene: Scene): void {
  const { evaluator } = scene;
  const cwds = foldersIn([...first, ...rest.flat()], scene);
  const isOptions = (value: Value): boolean =>
    typeof value !== "string" && value.kind === "literal" && value.node.type !== "ArrayExpression";
  const words = [first, ...rest.slice(0, 1)].flatMap((values) =>
    wordsIn(
      values.filter((value) => !isOptions(value)),
      scene,
    ),
  );
  handOver(membersOf(rest.flat().filter(isOptions), "env", evaluator).filter(isOptions), scene, "environment");
  runAll(/^(fork|execaNode)$/.test(name) ? [["node"], ...words] : words, scene, cwds);
}

/** The possible values of each word. A list whose order is lost gives all its items. */
function wordsIn(values: readonly Value[], scene: Scene): string[][] {
  const { evaluator } = scene;
  const texts = values.filter((value) => typeof value === "string");
  const lists = values.flatMap((value) => {
    if (typeof value === "string") return [];
    if (value.kind !== "literal" || value.node.type !== "ArrayExpression")
      return flatten([value], evaluator).map((word) => [word]);
    return value.node.elements.flatMap((item) => {
      const words = evaluator.texts(item, value.module);
      return item?.type === "SpreadElement" ? words.map((word) => [word]) : [words];
    });
  });
  return texts.length > 0 ? [texts, ...lists] : lists;
}

function runAll(words: readonly (readonly string[])[], scene: Scene, cwds = scene.evaluator.cwds): void {
  const count = Math.max(0, ...words.map((choices) => choices.length));
  for (let n = 0; n < count; n++) {
    const [program = SUPPLIED, ...args] = words.map((choices) => choices[n % choices.length] ?? ANY);
    const command = /\s/.test(program) ? [program, ...args].join(" ") : [program, ...args];
    for (const cwd of cwds) followCommand(command, scene.why, scene.ledger, cwd);
  }
}

/** The `$` of zx, execa and Bun runs its text in a shell. */
function followTemplate({ tag, quasi }: TaggedTemplateExpression, scene: Scene): void {
  const { evaluator, module } = scene;
  const callee = tag.type === "CallExpression" ? tag.callee : tag;
  const parts = quasi.quasis.flatMap(({ value }, index) => {
    const inner = quasi.expressions[index];
    return [[value.cooked ?? value.raw], ...(inner ? [flatten(evaluator.values(inner, module), evaluator)] : [])];
  });
  const isShell =
    /^\$+$/.test(methodName(callee) ?? "") ||
    libraryNames(evaluator.values(callee, module)).some((name) => SPAWNERS.test(name));
  const options = tag.type === "CallExpression" ? evaluator.values(tag.arguments[0], module) : [];
  if (isShell) runAll([combine(parts)], because(scene, "$"), foldersIn(options, scene));
  else handOver(combine(parts), scene);
}
