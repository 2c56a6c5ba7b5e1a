import { posix } from "node:path";
import { childOf } from "../../artifact/paths.js";
import { noteVariable } from "../effects/handed.js";
import { locate } from "../effects/locate.js";
import { doubt, foldersNamed, giveUp, reach, reachAnything } from "../effects/site.js";
import { ANY, absolute, isVague, resolveValue } from "../effects/text.js";
import { type Call, isFirstVisit, runUnknownTool, spend, writes } from "../languages/shell/call.js";
import { runCommandOf, runLine } from "../languages/shell/interpret.js";
import { wordsOf } from "../tools/arguments.js";
import { argumentsOf, toolNamed } from "../tools/table.js";
import { Makefile, type MakeHost, stemOf } from "./makefile.js";

export function runMake(args: readonly string[], outer: Call, name: string): void {
  const { operands, values } = argumentsOf(name, args);
  for (const cwd of foldersNamed(values("-C --directory").join("/") || ".", outer)) {
    const call = { ...outer, cwd };
    if (!isFirstVisit(call, name, cwd, ...args)) continue;
    const host = hostFor(call);
    const makefile = new Makefile(host);
    const usual = wordsOf(toolNamed(name)?.taskFiles ?? "").find((file) => call.ledger.tree.kind(childOf(cwd, file)));
    const files = (values("-f --file").length > 0 ? values("-f --file") : [usual ?? ""]).flatMap(host.include);
    makefile.variables
      .set("CURDIR", [absolute(cwd)])
      .set("MAKEFILE_LIST", [files.map(([path]) => absolute(path)).join(" ")]);
    for (const [, variable = "", value = ""] of operands.flatMap((word) => [...word.matchAll(/^(\w+)=(.*)$/gs)])) {
      makefile.variables.set(variable, [value]);
      makefile.exported.add(variable);
    }
    for (const [path, text] of files) makefile.read(path, text);
    const goals = operands.filter((word) => !/^\w+=|^\d+$/.test(word));
    const variables = new Map([...call.variables, ...environmentOf(makefile)]);
    for (const [variable, given] of variables)
      if (given !== call.variables.get(variable)) noteVariable(variable, given, call);
    makeGoals(goals.length > 0 ? goals : defaultGoals(makefile), makefile, { ...call, variables });
    if (makefile.incomplete) giveUp(call, "unreadable", "runs a Makefile that cannot be read in full");
    if (files.length === 0 || goals.some(isVague)) runUnknownTool([], call, "a Makefile");
  }
}

function environmentOf(makefile: Makefile): [string, string[]][] {
  const { exported, variables, rules } = makefile;
  const isAll = exported.has("*") || rules.some(({ targets }) => targets.includes(".EXPORT_ALL_VARIABLES"));
  return [...variables]
    .filter(([name]) => exported.has(name) || (isAll && !/^(?:CURDIR|MAKEFILE_LIST)$/.test(name)))
    .map(([name, values]) => [name, values.map((value) => makefile.expand(value))]);
}

function hostFor(call: Call): MakeHost {
  const { tree, root } = call.ledger;
  const included = new Set<string>();
  const found = (pattern: string): readonly string[] => locate(tree, pattern, call.cwd, root).paths;
  // A name that is only partly known gives the folder that holds it.
  const makefilesAt = (path: string): string[] =>
    tree.kind(path) === "folder" ? tree.filesUnder(path).filter((file) => /\.ma?k$|makefile/i.test(file)) : [path];
  return {
    read: (path) => void reach(path, "read", call),
    spend: (steps) => tree.spend(steps),
    shell: (line) => (runLine(line, call) ?? [ANY]).join(" "),
    wildcard: (pattern) => found(pattern).map((path) => posix.relative(absolute(call.cwd), absolute(path))),
    absolute: (path) => resolveValue(call.cwd, path),
    include: (pattern) =>
      found(pattern)
        .flatMap(makefilesAt)
        .flatMap((path) => {
          if (included.size === included.add(path).size) return [];
          call.ledger.installed(path, call.why);
          return [[path, tree.textIfAny(path)] as const];
        }),
  };
}

function defaultGoals(makefile: Makefile): string[] {
  const first = makefile.rules.flatMap((rule) => rule.targets).find((target) => !/^\.[A-Z]|%/.test(target));
  return [
    ...(makefile.variables.get(".DEFAULT_GOAL") ?? []).map((goal) => makefile.expand(goal).trim()),
    ...(first ? [first] : []),
  ];
}

function makeGoals(goals: readonly string[], makefile: Makefile, outer: Call): void {
  const pending = new Map(goals.map((goal) => [goal, 0]));
  const targets = makefile.rules.flatMap((rule) => rule.targets);
  const isTarget = new Set(targets);

  for (const [goal, patternsUsed] of pending) {
    spend(outer, targets);
    const rules = makefile.rules.flatMap((rule) => {
      const target = rule.targets.find((pattern) => stemOf(pattern, goal) !== undefined);
      // Pattern rules such as `%: %.in` would chain without end.
      return target === undefined || (target.includes("%") && patternsUsed >= 3) ? [] : [{ rule, target }];
    });
    const stemIn = (target: string) => (word: string) => word.replace("%", () => stemOf(target, goal) ?? "");
    const all = rules.flatMap(({ rule, target }) => rule.prerequisites.map(stemIn(target))).join(" ");
    for (const { rule, target } of rules) {
      const call = { ...outer, why: { rule: `make ${goal}`, file: rule.file, line: rule.line, from: outer.why } };
      const own = rule.prerequisites.map(stemIn(target));
      for (const need of own) {
        if (!pending.has(need)) pending.set(need, patternsUsed + Number(target.includes("%")));
        // A phony prerequisite such as `docs` may share its name with a folder.
        if (!isTarget.has(need)) reach(need, "compile", doubt(call));
      }
      const locals = new Map(
        Object.entries({
          "@": goal,
          "<": own[0] ?? "",
          "^": all,
          "+": all,
          "?": all,
          "*": stemOf(target, goal) ?? "",
          "@D": posix.dirname(goal),
        }),
      );
      for (const { text, line } of rule.recipe) {
        const lines = new Set(
          Array.from({ length: makefile.choices }, (_, choice) => makefile.expand(text, locals, choice)),
        );
        for (const command of lines)
          runCommandOf(rule.file, command.replace(/^[ \t@+-]+/gm, ""), { ...call, why: { ...call.why, line } });
      }
      if (rule.recipe.length > 0) writes(goal, call);
    }
    // Built-in and suffix rules make `a.o`, or `a`, from a source of the same name.
    if (!rules.some(({ rule }) => rule.recipe.length > 0))
      reach(`${goal.replace(/\.\w+$/, "")}.{c,cc,cpp,cxx,s,S,y,l,sh,in}`, "compile", doubt(outer));
  }
  if (isTarget.has(".ONESHELL") || isTarget.has(".SECONDEXPANSION")) {
    reachAnything(outer, "a Makefile with special targets that are not modelled");
  }
}
