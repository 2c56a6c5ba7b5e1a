import { posix } from "node:path";
import { ROOT } from "../../artifact/paths.js";
import { because, doubt, reach } from "../effects/site.js";
import { ANY, ELSEWHERE, isAnchored, normalise, ownLocation, resolveValue, SUPPLIED, TOP } from "../effects/text.js";
import { type Call, type Handler, type Printed, runProgram, runUnknownTool } from "../languages/shell/call.js";
import { echoed, formatted } from "../languages/shell/words.js";
import { parseArguments } from "../tools/arguments.js";
import type { Action } from "../tools/tool.js";
import { repositoryOf } from "../tree/repository.js";

/** Commands whose output is used as a path. */
export const PATH_HANDLERS = {
  // Scripts ask for it after entering their own folder.
  pwd: (_, call) => [ownLocation(call.cwd, call.ledger.isLaunched)],
  echo: echoed,
  printf: formatted,
  dirname: forEachOperand((value) => normalise(`${value}/..`)),
  basename: ([value = "", suffix]) => [posix.basename(value, suffix)],
  realpath: forEachOperand((value, call) => (isAnchored(value) ? normalise(value) : resolveValue(call.cwd, value))),
  elsewhere: (args, _, name) =>
    name === "mktemp" ? [ELSEWHERE] : parseArguments(args).operands.map((program) => `${ELSEWHERE}/${program}`),
  list,
  find,
  git,
} satisfies Partial<Record<Action, Handler>>;

function forEachOperand(change: (value: string, call: Call) => string): Handler {
  return (args, call) => parseArguments(args).operands.map((value) => change(value, call));
}

/** Listing delivers nothing by itself. What is done with the names decides. */
function list(args: readonly string[]): Printed {
  const { operands } = parseArguments(args);
  return operands.length === 0 ? ["*"] : operands.flatMap((value) => (value.includes("*") ? value : [value, ANY]));
}

function find(args: readonly string[], call: Call): Printed {
  const words = args.filter((word) => !/^-[HLP]$/.test(word));
  const end = words.findIndex((word) => /^[-(!]/.test(word));
  const starts = end < 0 ? words : words.slice(0, end);
  const names = words.filter((_, index) => /^-i?name$/.test(words[index - 1] ?? ""));
  const isPlain = names.length > 0 && !words.some((word) => /^(!|-not|-o|-or|-prune)$/.test(word));
  const found = (starts.length > 0 ? starts : ["."]).map((start) => `${start}/${isPlain ? `**/${names[0]}` : ANY}`);
  const paths = found.map((value) => (value.startsWith("/") || value.startsWith(ANY) ? value : `./${value}`));
  for (const [index, word] of words.entries()) {
    if (!/^-(exec|ok)(dir)?$/.test(word)) continue;
    const rest = words.slice(index + 1);
    const stop = rest.findIndex((item) => item === ";" || item === "+");
    const command = stop < 0 ? rest : rest.slice(0, stop);
    for (const path of paths)
      runProgram(
        command.map((item) => item.replaceAll("{}", path)),
        doubt(call),
      );
  }
  return paths;
}

function git(args: readonly string[], call: Call): Printed {
  const [command = "", ...rest] = parseArguments(args, "-C -c", { stopAtOperand: true }).operands;
  const { operands } = parseArguments(rest);
  if (rest.includes("--show-toplevel")) return [TOP];
  if (command === "ls-files")
    return operands.length > 0 ? operands.map((value) => `./${value.replace("*", ANY)}`) : [`./${ANY}`];
  if (/^(apply|am|show|cat-file)$/.test(command)) {
    for (const value of operands) reach(value.slice(value.indexOf(":") + 1), "read", because(call, `git ${command}`));
  }
  if (command === "mv") return runProgram(["mv", ...operands], call);
  if (command === "clone") doubtOwnClone(operands, call);
  if (command === "submodule" && operands[0] === "foreach") runUnknownTool(rest, call, "git submodule foreach");
  return /^(diff|grep|ls-tree|status|show|cat-file)$/.test(command) ? undefined : [SUPPLIED];
}

/** A clone of the repository holds every file, and the script can use any of them. */
function doubtOwnClone(operands: readonly string[], { ledger, why }: Call): void {
  const repository = repositoryOf(ledger.tree);
  if (!operands.some((word) => repository.isAt(word))) return;
  ledger.unknown(ROOT, { ...why, rule: "clones the repository" });
}
