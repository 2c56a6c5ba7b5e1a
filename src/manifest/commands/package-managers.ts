import { relativeTo } from "../../artifact/paths.js";
import { mayReachArguments } from "../effects/handed.js";
import { locate } from "../effects/locate.js";
import { because, doubt, foldersNamed, reach, reachAnything } from "../effects/site.js";
import { absolute, ELSEWHERE, isVague } from "../effects/text.js";
import { type PackageJson, packagesAround, readPackage } from "../languages/javascript/package-json.js";
import { workspaceMembers, workspaceRootsAround } from "../languages/javascript/workspaces.js";
import { type Call, type Printed, runProgram, runUnknownTool } from "../languages/shell/call.js";
import { runLine } from "../languages/shell/interpret.js";
import { type Arguments, parseArguments } from "../tools/arguments.js";
import { argumentsOf, listedAction, toolNamed } from "../tools/table.js";
import { compileGlob } from "../tree/glob/compile-glob.js";
import { whyAside } from "../tree/side-folders.js";
import { runNode } from "./interpreters.js";
import { CHECKOUT_SCRIPTS, PACK_SCRIPTS, runPackageScript, runScript } from "./package-scripts.js";
import { runTests } from "./upkeep.js";

const FOLDER_FLAGS = "--prefix -C --dir --cwd";
const FILTER_FLAGS = "--workspace --filter -F --filter-prod --scope --include --from";
const INSTALLS = /^(install|i|in|ci|clean-install|add|link|ln|rebuild|rb|update|up|upgrade)$/;

/** The members that filters select. A filter that is not understood selects them all, doubtfully. */
export function selectMembers(filters: readonly string[], call: Call): Call[] {
  const { tree } = call.ledger;
  const [root] = workspaceRootsAround(tree, call.cwd);
  if (root === undefined) return [call];
  const members = workspaceMembers(tree, root) ?? [];
  const wanted = filters.filter((filter) => !filter.startsWith("!"));
  const isExact = wanted.length === filters.length;
  if (wanted.length === 0 || wanted.some((filter) => /\.\.\.|[[^]/.test(filter) || isVague(filter))) {
    return members.map((member) => ({ ...(filters.length === 0 ? call : doubt(call)), cwd: member.root }));
  }
  const globs = wanted.map((filter) => compileGlob(filter.replace(/^\{([^,]*)\}$/, "$1").replace(/^\.\/|\/$/g, "")));
  const isSelected = ({ name = "", root: folder }: PackageJson): boolean => {
    const path = relativeTo(root, folder);
    const spellings = [
      name,
      name.replace(/^@[^/]*\//, ""),
      path,
      path.replace(/\/[^/]*$/, ""),
      relativeTo(call.cwd, folder),
    ];
    return globs.some((glob) => spellings.some((spelling) => glob.matches(spelling)));
  };
  return [...members, ...packagesAround(tree, root).slice(0, 1)]
    .filter(isSelected)
    .map((member) => ({ ...(isExact ? call : doubt(call)), cwd: member.root }));
}

export function managePackages(args: readonly string[], call: Call, name: string): Printed {
  const valued = `${toolNamed(name)?.valued}${name === "npm" ? " -w" : ""}`;
  const words = args.map((word) => (word === "-ws" ? "--workspaces" : word));
  const leading = parseArguments(words, valued, { stopAtOperand: true });
  const [command = "", ...rest] = leading.operands;
  if (name.startsWith("yarn") && /^workspaces?$/.test(command)) return void inYarnWorkspaces(command, rest, call);
  if (args.join(" ") === "prefix") return packagesAround(call.ledger.tree, call.cwd).map(({ root }) => absolute(root));
  if (/^(bin|root|prefix)$/.test(command)) return [`${ELSEWHERE}/node_modules/.bin`];
  if (command === "" && (name === "npm" || leading.has("-v --version"))) return [];
  if (name === "bun" && leading.has("-e --eval -p --print")) return void runNode(args, call, name);
  // npm takes its own flags anywhere before `--`; the others hand all after a script's name to the script.
  const isOwn = name === "npm" || INSTALLS.test(command) || /^(pack|publish)$/.test(command);
  const trailing = parseArguments(rest, valued, { stopAtOperand: !isOwn });
  const operands = isOwn || /^(run|exec|dlx|x|recursive)$/.test(command) ? trailing.operands : rest;
  // npm hands the flags that it does not know to scripts, as variables.
  if (isOwn)
    mayReachArguments(
      trailing.options.flatMap(([flag, value]) => (valued.includes(flag) ? [] : (value ?? []))),
      call,
    );
  for (const place of places([leading, ...(operands === rest ? [] : [trailing])], call, name)) {
    if (/^(exec|dlx|x)$/.test(command))
      executePackage([...(trailing.has("-c --call") ? ["-c"] : []), ...operands], place);
    else perform(command, operands, place, name);
  }
  return undefined;
}

/** The working folders that the flags ask for. */
function places(flags: readonly Arguments[], call: Call, name: string): Call[] {
  const values = (names: string): string[] => flags.flatMap((parsed) => parsed.values(names));
  const has = (names: string): boolean => flags.some((parsed) => parsed.has(names));
  const folder = has("-g --global") ? undefined : values(FOLDER_FLAGS).at(-1);
  const filters = values(`${FILTER_FLAGS} -w`);
  return (folder === undefined ? [call.cwd] : foldersNamed(folder, call)).flatMap((cwd) => {
    const place = { ...call, cwd };
    const root = { ...call, cwd: workspaceRootsAround(call.ledger.tree, cwd)[0] ?? cwd };
    if (filters.length > 0 || has("-r --recursive --workspaces --ws")) {
      return [...selectMembers(filters, place), ...(has("--include-workspace-root") ? [root] : [])];
    }
    return name === "pnpm" && has("-w --workspace-root") ? [root] : [place];
  });
}

function perform(command: string, args: readonly string[], call: Call, name: string): void {
  if (/^(run|run-script|rum|urn)$/.test(command)) runByName(args, call, name);
  else if (command === "recursive") managePackages(["-r", ...args], call, name);
  else if (command === "stage" && args[0] === "publish") managePackages(args, call, name);
  else if (command === "" || INSTALLS.test(command)) install(args, call);
  else if (command === "publish" && args.length === 0 && isPrivate(call)) return;
  else if (/^(pack|publish|deploy)$/.test(command)) pack(command === "deploy" ? [] : args, call);
  else if (name === "bun" && command === "build") runProgram(["bun build", ...args], call);
  else if (name === "bun" && command === "test") runTests(args, call, name);
  else if (command === "pkg") changeManifest(args, call);
  else if (command === "node") runNode(args, call, command);
  else if (listedAction(name, command) === "nothing") return;
  // Only the others take a script's name for a command.
  else if (name === "npm" && !/^(t|test|start|stop|restart)$/.test(command))
    runUnknownTool(args, call, `npm ${command}`);
  else runByName([command === "t" ? "test" : command, ...args], call, name);
}

/** All but npm fall back on a program, and Bun on a file, when no script has the name. */
function runByName([script, ...words]: readonly string[], call: Call, name: string): void {
  if (script === undefined) return;
  const { tree } = call.ledger;
  const args = words[0] === "--" ? words.slice(1) : words;
  const [owner] = packagesAround(tree, call.cwd);
  if (isVague(script) || /^\/.*\/$/.test(script)) {
    // pnpm takes a regular expression here, which is not run: its literal start narrows the scripts enough.
    const start = script.includes("|") ? "" : (/^(?:\/\^)?([\w:-]*)(?![*?{])/.exec(script)?.[1] ?? "");
    for (const other of owner?.scripts.keys() ?? [])
      if (other.startsWith(start)) runPackageScript(other, args, doubt(call));
    return;
  }
  if (runPackageScript(script, args, call)) return;
  if (script === "start") reach("server.js", "run", call);
  const isElsewhere = workspaceRootsAround(tree, call.cwd).some((root) =>
    workspaceMembers(tree, root)?.some((member) => member.scripts.has(script)),
  );
  if (name.startsWith("yarn") && script.includes(":"))
    for (const place of selectMembers([], call)) runPackageScript(script, args, place);
  if (name === "npm" || isElsewhere || /^(build|test|start|lint|clean|\w+:.*)$/.test(script)) return;
  if (name === "bun" && /[./]/.test(script)) runNode([script, ...args], call, name);
  else runProgram([script, ...args], call);
}

function inYarnWorkspaces(command: string, args: readonly string[], call: Call): void {
  const [first = "", ...rest] = args;
  const { operands, values } = parseArguments(rest, `${toolNamed("yarn")?.valued} -j`, { stopAtOperand: true });
  if (command === "workspaces" && !/^(run|foreach)$/.test(first)) return;
  const filters = command === "workspace" ? [first] : values("--include");
  for (const place of selectMembers(filters, call))
    managePackages(operands, { ...place, depth: call.depth + 1 }, "yarn");
}

function install(args: readonly string[], call: Call): void {
  const folders = args.filter((word) => /^(\.|\/|file:|link:)|\.tgz$/.test(word));
  if (folders.length > 0)
    pack(
      folders.map((word) => word.replace(/^(file|link):/, "")),
      call,
    );
  if (args.length > 0) return;
  const { tree } = call.ledger;
  const [owner] = packagesAround(tree, call.cwd);
  if (!owner) return;
  call.ledger.installed(owner.path, call.why);
  for (const each of [owner, ...(workspaceMembers(tree, owner.root) ?? [])]) {
    for (const script of CHECKOUT_SCRIPTS) runScript(each, script, [], call);
  }
}

/** What the target itself packs is the npm route's to say. Any other package that is packed is unknown. */
function pack(args: readonly string[], call: Call): void {
  const { tree, root } = call.ledger;
  for (const value of args.length > 0 ? args : ["."]) {
    for (const path of locate(tree, value, call.cwd, root).paths) {
      const isTarget = path === root || (call.session.isRelease && !whyAside(call.ledger.folders, path, true));
      if (!isTarget) call.ledger.unknown(path, because(call, `${call.why.rule} packs or installs it`).why);
      const [owner] = packagesAround(tree, path);
      if (owner?.root === path)
        for (const script of [...CHECKOUT_SCRIPTS, ...PACK_SCRIPTS]) runScript(owner, script, [], call);
    }
  }
}

/** Publishing a whole workspace passes over such members, without running their scripts. */
function isPrivate({ ledger, cwd }: Call): boolean {
  return cwd !== ledger.root && readPackage(ledger.tree, cwd)?.fields.private === true;
}

function changeManifest([action, ...keys]: readonly string[], call: Call): void {
  const changesPacking = keys.some((key) => /^(files|main|bin|browser|directories|publishConfig)\b/.test(key));
  if (action !== "get" && changesPacking) reachAnything(call, "rewrites package.json");
}

export function executePackage(args: readonly string[], call: Call): Printed {
  const { operands, has } = argumentsOf("npx", args);
  const [program = "", ...rest] = operands;
  if (has("-c --call --shell-mode")) return runLine(operands.join(" "), call);
  const unversioned = program.replace(/(?<=.)@[^/]{0,255}$/, "");
  // The last part of a scoped name must not be taken for a tool of that name.
  const name = unversioned.startsWith("@") ? unversioned.replace("/", " ") : unversioned;
  return runProgram([PROGRAM_OF_PACKAGE.get(unversioned) ?? name, ...rest], call);
}

const PROGRAM_OF_PACKAGE = new Map([
  ["@anthropic-ai/dxt", "dxt"],
  ["@anthropic-ai/mcpb", "mcpb"],
  ["@babel/cli", "babel"],
  ["@biomejs/biome", "biome"],
  ["@changesets/cli", "changeset"],
  ["@napi-rs/cli", "napi"],
  ["@nestjs/cli", "nest"],
  ["@swc/cli", "swc"],
  ["@tailwindcss/cli", "tailwindcss"],
  ["@vercel/ncc", "ncc"],
]);
