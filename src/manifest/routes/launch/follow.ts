import { posix } from "node:path";
import { childOf, joinPath, nameOf, ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { resolveValue } from "../../effects/text.js";
import { readPackage } from "../../languages/javascript/package-json.js";
import { followPythonModule } from "../../languages/python/index.js";
import { actionOf } from "../../tools/table.js";
import { START_ANY_PROGRAM } from "../../tools/tool.js";
import { stringsIn } from "../../tree/jsonc.js";
import { languageByName } from "../../tree/language.js";
import { realKind } from "../../tree/real-kind.js";
import { sideFolderAbove } from "../../tree/side-folders.js";
import type { Launch } from "./commands.js";
import { consoleScripts, followEditableModule } from "./entry-points.js";

/** `/path/to/clone/…`, `C:\…`, `~/…`, `${workspaceFolder}/…` or `<repo>/…`. */
const ELSEWHERE = /^(?:[/~$<{[%]|[A-Za-z]:\/|\.\.\.|path\/to\/)/i;
const CHANGES_FOLDER = ["--directory", "--cwd", "--prefix", "--dir", "-C"];
/** These start code in the working folder. Any other program is installed elsewhere, and is given the user's paths. */
const STARTS_LOCAL_CODE =
  /^(?:node|deno|bun|tsx|ts-node|npm|pnpm|yarn|python[\d.]*|py|uv|poetry|pdm|hatch|pipenv|uvicorn|cargo|go|(?:ba|z)?sh|env|make)(?:\.exe|\.cmd)?$/;
const BUILT_SCRIPT = /(?:^|\/)((?:dist|build|out|lib|bin)\/(?:[\w.-]{1,99}\/){0,3}[\w.-]{1,99}\.[cm]?js)$/;
const MODULE_NAME = /^(?!.*\.py$)\w+(?:\.\w+)*(?::\w+)?$/;
/** A word with quotes or a semicolon in it is a script, in which a backslash is no separator. */
const IS_CODE = /["';]/;
const MAX_SEGMENTS = 50;

/** Follows a command as it would run in a clone, whatever path the clone is given. */
export function followLaunch(launch: Launch, why: Why, ledger: Ledger): void {
  const words = launch.argv
    .flatMap((word) => /^(--[\w-]+)=(.+)/.exec(word)?.slice(1) ?? word)
    .map((word) => (IS_CODE.test(word) ? word : word.replaceAll("\\", "/")));
  const start = launch.cwd?.replaceAll("\\", "/") ?? ROOT;
  let cwd = enter(start, ledger.root, ledger);
  const argv: string[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as string;
    if (CHANGES_FOLDER.includes(word)) cwd = enter(words[++index] ?? ROOT, cwd, ledger);
    else argv.push(word);
  }

  const local = argv.map((word) => followWord(word, cwd, why, ledger));
  for (const [index, word] of argv.entries()) {
    const isPackage = word.startsWith("./") || argv[index - 1] === "--from";
    if (isPackage) doubtExample(resolve(word, cwd, ledger), why, ledger);
  }
  const folders = new Set([cwd]);
  for (const [name, value] of launch.environment ?? []) {
    followWord(value.replace(/^-[\w-]+[= ]/, ""), cwd, why, ledger);
    // Python finds a module on this path as it does in the working folder.
    if (name.includes("PYTHONPATH"))
      for (const entry of value.replaceAll("\\", "/").split(/[:;]/)) folders.add(resolve(entry, cwd, ledger) ?? cwd);
  }
  // It may stand behind a wrapper, as in `cmd /c node`, `wsl bash` or `npx tsx`.
  const program = argv.findIndex((word) => STARTS_LOCAL_CODE.test(nameOf(word)));
  if (/^(?:docker|podman)$/.test(nameOf(argv[0] ?? ""))) return;
  for (const script of scriptsOfClone(argv, local, cwd, ledger)) ledger.spawn(["node", script], cwd, why);
  const variables = [...(launch.environment ?? [])].map(([name, value]) => [name, [value]] as const);
  const isOwnScript = realKind(ledger.tree, resolve(argv[0] ?? "", cwd, ledger) ?? ROOT) === "file";
  const action = actionOf(nameOf(argv[0] ?? ""), argv.slice(1));
  if (isOwnScript || (program !== 0 && START_ANY_PROGRAM.some((each) => each === action)))
    ledger.spawn(local, cwd, why, variables);
  const isInClone =
    /^(?:uv|poetry|pdm|hatch|pipenv)\b/.test(nameOf(argv[program] ?? "")) || /venv\//.test(argv[0] ?? "");
  for (const [command, module] of isInClone ? consoleScripts(ledger.tree, cwd) : [])
    if (argv.some((word) => nameOf(word).replace(/\.exe$/, "") === command))
      followEditableModule(module, cwd, why, ledger);
  if (isInClone && argv.includes("-m")) followEditableModule(argv[argv.indexOf("-m") + 1] ?? "", cwd, why, ledger);
  if (program < 0) return;
  for (const [name, value] of launch.environment ?? [])
    if (!name.endsWith("PYTHONPATH")) doubtHandedFolder(value, cwd, why, ledger);
  const command = [nameOf(argv[program] as string), ...local.slice(program + 1)];
  for (const folder of folders) ledger.spawn(command, folder, why, variables);
  // A Python server may import a module that it is told of.
  const given = [...argv.slice(program + 1), ...[...(launch.environment ?? [])].map(([, value]) => value)];
  for (const name of given.filter((word) => MODULE_NAME.test(word)))
    for (const folder of folders) followPythonModule(name, why, ledger.doubtful(), folder);
}

/** What starts without a script among the arguments: a built program by its path, or the clone as a package. */
function scriptsOfClone(argv: readonly string[], local: readonly string[], cwd: string, ledger: Ledger): string[] {
  const [program = "", ...args] = argv;
  if (BUILT_SCRIPT.test(program)) return local.slice(0, 1);
  const operand = args.find((word) => !word.startsWith("-")) ?? "";
  const isFolder = operand === "." || (ELSEWHERE.test(operand) && !nameOf(operand).includes("."));
  if (!/^(?:node|npx|bunx)$/.test(nameOf(program)) || !isFolder) return [];
  const folder = resolve(operand, cwd, ledger) ?? ledger.root;
  const fields = readPackage(ledger.tree, folder)?.fields ?? {};
  return stringsIn(nameOf(program) === "node" ? fields.main : fields.bin).map((entry) => resolveValue(folder, entry));
}

function doubtHandedFolder(value: string, cwd: string, why: Why, ledger: Ledger): void {
  const path = value.includes("/") ? resolve(value, cwd, ledger) : undefined;
  if (path !== undefined) ledger.unknown(path, why);
}

/** Follows the file that a word names, and gives the word as a command in `cwd` would spell it. */
function followWord(word: string, cwd: string, why: Why, ledger: Ledger): string {
  if (IS_CODE.test(word) && resolve(word, cwd, ledger) === undefined) return word;
  let path = resolve(word, cwd, ledger);
  if (path !== undefined && realKind(ledger.tree, path) === "file") ledger.follow(path, why, { cwd });
  else if (path === undefined && word.includes("/") && !word.includes(" ")) {
    // The file may lack its extension, or be built first.
    const segments = word.split("/").slice(-MAX_SEGMENTS);
    for (let kept = segments.length - 1; kept > 0 && path === undefined; kept--) {
      const folder = resolve(segments.slice(0, kept).join("/"), cwd, ledger);
      path = folder === undefined ? undefined : joinPath(folder, segments.slice(kept).join("/"));
      if (languageByName(word)) doubtExample(folder, why, ledger);
    }
  }
  const built = path === undefined && ELSEWHERE.test(word) ? BUILT_SCRIPT.exec(word)?.[1] : undefined;
  if (built !== undefined) return `./${built}`;
  return path !== undefined && ELSEWHERE.test(word) ? `./${posix.relative(`/${cwd}`, `/${path}`)}` : word;
}

/** A package that is no target has no route to say what its build reads. */
function doubtExample(folder: string | undefined, why: Why, ledger: Ledger): void {
  if (folder === undefined || realKind(ledger.tree, folder) !== "folder") return;
  if (sideFolderAbove(ledger.folders, childOf(folder, "_"))) ledger.unknown(folder, why);
}

/** A folder that the tree lacks is the clone itself, and so is one that only shares its name with a Python package. */
export function enter(path: string, cwd: string, place: Pick<Ledger, "tree" | "root">): string {
  const folder = resolve(path, cwd, place);
  if (folder === undefined || realKind(place.tree, folder) !== "folder") return place.root;
  const isModule = ELSEWHERE.test(path) && place.tree.kind(childOf(folder, "__init__.py")) !== undefined;
  const name = nameOf(folder);
  return isModule && !path.endsWith(`${name}/${name}`) && folder === childOf(place.root, name) ? place.root : folder;
}

/** The longest ending of a path that the tree has. */
export function resolve(path: string, cwd: string, { tree, root }: Pick<Ledger, "tree" | "root">): string | undefined {
  const segments = path.split("/").slice(-MAX_SEGMENTS);
  for (let skipped = 0; skipped < segments.length; skipped++) {
    const ending = segments.slice(skipped).join("/");
    for (const base of ending === "" ? [] : [cwd, root, ROOT]) {
      const candidate = joinPath(base, ending);
      const kind = candidate === undefined ? undefined : realKind(tree, candidate);
      if (kind === "file" || (kind === "folder" && (skipped === 0 || ELSEWHERE.test(path)))) return candidate;
    }
  }
  return undefined;
}
