import { childOf, nameOf, parentOf } from "../../artifact/paths.js";
import { followEnvironmentFile, mayReachArguments } from "../effects/handed.js";
import { locate } from "../effects/locate.js";
import {
  doubt,
  isTestFile,
  reach,
  reachAnything,
  reachPath,
  runCopies,
  startingFrom,
  WEB_SOURCE,
} from "../effects/site.js";
import { ANY, inTree, resolveValue, SUPPLIED } from "../effects/text.js";
import { followJavaScriptCode } from "../languages/javascript/index.js";
import { packagesAround, readPackage } from "../languages/javascript/package-json.js";
import { reachModule } from "../languages/javascript/reach-module.js";
import { resolveFile, sourcesOfOutput } from "../languages/javascript/resolve.js";
import { type Call, runProgram, runUnknownTool, writesAnywhere } from "../languages/shell/call.js";
import { runLine, runScriptFile } from "../languages/shell/interpret.js";
import { parseArguments } from "../tools/arguments.js";
import { argumentsOf } from "../tools/table.js";
import { stringsIn } from "../tree/jsonc.js";
import type { Language } from "../tree/language.js";
import { runPackageScript } from "./package-scripts.js";
import { followPreloads, runDenoTask } from "./runtime-settings.js";
import { runTests } from "./upkeep.js";

const FIRST_BYTES = 4096;
const NODE_PRELOADS = "-r --require --import --loader --experimental-loader --preload";
const NODE_CODE = "-e --eval -p --print -pe";
const NODE_FILES = "--env-file --env-file-if-exists --tsconfig -P --project --experimental-sea-config";

/** Runs a file of the tree, in the language given or else in the one that it declares. */
export function runFile(value: string, args: readonly string[], outer: Call, language?: Language): void {
  const { tree, root } = outer.ledger;
  const { paths, certain } = locate(tree, value, outer.cwd, root);
  const call = certain ? outer : doubt(startingFrom(outer, value));
  const isModule = language === "javascript" && !paths.some((path) => tree.read(path, 0));
  const mains = language === "javascript" && certain ? paths.flatMap((path) => builtMainOf(path, call)) : [];
  if (mains.length > 0) {
    for (const main of mains) runBuiltFile(main, args, call);
    return;
  }
  const isCopy = runCopies(value, outer);
  if (isModule && reachModule(resolveValue(call.cwd, value), call.cwd, "run", outer)) mayPassArguments(args, call);
  else if (paths.length === 0 && isCopy) mayPassArguments(args, call);
  else if (paths.length === 0) runBuiltFile(value, args, outer);
  else for (const path of paths) runPath(path, args, call, language);
}

/** `node .` runs the package's `main`, which may have to be built. */
function builtMainOf(folder: string, { ledger: { tree } }: Call): string[] {
  const mains = resolveFile(tree, folder).length > 0 ? [] : stringsIn(readPackage(tree, folder)?.fields.main);
  return mains.map((main) => resolveValue(folder, main));
}

function runPath(path: string, args: readonly string[], call: Call, given: Language | undefined): void {
  const { ledger, why, cwd } = call;
  const real = ledger.tree.realPath(path) ?? path;
  const text = ledger.tree.read(real, FIRST_BYTES)?.toString();
  const language = given ?? (text === undefined ? undefined : declaredLanguage(real, text));
  if (language === "shell" && text !== undefined) {
    ledger.installed(path, why);
    runScriptFile(real, ledger.tree.textIfAny(real), args, call);
    return;
  }
  if (language === undefined || ledger.tree.kind(real) === "folder") reachPath(path, "run", call);
  else ledger.follow(path, why, { cwd, language });
  if (language === undefined && ledger.tree.kind(real) !== "folder") runUnknownTool(args, call, nameOf(path));
  mayPassArguments(args, call);
}

function mayPassArguments(args: readonly string[], call: Call): void {
  mayReachArguments(args, call);
  writesAnywhere(call);
}

/** A file without `#!` is run by the shell, unless it is a binary. */
function declaredLanguage(path: string, text: string): Language | undefined {
  const line = text.startsWith("#!") ? (text.slice(0, 200).split("\n")[0] as string) : undefined;
  if (line === undefined ? WEB_SOURCE.test(path) : /\b(node|nodejs|tsx|ts-node|bun|deno|zx|jiti)\b/.test(line))
    return "javascript";
  if (line === undefined ? path.endsWith(".py") : /\b(python[\d.]*|uv)\b/.test(line)) return "python";
  if (line !== undefined) return /\b(ba|da|a|z|k)?sh\b/.test(line) ? "shell" : undefined;
  return text.includes("\0") || /\.(bat|cmd|ps1|rb|pl|php)$/i.test(path) ? undefined : "shell";
}

/** A script that the tree lacks was built a moment ago, belongs to a dependency, or is simply missing. */
function runBuiltFile(value: string, args: readonly string[], call: Call): void {
  const path = inTree(resolveValue(call.cwd, value));
  if (path !== undefined && /(^|\/)node_modules\//.test(path)) {
    runProgram([path, ...args], call);
    return;
  }
  const sources = path === undefined ? [] : sourcesOfOutput(call.ledger.tree, path);
  const entries = path === undefined ? [] : (call.session.bundles.get(path) ?? []);
  for (const entry of entries) reach(entry, "run", doubt(call));
  for (const source of sources) reachPath(source, "run", doubt(call));
  if (path !== undefined && sources.length + entries.length === 0 && call.ledger.isLaunched) runAnySource(path, call);
  if (path !== undefined && sources.length + entries.length === 0 && call.session.outputs.size > 0)
    runUnknownTool(args, call, value);
  mayPassArguments(args, call);
}

/** A bundle need not be named after its entry point. */
function runAnySource(bundle: string, call: Call): void {
  const { tree } = call.ledger;
  const [owner] = WEB_SOURCE.test(bundle) ? packagesAround(tree, parentOf(bundle)) : [];
  for (const path of owner ? tree.filesUnder(childOf(owner.root, "src")) : [])
    if (WEB_SOURCE.test(path) && !isTestFile(path, call.ledger)) reachPath(path, "run", doubt(call));
}

export function runNode(args: readonly string[], call: Call, name: string): void {
  const words = name === "tsx" && args[0] === "watch" ? args.slice(1) : args;
  // In `node -p -e CODE` the first flag takes no value.
  const flags = words.filter((word, index) => !(word === "-p" && words[index + 1] === "-e"));
  const { operands, values, has } = argumentsOf("node", flags);
  for (const preload of values(NODE_PRELOADS)) reachModule(preload, call.cwd, "run", call);
  for (const file of values(NODE_FILES)) reach(file, "read", call);
  for (const file of values("--env-file --env-file-if-exists")) followEnvironmentFile(file, call);
  followPreloads(name, call);
  for (const script of values("--run")) runPackageScript(script, operands, call);
  if (has("--test")) runTests(operands, call, name);
  if (has("--test --run -v --version")) return;
  const [script, ...rest] = operands;
  const code = has(NODE_CODE) ? values(NODE_CODE) : script === undefined || script === "-" ? call.input : undefined;
  if (code === undefined) runFile(script as string, rest, call, "javascript");
  else {
    const { cwd } = call;
    runCode(code, call, (text) =>
      call.ledger.share(["inline JavaScript", text, cwd], call.why, (ledger, why) =>
        followJavaScriptCode(text, { ledger, cwd, why }),
      ),
    );
    mayPassArguments(operands, call);
  }
}

/** Code from outside the tree is none of the artifact's. Code that cannot be worked out may do anything. */
export function runCode(texts: readonly string[], call: Call, follow: (text: string) => unknown): void {
  for (const text of texts) {
    if (text.startsWith(ANY))
      reachAnything(startingFrom(call, text), "runs code that cannot be worked out", "computed_path");
    else if (text !== SUPPLIED) follow(text);
  }
}

export function runShell(args: readonly string[], call: Call): void {
  const words = args.map((word) => (/^-[a-z]+o$/.test(word) ? "-o" : word));
  const { operands, options } = argumentsOf("sh", words);
  const hasFlag = (letter: string): boolean =>
    options.some(([flag]) => /^-[a-z]+$/.test(flag) && flag.includes(letter));
  const [first, ...rest] = operands;
  if (first !== undefined && first !== "-" && !hasFlag("c") && !hasFlag("s")) {
    runFile(first, rest, call, "shell");
    return;
  }
  const variables = new Map([...call.variables, ...rest.map((word, index) => [String(index), [word]] as const)]);
  if (rest.length > 1) variables.set("@", rest.slice(1));
  runCode(hasFlag("c") ? [first ?? ""] : call.input, call, (line) => runLine(line, { ...call, variables, input: [] }));
}

export function runDeno(args: readonly string[], call: Call, name: string): void {
  const [command = "", ...rest] = parseArguments(args, "", { stopAtOperand: true }).operands;
  const { operands, values } = argumentsOf(name, rest);
  for (const file of values("-c --config --import-map")) reach(file, "read", call);
  if (command === "run" || command === "serve") runNode(operands, call, name);
  else if (command === "task") runDenoTask(operands, call);
  else if (command === "eval") runNode(["-e", ...rest], call, name);
  else if (WEB_SOURCE.test(command)) runNode([command, ...rest], call, name);
  else if (!/^(fmt|lint|check|info|)$/.test(command)) runUnknownTool(rest, call, `deno ${command}`);
}
