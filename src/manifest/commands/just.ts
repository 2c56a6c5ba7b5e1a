import { ancestorsOf, nameOf, parentOf } from "../../artifact/paths.js";
import { mayReachArguments } from "../effects/handed.js";
import { ANY, absolute } from "../effects/text.js";
import { type Call, isFirstVisit, runUnknownTool } from "../languages/shell/call.js";
import { runLine } from "../languages/shell/interpret.js";
import { parseArguments } from "../tools/arguments.js";

interface Recipe {
  readonly line: number;
  readonly header: string;
  readonly body: string[];
}

/** Follows the plain part of just's language: recipes, their dependencies and string variables. */
export function runJust(args: readonly string[], outer: Call, name: string): void {
  const { tree } = outer.ledger;
  const path = [outer.cwd, ...ancestorsOf(outer.cwd)]
    .flatMap((folder) => tree.children(folder))
    .find((file) => /^\.?justfile$/i.test(nameOf(file)));
  const text = path === undefined ? undefined : tree.text(path);
  if (path === undefined || text === undefined) {
    runUnknownTool(args, outer, name);
    return;
  }
  if (!isFirstVisit(outer, path, ...args)) return;
  outer.ledger.installed(path, outer.why);
  const call = { ...outer, cwd: parentOf(path) };
  const { operands, options } = parseArguments(args);
  const recipes = readRecipes(text);
  const variables = new Map(
    [...text.matchAll(/^(?:export +)?([\w-]+) *:= *["']([^"'\n]*)["'] *$/gm)].map(([, key, value]) => [key, value]),
  );
  variables.set("justfile_directory()", absolute(call.cwd));
  for (const [, command = ""] of text.matchAll(/^(?=\S[^`\n]*:=)[^`\n]*`([^`\n]+)`/gm)) runLine(command, call);
  const goals = new Set(
    operands.length > 0 ? operands.filter((word) => recipes.has(word)) : [...recipes.keys()].slice(0, 1),
  );
  if (
    goals.size === 0 ||
    options.length > 0 ||
    /^(import|mod|\[?(set )?working-directory|\[script|\[no-cd)\b/m.test(text)
  ) {
    runUnknownTool(args, call, name);
  }
  mayReachArguments(
    operands.filter((word) => !recipes.has(word)),
    outer,
  );
  for (const goal of goals) {
    for (const { line, header, body } of recipes.get(goal) ?? []) {
      for (const word of header.match(/[\w-]+/g) ?? []) if (recipes.has(word)) goals.add(word);
      const inner = { ...call, why: { rule: `just ${goal}`, file: path, line, from: call.why } };
      const lines = body.map((each) =>
        each.replace(/\{\{([^{}]*)\}\}/g, (_, key: string) => variables.get(key.trim()) ?? ANY),
      );
      const script = lines.join("\n");
      if (!script.startsWith("#!"))
        for (const command of script.split(/(?<!\\)\n/)) runLine(command.replace(/^[@-]+/, ""), inner);
      else if (/sh\b/.test(lines[0] as string)) runLine(script, inner);
      else runUnknownTool([], inner, lines[0] as string);
    }
  }
}

/** A name has one recipe for each operating system. */
function readRecipes(text: string): Map<string, Recipe[]> {
  const recipes = new Map<string, Recipe[]>();
  let current: Recipe | undefined;
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const name = line.includes(":=") || !line.includes(":") ? undefined : /^@?([\w-]+)/.exec(line)?.[1];
    if (/^\s+\S/.test(line)) current?.body.push(line.trim());
    else if (name !== undefined) {
      current = { line: index + 1, header: line.slice(line.indexOf(":")), body: [] };
      recipes.set(name, [...(recipes.get(name) ?? []), current]);
    }
  }
  return recipes;
}
