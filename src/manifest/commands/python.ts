import { childOf, ROOT } from "../../artifact/paths.js";
import { mayReachArguments } from "../effects/handed.js";
import { locate } from "../effects/locate.js";
import { foldersNamed, reach } from "../effects/site.js";
import { absolute } from "../effects/text.js";
import { followPythonCode, followPythonModule } from "../languages/python/index.js";
import { type Call, runProgram, writesAnywhere } from "../languages/shell/call.js";
import { parseArguments } from "../tools/arguments.js";
import { toolNamed } from "../tools/table.js";
import { runCode, runFile } from "./interpreters.js";
import { followUnreadTasks } from "./unread-tasks.js";

const MODULES_THAT_ARE_TOOLS = /^(pip|build|uv|poetry|pdm|hatch|flit|maturin|pytest|uvicorn|gunicorn)$/;
const REQUIREMENTS = "-r --requirement --requirements -c --constraint --with-requirements";

export function runPython(args: readonly string[], call: Call): void {
  const at = args.findIndex((word) => !word.startsWith("-") || /^-[a-zA-Z]*[cm]$/.test(word));
  const [first = "-", second = "", ...rest] = at < 0 ? [] : args.slice(at);
  const follow = (code: string): void =>
    call.ledger.share(["inline Python", code, call.cwd], call.why, (ledger, why) =>
      followPythonCode(code, why, ledger, call.cwd),
    );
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
  followPythonModule(name, call.why, call.ledger, call.cwd, searchPathOf(call));
  if (name === "build") managePython(["build", ...args], call, name);
  else if (MODULES_THAT_ARE_TOOLS.test(name) || toolNamed(name)?.unreadTasks) runProgram([name, ...args], call);
  else if (!/^(venv|ensurepip|compileall)$/.test(name)) mayReachArguments(args, call);
}

export function servePython(args: readonly string[], call: Call): void {
  for (const word of args) if (/^[\w.]+:\w+/.test(word)) followPythonModule(word, call.why, call.ledger, call.cwd);
}

export function managePython(args: readonly string[], outer: Call, name: string): void {
  const { valued } = toolNamed("pip") ?? {};
  const leading = parseArguments(name === "uvx" ? ["tool", "run", ...args] : args, valued, { stopAtOperand: true });
  const [command = "", ...words] = leading.operands[0] === "pip" ? leading.operands.slice(1) : leading.operands;
  const { operands, values } = parseArguments(words, valued, { stopAtOperand: command === "run" });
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
    if (command === "run") followUnreadTasks(name, operands.slice(0, 1), call);
    if (command === "run") runInProject(operands, call);
    else if (command === "tool" && operands[0] === "run" && given.length + projects.length === 0)
      runProgram(words.slice(words.indexOf(operands[1] ?? "")), call);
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
  for (const path of locate(tree, value, call.cwd, root).paths.filter((file) =>
    call.ledger.firstTime("requirements", file, call.cwd),
  )) {
    call.ledger.installed(path, call.why);
    for (const line of tree.text(path)?.split("\n") ?? []) {
      const nested = /^-[rc] *(\S+)/.exec(line)?.[1];
      const local = /^(?:-e +|\S+ @ file:)?(\.\S*)/.exec(line)?.[1];
      if (nested !== undefined) readRequirements(`${absolute(path)}/../${nested}`, call);
      if (local !== undefined) buildProject(local, call);
    }
  }
}

function buildProject(value: string, { ledger, cwd, why }: Call): void {
  for (const path of locate(ledger.tree, value.replace(/\[[^[]*\]$/, ""), cwd, ledger.root).paths)
    ledger.start({ kind: "build", tool: "wheel", args: [path], cwd: ROOT }, why);
}

function searchPathOf(call: Call): string[] {
  const values = call.variables.get("PYTHONPATH") ?? [];
  return values.flatMap((value) => value.split(":")).flatMap((value) => foldersNamed(value, call));
}
