import { childOf, parentOf } from "../../artifact/paths.js";
import { locate } from "../effects/locate.js";
import { doubt, foldersNamed, reach, reachPath } from "../effects/site.js";
import { ANY, absolute, SUPPLIED } from "../effects/text.js";
import { type Call, isFirstVisit, runProgram, writesAnywhere } from "../languages/shell/call.js";
import { runLine } from "../languages/shell/interpret.js";
import { parseArguments, pathsInWord } from "../tools/arguments.js";
import { lineCounter } from "../tree/lines.js";

// A gyp file is a Python literal. Its strings and brackets are all that matters here.
const TOKEN = /#[^\n]*|(?<!\\)(?:"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*')|[[\]{}:]/g;
const NAMES_NO_FILE =
  /^(target_name|type|defines|conditions|outputs|destination|product_\w+|\w+_name|message|sources[!/])$/;

export function buildWithGyp(args: readonly string[], call: Call): void {
  const [folder = "."] = parseArguments(args, "-C --directory").values("-C --directory");
  for (const cwd of foldersNamed(folder, call)) readGyp(childOf(cwd, "binding.gyp"), call);
  writesAnywhere(call);
}

function readGyp(path: string, outer: Call): void {
  const text = outer.ledger.tree.text(path);
  if (text === undefined || !isFirstVisit(outer, path)) return;
  outer.ledger.installed(path, outer.why);
  const lineAt = lineCounter(text);
  const tokens = [...text.matchAll(TOKEN)].filter(([token]) => !token.startsWith("#"));
  const lists: { key: string; words: string[] }[] = [];
  let key = "";
  for (const [index, { 0: token, index: offset }] of tokens.entries()) {
    const call = {
      ...outer,
      cwd: parentOf(path),
      why: { rule: key || "gyp", file: path, line: lineAt(offset), from: outer.why },
    };
    const value = token.slice(1, -1).replace(/\\(["'\\])/g, "$1");
    if (token === "[" || token === "{") lists.push({ key, words: [] });
    else if (token === "]" || token === "}") {
      const closed = lists.pop();
      key = closed?.key ?? "";
      if (key === "action") runProgram(closed?.words ?? [], call);
    } else if (tokens[index + 1]?.[0] === ":") key = value;
    else if (token !== ":") {
      const expanded = expand(value, call);
      lists.at(-1)?.words.push(expanded);
      reachValue(expanded, key, call);
    }
  }
}

/** Runs `<!(command)`. A variable's own value is marked where it is set, so here it only blurs the path. */
function expand(value: string, call: Call): string {
  // Without a bracket to close it, each opening would be searched to the end.
  const isClosed = value.search(/[<>]!@?\(/) < value.lastIndexOf(")");
  const command = isClosed && /^(.*?)[<>]!@?\((.*)\)(.*)$/s.exec(value);
  if (command) {
    const line = expand(command[2] as string, call);
    const printed = runLine(line, call) ?? [];
    // Commands in `sources` list files, which the command's own reading may not have covered.
    for (const path of printed.filter((text) => text !== ANY)) reach(path, "compile", doubt(call));
    return `${command[1]}${SUPPLIED}${command[3]}`;
  }
  return value.replace(/<\((module_root_dir|DEPTH)\)/g, absolute(call.cwd)).replace(/[<>]@?\([^()]*\)/g, SUPPLIED);
}

function reachValue(value: string, key: string, call: Call): void {
  if (NAMES_NO_FILE.test(key) || key === "action") return;
  const { tree, root } = call.ledger;
  for (const piece of pathsInWord(value)) {
    const { paths, certain } = locate(tree, piece, call.cwd, root);
    for (const path of paths) {
      // The C finder looks for each header itself.
      if (/^(include|library)_dirs$|flags/.test(key) && tree.kind(path) === "folder") continue;
      if (/\.gypi?$/.test(path)) readGyp(path, call);
      else reachPath(path, "compile", certain && /^(sources|files|inputs|libraries)$/.test(key) ? call : doubt(call));
    }
  }
}
