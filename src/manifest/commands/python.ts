import { childOf } from "../../artifact/paths.js";
import { locate } from "../effects/locate.js";
import { reach } from "../effects/site.js";
import { absolute } from "../effects/text.js";
import { followPythonCode, followPythonModule } from "../languages/python/index.js";
import { type Call, isFirstVisit, named, type Tool, writesAnywhere } from "../languages/shell/call.js";
import { foldersNamed } from "../languages/shell/state.js";
import { pythonRoute } from "../routes/python/index.js";
import { parseArguments } from "../tools/arguments.js";
import { runCode, runFile } from "./interpreters.js";
import { mayReachArguments, runProgram } from "./programs.js";

const MODULES_THAT_ARE_TOOLS = /^(pip|build|uv|poetry|pdm|hatch|flit|maturin|pytest|uvicorn|gunicorn)$/;
const REQUIREMENTS = "-r --requirement --requirements -c --constraint --with-requirements";
const VALUED = `${REQUIREMENTS} -e --editable --directory --project -C --with --from --python -p --extra --group --package --env-file -t --target --prefix -w --wheel-dir -o --outdir --out-dir -i --index-url -f --find-links`;

export function pythonTools(): [string, Tool][] {
  return [
    ...named("python py pypy pypy3", runPython),
    ...named("pip pipx uv uvx poetry pdm hatch flit pipenv", manage),
    ...named("uvicorn gunicorn hypercorn", serve),
    ["virtualenv", () => []],
  ];
}

function runPython(args: readonly string[], call: Call): void {
  const at = args.findIndex((word) => !word.startsWith("-") || /^-[a-zA-Z]*[cm]$/.test(word));
  const [first = "-", second = "", ...rest] = at < 0 ? [] : args.slice(at);
  const follow = (code: string): void => followPythonCode(code, call.why, call.ledger, call.cwd);
  if (/^-[WX]$/.test(args[at - 1] ?? "")) runPython(args.slice(at + 1), call);
  else if (!first.startsWith("-") && !args.slice(0, at).includes("-"))
    runFile(first, args.slice(at + 1), call, "python");
  else if (first.endsWith("m")) runModule(second, rest, call);
  else {
    runCode(first.endsWith("c") ? [second] : call.input, call, follow);
    mayReachArguments(first.endsWith("c") ? rest : args, call);
  }
  writesAnywhere(call);
}

function runModule(name: string, args: readonly string[], call: Call): void {
  followPythonModule(name, call.why, call.ledger, call.cwd);
  if (name === "build") manage(["build", ...args], call, name);
  else if (MODULES_THAT_ARE_TOOLS.test(name)) runProgram([name, ...args], call);
  else if (!/^(venv|ensurepip|compileall)$/.test(name)) mayReachArguments(args, call);
}

function serve(args: readonly string[], call: Call): void {
  for (const word of args) if (/^[\w.]+:\w+/.test(word)) followPythonModule(word, call.why, call.ledger, call.cwd);
}

function manage(args: readonly string[], outer: Call, name: string): void {
  const leading = parseArguments(name === "uvx" ? ["tool", ...args] : args, VALUED, { stopAtOperand: true });
  const [command = "", ...words] = leading.operands[0] === "pip" ? leading.operands.slice(1) : leading.operands;
  const { operands, values } = parseArguments(words, VALUED, { stopAtOperand: command === "run" });
  const folder = [...leading.values("--directory -C"), ...values("--directory")].at(-1);
  for (const cwd of folder === undefined ? [outer.cwd] : foldersNamed(folder, outer)) {
    const call = { ...outer, cwd };
    for (const file of values(REQUIREMENTS)) readRequirements(file, call);
    for (const links of values("-f --find-links")) reach(links, "read", call);
    const given = [...values("-e --editable --from --with --project"), ...leading.values("--project")];
    const buildsOwn = /^(sync|run|build)$/.test(command) || (command === "install" && !/^(pip|pipx|uv)$/.test(name));
    const projects = /^(install|wheel|build|add|tool)$/.test(command)
      ? operands.filter((word) => /^\.|\/|\.whl$/.test(word))
      : [];
    for (const project of [...given, ...projects, ...(buildsOwn && projects.length === 0 ? ["."] : [])])
      buildProject(project, call);
    if (command === "run") runInProject(operands, call);
  }
  writesAnywhere(outer);
}

/** A command that is no file is one of the project's own entry points, which its build has marked. */
function runInProject([program = "", ...args]: readonly string[], call: Call): void {
  const { tree } = call.ledger;
  if (program.endsWith(".py")) runFile(program, args, call, "python");
  else if (tree.text(childOf(call.cwd, "pyproject.toml"))?.includes(`\n${program} =`)) mayReachArguments(args, call);
  else if (/^(mcp|fastmcp|flask|streamlit|fastapi)$/.test(program))
    for (const word of args) reach(word.replace(/:\w+$/, ""), "run", call);
  else runProgram([program, ...args], call);
}

function readRequirements(value: string, call: Call): void {
  const { tree, root } = call.ledger;
  for (const path of locate(tree, value, call.cwd, root).paths.filter((file) => isFirstVisit(call, file))) {
    call.ledger.installed(path, call.why);
    for (const line of tree.text(path)?.split("\n") ?? []) {
      const nested = /^-[rc] *(\S+)/.exec(line)?.[1];
      const local = /^(?:-e +|\S+ @ file:)?(\.\S*)/.exec(line)?.[1];
      if (nested !== undefined) readRequirements(`${absolute(path)}/../${nested}`, call);
      if (local !== undefined) buildProject(local, call);
    }
  }
}

function buildProject(value: string, call: Call): void {
  const { tree, root, folders } = call.ledger;
  const pending = new Set(locate(tree, value.replace(/\[[^[]*\]$/, ""), call.cwd, root).paths);
  for (const path of pending) {
    if (!isFirstVisit(call, "python build", path)) continue;
    const projects = pythonRoute.discover(tree, folders, []).filter((project) => project.root === path);
    if (tree.kind(path) !== "folder") call.ledger.installed(path, call.why);
    for (const project of projects) {
      project.install(call.ledger);
      for (const dependency of project.dependencies) pending.add(dependency);
    }
  }
}
