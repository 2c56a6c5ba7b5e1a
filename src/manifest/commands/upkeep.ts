import { childOf, nameOf } from "../../artifact/paths.js";
import { mayReachArguments } from "../effects/handed.js";
import {
  because,
  doubt,
  foldersNamed,
  isTestFile,
  noteWrite,
  reach,
  reachAnything,
  reachPath,
  WEB_SOURCE,
} from "../effects/site.js";
import { SUPPLIED } from "../effects/text.js";
import { packagesAround } from "../languages/javascript/package-json.js";
import { isInstalledCopy } from "../languages/javascript/workspaces.js";
import { type Call, type Handler, writes, writesText } from "../languages/shell/call.js";
import { noteFiltered, writesContent } from "../languages/shell/written-code.js";
import { parseArguments } from "../tools/arguments.js";
import type { Action } from "../tools/tool.js";
import { objectOf, stringsIn } from "../tree/jsonc.js";

/** Commands that look after the machine or the sources, and build nothing. */
export const UPKEEP_HANDLERS = {
  check: (_, call, name) => mayLoadConfiguration(name, "read", call),
  prints: mayPrintFiles,
  tests: (args, call, name) => runTests(args.slice(Number(args[0] === "test" && name === "playwright")), call, name),
  systemPackages: installSystemPackages,
  remove,
  create,
  download,
  packBundle,
  patchPackage,
  writeIgnoreFile,
} satisfies Partial<Record<Action, Handler>>;

/** Marks files such as `eslint.config.js` and `.mocharc.yml`. */
export function mayLoadConfiguration(tool: string, use: "read" | "run", call: Call): void {
  for (const path of call.ledger.tree.children(call.cwd)) {
    const name = nameOf(path);
    if (![`${tool}.conf`, `.${tool}rc`].some((start) => name.startsWith(start))) continue;
    reachPath(path, use === "run" || WEB_SOURCE.test(path) ? "compile" : "read", doubt(call));
  }
}

/** A test runner that an install starts runs the tests. */
export function runTests(args: readonly string[], call: Call, name: string): void {
  if (call.session.skips?.("test", call.cwd)) return;
  const { tree } = call.ledger;
  const site = doubt(because(call, `${call.why.rule} runs the tests`));
  for (const path of tree.filesUnder(call.cwd))
    if (isTestFile(path, call.ledger) && !isInstalledCopy(path)) reachPath(path, "run", site);
  mayLoadConfiguration(name, "run", call);
  mayReachArguments(args, call);
}

/** What they print only counts once it is written to a file. */
function mayPrintFiles(args: readonly string[], call: Call, name: string): void {
  const { operands, has } = parseArguments(args);
  mayLoadConfiguration(name, "read", call);
  if (name === "diff" || !has("--write -w --check -c --list-different -l")) noteFiltered(operands, call);
}

function installSystemPackages(args: readonly string[], call: Call): string[] {
  for (const word of args) if (/\.(deb|rpm|apk|rb)$/.test(word)) reach(word, "read", call);
  return [SUPPLIED];
}

function remove(args: readonly string[], call: Call): string[] {
  for (const value of parseArguments(args).operands) noteWrite(value, call);
  return [];
}

function create(args: readonly string[], call: Call): readonly string[] {
  for (const value of parseArguments(args).operands) {
    writes(value, call);
    writesContent(value, call.input, call);
  }
  writesText(call.input, call);
  return call.input;
}

/** What is fetched from elsewhere is not the artifact's, even when it is piped into a shell. */
function download(args: readonly string[], call: Call): string[] {
  for (const value of parseArguments(args, "-o --output").values("-o --output")) writes(value, call);
  for (const word of args) if (word.startsWith("file://")) reach(word, "run", call);
  return [SUPPLIED];
}

/** What a bundle in the tree holds is the mcpb route's to say. Any other folder that is packed is unknown. */
function packBundle(args: readonly string[], call: Call): void {
  const [, value = "."] = parseArguments(args, "-m --manifest").operands;
  for (const folder of foldersNamed(value, call)) {
    if (!call.ledger.tree.kind(childOf(folder, "manifest.json"))) reachPath(folder, "read", doubt(call));
  }
}

function patchPackage(args: readonly string[], call: Call): void {
  reach(parseArguments(args, "--patch-dir").values("--patch-dir")[0] ?? "patches", "read", call);
}

/** It writes .gitignore's rules and `publishConfig.ignore` to .npmignore, which brings files back only by negation. */
function writeIgnoreFile(_: readonly string[], call: Call): void {
  const { tree } = call.ledger;
  const [owner] = packagesAround(tree, call.cwd);
  const rules = stringsIn(objectOf(owner?.fields.publishConfig).ignore);
  const replacesOne = tree.children(call.cwd).some((path) => nameOf(path) === ".npmignore");
  if (replacesOne || rules.some((rule) => rule.startsWith("!"))) reachAnything(call, "npmignore rewrites .npmignore");
}
