import { childOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { messageOf } from "../../../domain/errors.js";
import type { Why } from "../../effects/effect.js";
import { causeOf, GiveUp, Unreadable } from "../../tree/budget.js";
import type { Tree } from "../../tree/tree.js";
import { callFromOutside } from "./calls.js";
import { nameOfDefinition } from "./definitions.js";
import { isFile } from "./disk.js";
import { executeImport } from "./imports.js";
import { ownFile, treePath } from "./paths.js";
import { handOver, offerMembers } from "./reach.js";
import { because, Run } from "./run.js";
import { Scope } from "./scope.js";
import { skim } from "./skim.js";
import { executeAll } from "./statements.js";
import { literalText } from "./strings.js";
import { type Node, parsePython, type Source, TooIntricate } from "./syntax.js";
import { type Namespace, type Routine, text } from "./values.js";

const MAX_IMPORT_DEPTH = 100;
const MAX_PATH_LENGTH = 300;
const PARSE_COST = 400;

/** Reads a process's code. Where that fails, it gives up and the answer is false. */
export function readProcess(run: Run, why: Why, start: (run: Run) => void): boolean {
  try {
    start(run);
    finish(run);
    return true;
  } catch (error) {
    if (!(error instanceof GiveUp)) throw error;
    if (error instanceof TooIntricate && run.reading === "full-or-skim") return readProcess(run.skimming(), why, start);
    run.ledger.gaveUp(error.doubt, { rule: `runs Python code that ${error.message}`, from: why });
    return false;
  }
}

/** Reads a file once, as an import does. */
export function loadModule(run: Run, path: string, why: Why): Namespace {
  return run.modules.get(path) ?? startModule(run, path, "module", why);
}

/** Reads a file as the main program, any of whose functions may be called. */
export function runMain(run: Run, path: string, why: Why): Namespace {
  run.searchPath.add(parentOf(path));
  const module = run.modules.get(`${path}/main`) ?? startModule(run, path, "__main__", why);
  offerMembers(run, module);
  return module;
}

function startModule(run: Run, path: string, name: string, why: Why): Namespace {
  const module: Namespace = { kind: "namespace", scope: new Scope(), bases: [] };
  const real = run.ledger.tree.realPath(path) ?? path;
  run.modules.set(name === "module" ? path : `${path}/main`, module);
  module.scope.assign("__name__", [text(name)]);
  module.scope.assign(
    "__file__",
    [...new Set([path, real])].map((file) => text(ownFile(run, file))),
  );
  executeFile(run, path, module.scope, why);
  return module;
}

export function executeFile(run: Run, path: string, scope: Scope, why: Why): void {
  const { tree } = run.ledger;
  run.ledger.installed(path, why);
  if (!isFile(tree, path)) return;
  // A skim needs nothing back from what it imports, so each module is skimmed once for all that import it.
  if (run.reading === "skim" && run.modules.size > 1) {
    // The folder of a script that lies in a package is not where that package's modules look for their imports.
    const outsidePackages = [...run.searchPath].filter((folder) => !isFile(tree, childOf(folder, "__init__.py")));
    const [searchPath, vague, cwds] = [outsidePackages, [...run.vagueSearchPath], [...run.cwds]];
    run.strict.share(["skim", path, run.use, JSON.stringify([searchPath, vague, cwds])], why, (ledger, from) => {
      const own = new Run(ledger, cwds[0] ?? ROOT, run.use, "skim");
      for (const folder of searchPath) own.searchPath.add(folder);
      for (const folder of vague) own.vagueSearchPath.add(folder);
      readProcess(own, from, () => loadModule(own, path, from));
    });
    return;
  }
  if (run.reading === "skim") {
    skim(tree.textIfAny(path), { path, why }, run);
    return;
  }
  // A long program is skimmed in the end, so it is not parsed first.
  if (run.reading === "full-or-skim") run.spend(tree.textIfAny(path).length >> 1);
  const script = tree.cached(executeFile, path, () => parse(tree, tree.textIfAny(path), { path, why }));
  if (run.use === "run") run.ledger.start({ kind: "search", path, cwd: [...run.cwds][0] ?? ROOT }, why);
  script.source.why = why;
  executeScript(run, script, scope);
}

export function executeCode(run: Run, code: string, source: Source, scope: Scope): void {
  executeScript(run, parse(run.ledger.tree, code, source), scope);
}

function parse(tree: Tree, code: string, source: Source): Node {
  tree.spend(PARSE_COST + code.length);
  try {
    return parsePython(code, source);
  } catch (error) {
    throw new GiveUp(causeOf(error), `${messageOf(error)} (${source.path})`);
  }
}

function executeScript(run: Run, script: Node, scope: Scope): void {
  run.spend(script.text.length / 20);
  survey(script, run);
  if (++run.openScripts > MAX_IMPORT_DEPTH) throw new Unreadable("nests its imports too deeply");
  executeAll(script.children, scope, run);
  run.openScripts--;
}

/** What counts even in code that is never seen to run: its imports, and strings that name a file exactly. */
function survey(node: Node, run: Run): void {
  if (node.type === "ImportStatement") run.unreachedImports.set(node, () => executeImport(node, new Scope(), run));
  else if (node.type === "String" && node.text.length < MAX_PATH_LENGTH) {
    for (const base of [...run.cwds, parentOf(node.source.path)]) {
      const path = treePath(base, literalText(node));
      if (path !== undefined && isFile(run.ledger.tree, path)) run.ledger.unknown(path, because(node, "names it"));
    }
  } else if (!isDocstring(node)) for (const child of node.children) survey(child, run);
}

function isDocstring({ type, children }: Node): boolean {
  return type === "ExpressionStatement" && children.length === 1 && children[0]?.type === "String";
}

/** Reads the functions that code outside the tree may call. */
function finish(run: Run): void {
  const done = new Map<Node, Routine>();
  drain(run, done);
  // Their order is not known, so each must also see what the others have stored.
  for (const routine of [...done.values()]) readCallback(run, routine);
  drain(run, done);
}

function drain(run: Run, done: Map<Node, Routine>): void {
  for (let next = nextCallback(run, done); next || run.unreachedImports.size > 0; next = nextCallback(run, done)) {
    if (next) {
      done.set(next.node, next);
      readCallback(run, next);
    } else for (const follow of run.unreachedImports.values()) follow();
  }
}

function readCallback(run: Run, routine: Routine): void {
  handOver(run, callFromOutside(routine, run), because(routine.node, "returns it to the build"));
}

/** A function that another may call with known arguments waits for its caller. */
function nextCallback(run: Run, done: ReadonlyMap<Node, Routine>): Routine | undefined {
  run.spend((run.escaped.size + run.callbacks.size) / 10);
  for (const [node, routine] of run.escaped) if (!done.has(node)) return routine;
  for (const node of run.callbacks.keys()) if (run.called.has(node)) run.callbacks.delete(node);
  const waiting = [...run.callbacks.values()];
  const hasCaller = ({ node }: Routine): boolean => {
    const call = `${nameOfDefinition(node)}(`;
    run.spend(waiting.length / 10);
    return waiting.some((other) => other.node !== node && other.node.text.includes(call, other.node.text.indexOf("(")));
  };
  return waiting.find((routine) => !hasCaller(routine)) ?? waiting[0];
}
