import { childOf, extensionOf, joinPath, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { taskNames, unreadTaskFiles } from "../../commands/unread-tasks.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { resolveValue } from "../../effects/text.js";
import { readPackage } from "../../languages/javascript/package-json.js";
import { isCheck } from "../../tools/checks.js";
import { TASK_RUNNERS, toolNamed } from "../../tools/table.js";
import { stringsIn } from "../../tree/jsonc.js";
import { languageOf } from "../../tree/language.js";
import { realKind } from "../../tree/real-kind.js";
import { sideFolderAbove } from "../../tree/side-folders.js";
import type { Tree } from "../../tree/tree.js";
import { followSteps } from "../handed-out.js";
import { consoleScripts, followEditableModule } from "../launch/entry-points.js";
import { followLaunch, resolve } from "../launch/follow.js";
import { pathsNamed, takePaths } from "../named-paths.js";
import { deploymentOf } from "./deployments.js";
import type { Instruction } from "./instructions.js";

const PACKAGE_MANAGER = /^(?:npm|pnpm|yarn|bun)$/;
const STARTS_CODE =
  /^(?:node|deno|bun|npx|tsx|ts-node|python[\d.]*|py|uv|poetry|pdm|hatch|pipenv|uvicorn|fastmcp|mcp|(?:ba|z)?sh|source|pwsh)$/;
const LINKS_PROGRAM = /^(?:npm|pnpm|yarn|bun) (?:link(?: -\S+)*|(?:install|i|add)(?: -g| --global| \.\/?){2})$/;
const EDITABLE =
  /^(?:\S+ ){0,3}?(?:(?:pip[3x]?|tool) install .*(?:-e|--editable) |uv (?:\S+ )*(?:sync|run)\b|(?:poetry|pdm) (?:install|run)\b)/;
const BUILDS =
  /^(?:go (?:build|run|install) (?:\S+ )*\.|cargo (?:build|run|install --path)\b|(?:\S+ ){0,2}pip3? install \.)/;
const OTHER_WORK =
  /(?:^|[:_.-])(?:docs?|examples?|demos?|clean|release|publish|deploy|docker|storybook|format|fmt)(?:[:_.-]|$)/i;
const SCRIPT = /\.(?:[cm]?[jt]s|py|sh|rb|php|ps1|sql)$/;
const MAX_COMMAND_WORDS = 12;
/** The home folder, the system's folders, and the settings folders of agents and editors. */
const USERS_OWN = /^(?:~|\$\{?\w|%\w|\/(?:usr|etc|opt)\/)|(?:^|\/)\.[a-z]+\//;

/** What an instruction does with a checkout. Undefined when it needs none, or only tests it or runs an example. */
export function effectOf(tree: Tree, instruction: Instruction): ((ledger: Ledger) => void) | undefined {
  const { words, cwd, isInSentence, file, line } = instruction;
  const [program = "", ...args] = words;
  const why = { rule: "tells people to run it from a clone", file, line };
  const text = words.join(" ");
  const isAside = (path: string): boolean => liesAside(tree, path);
  const local = (word: string): string | undefined => resolve(word, cwd, { tree, root: cwd });
  const operands = args.filter((word) => !word.startsWith("-"));
  const run = (ledger: Ledger): void => followSteps(text.replace(/[<>()[\]]/g, ""), why, { ledger, cwd });

  if (/^(?:cp|ln|mv|rsync|Copy-Item)$/.test(program) || (program === "cat" && /^>>?$/.test(args.at(-2) ?? ""))) {
    // Within the clone, a copy to `.env` is a form to fill in, while any other will be read or run.
    const destination = operands.pop() ?? "";
    const sources = USERS_OWN.test(destination) || !nameOf(destination).includes(".env") ? operands : [];
    const paths = sources.flatMap((word) =>
      word.includes("*") ? pathsNamed(tree, nameOf(word), [local(`/${parentOf(word)}`) ?? cwd]) : (local(word) ?? []),
    );
    const own = paths.filter((path) => path !== ROOT);
    return own.length === 0 ? undefined : (ledger) => take(own, why, ledger);
  }
  if (isAside(cwd)) return undefined;
  const deployment = deploymentOf(tree, instruction, why);
  if (deployment) return deployment;
  const isWork = (task: string): boolean => !isCheck(task) && !OTHER_WORK.test(task);
  const scripts = PACKAGE_MANAGER.test(program) ? readPackage(tree, cwd)?.scripts : undefined;
  if (scripts && LINKS_PROGRAM.test(text)) return (ledger) => followPrograms(cwd, why, ledger);
  const task = operands.find((word) => word !== "run") ?? "";
  if (scripts && (task === "start" || (scripts.has(task) && isWork(task)))) return run;
  const taskFiles = PACKAGE_MANAGER.test(program) ? [] : (TASK_RUNNERS.find(([name]) => name === program)?.[1] ?? []);
  if (taskFiles.some((name) => tree.kind(childOf(cwd, name))))
    return operands.length <= 3 && operands.every(isWork) ? run : undefined;
  const listed = unreadTaskFiles(tree, program, cwd).flatMap((path) => taskNames(tree, program, path));
  if (listed.includes(task) && isWork(task) && !EDITABLE.test(text)) return run;

  // Prose also quotes the paths of plain files.
  const isProgram = !extensionOf(program) || languageOf(tree, local(program) ?? program) !== undefined;
  const isOwnScript =
    !isInSentence && program.includes("/") && tree.read(joinPath(cwd, program) ?? ROOT, 2)?.toString() === "#!";
  const starts = STARTS_CODE.test(program) || (/^\.{0,2}\/./.test(program) && isProgram) || isOwnScript;
  if (!starts && !BUILDS.test(text) && !EDITABLE.test(text)) {
    // A program that is not known may run the script that it is given.
    const isTool =
      /^[a-z][\w-]*$/.test(program) && !toolNamed(program) && !isCheck(program) && words.length <= MAX_COMMAND_WORDS;
    const given = isTool ? args.flatMap((word) => (SCRIPT.test(word) ? (joinPath(cwd, word) ?? []) : [])) : [];
    const own = given.filter((path) => tree.indexOf(path) >= 0 && !isAside(path));
    return own.length === 0 ? undefined : (ledger) => takePaths(own, why, ledger.doubtful());
  }
  // As in `python -m app.server` and `uvicorn app:api`.
  const modules = words
    .filter((word, at) => words[at - 1] === "-m" || /^[\w.]+:\w+$/.test(word))
    .map((word) => word.replace(/:.*/, "").replaceAll(".", "/"))
    .flatMap((stem) => [`${stem}.py`, `${stem}/__main__.py`]);
  const isPython = ["pyproject.toml", "setup.py"].some((name) => tree.kind(childOf(cwd, name)));
  const paths = [...modules, ...words].flatMap((word) => (/[./]/.test(word) ? (local(word) ?? []) : []));
  // Only what is started makes it an example. The project's own program may be given an example's settings.
  const started = paths.find((path) => languageOf(tree, path) || realKind(tree, path) === "folder");
  if (
    (started !== undefined && isAside(started)) ||
    words.some((word) => /^(?:pytest|ruff|mypy|pre-commit|--example)$/.test(word))
  )
    return undefined;
  if (BUILDS.test(text)) return run;
  const isEditable = EDITABLE.test(text) && (isPython || paths.length > 0);
  const startsFile =
    starts &&
    !/^(?:mvnw|gradlew)/.test(nameOf(program)) &&
    (paths.some((path) => realKind(tree, path) === "file") || /^(?:node|bun) (?:\.\/)?(?:dist|build)\//.test(text));
  if (!isEditable && !startsFile) return undefined;
  return (ledger) => {
    followLaunch({ argv: words, cwd, line }, why, ledger);
    const folders = isEditable ? [cwd, ...paths.filter((path) => realKind(tree, path) === "folder")] : [];
    for (const folder of folders) followEditable(folder, why, ledger);
  };
}

/** A project's own module can have the name of an example folder. */
function liesAside(tree: Tree, path: string): boolean {
  const side = sideFolderAbove(tree.folders, childOf(path, "_"));
  return side !== undefined && !tree.textIfAny("pyproject.toml").includes(`\nname = "${side}"`);
}

function take(paths: readonly string[], why: Why, ledger: Ledger): void {
  for (const path of paths) ledger.follow(path, why, { use: "compile" });
}

/** A linked package's programs run where they lie in the clone. */
function followPrograms(folder: string, why: Why, ledger: Ledger): void {
  for (const program of stringsIn(readPackage(ledger.tree, folder)?.fields.bin))
    ledger.spawn(["node", resolveValue(folder, program)], folder, why);
}

function followEditable(folder: string, why: Why, outer: Ledger): void {
  outer.share(["editable", folder], why, (ledger, from) => {
    const { tree } = ledger;
    for (const [, module] of consoleScripts(tree, folder)) followEditableModule(module, folder, from, ledger);
    for (const main of pathsNamed(tree, "{,src/}*/__main__.py", [folder]))
      if (!liesAside(tree, main)) followEditableModule(main.split("/").at(-2) ?? "", folder, from, ledger);
  });
}
