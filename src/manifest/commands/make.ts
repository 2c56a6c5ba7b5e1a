import { posix } from "node:path";
import { childOf } from "../../artifact/paths.js";
import { locate } from "../effects/locate.js";
import { doubt, reach, reachAnything } from "../effects/site.js";
import { ANY, absolute, isVague, resolveValue } from "../effects/text.js";
import { type Call, isFirstVisit, mayGoOn, named, type Tool, writes } from "../languages/shell/call.js";
import { runLine } from "../languages/shell/interpret.js";
import { foldersNamed } from "../languages/shell/state.js";
import { parseArguments } from "../tools/arguments.js";
import { runJust } from "./just.js";
import { Makefile, type MakeHost, stemOf } from "./makefile.js";
import { noteVariable, runUnknownTool } from "./programs.js";

/** How many values of a variable that is set in several branches are tried one by one. */
const MAX_CHOICES = 4;
/** Of a goal with a target. */
const MAX_COMPARISONS = 2_000_000;

export function makeTools(): [string, Tool][] {
  return [...named("make gmake", make), ["just", runJust]];
}

function make(args: readonly string[], outer: Call, name: string): void {
  const { operands, values } = parseArguments(args, "-C --directory -f --file -I");
  for (const cwd of foldersNamed(values("-C --directory").join("/") || ".", outer)) {
    const call = { ...outer, cwd };
    if (!isFirstVisit(call, name, cwd, ...args)) continue;
    const host = hostFor(call);
    const makefile = new Makefile(host);
    const usual = ["GNUmakefile", "makefile", "Makefile"].find((file) => call.ledger.tree.kind(childOf(cwd, file)));
    const files = (values("-f --file").length > 0 ? values("-f --file") : [usual ?? ""]).flatMap(host.include);
    makefile.variables
      .set("CURDIR", [absolute(cwd)])
      .set("MAKEFILE_LIST", [files.map(([path]) => absolute(path)).join(" ")]);
    for (const [, variable = "", value = ""] of operands.flatMap((word) => [...word.matchAll(/^(\w+)=(.*)$/gs)])) {
      makefile.variables.set(variable, [value]);
      noteVariable(variable, [value], call);
    }
    for (const [path, text] of files) makefile.read(path, text);
    const goals = operands.filter((word) => !/^\w+=|^\d+$/.test(word));
    makeGoals(goals.length > 0 ? goals : defaultGoals(makefile), makefile, call);
    if (files.length === 0 || makefile.incomplete || goals.some(isVague)) runUnknownTool([], call, "a Makefile");
  }
}

function hostFor(call: Call): MakeHost {
  const { tree, root } = call.ledger;
  const included = new Set<string>();
  const found = (pattern: string): readonly string[] => locate(tree, pattern, call.cwd, root).paths;
  return {
    shell: (line) => (runLine(line, call) ?? [ANY]).join(" "),
    wildcard: (pattern) => found(pattern).map((path) => posix.relative(absolute(call.cwd), absolute(path))),
    absolute: (path) => resolveValue(call.cwd, path),
    include: (pattern) =>
      found(pattern).flatMap((path) => {
        if (included.size === included.add(path).size) return [];
        call.ledger.installed(path, call.why);
        return [[path, tree.text(path) ?? ""] as const];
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
  let comparisons = 0;
  for (const [goal, patternsUsed] of pending) {
    if (!mayGoOn(outer)) return;
    comparisons += targets.length + makefile.rules.length;
    if (comparisons > MAX_COMPARISONS) {
      reachAnything(outer, "a Makefile with too many targets to follow");
      return;
    }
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
          Array.from({ length: MAX_CHOICES }, (_, choice) => makefile.expand(text, locals, choice)),
        );
        for (const command of lines)
          runLine(command.replace(/^[ \t@+-]+/gm, ""), { ...call, why: { ...call.why, line } });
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
