// Recipes are shell, so any step can be one. Reads also have spellings of make's own.
import { posix } from "node:path";
import { relative } from "../draft.mjs";
import { choicesOf } from "../plan.mjs";

const rule = (header, ...recipe) => [header, ...recipe.map((line) => `\t${line}`)].join("\n");

function reading(at, target) {
  const { random, draft } = at;
  const [folder, name] = [draft.folder(random), draft.name("V")];
  draft.data([folder], "a.txt");
  const [parent, file] = [folder, `${folder}/a.txt`].map((path) => relative(at.cwds, path));
  const use = rule(`${target}:`, `cat $(${name})`);
  return random.pick([
    rule(`${target}: ${file}`, "cat $<"),
    rule(`${target}: $(wildcard ${parent}/*.txt)`, "cat $^ /dev/null"),
    rule(`${target}:`, `cat $(addprefix ${parent}/,a.txt)`),
    rule(`${target}:`, `$(foreach each,${parent},cat $(each)/a.txt;)`),
    rule(`${target}:`, `echo $(shell cat ${file})`),
    rule(`${target}:`, `echo $(file < ${file})`),
    `${name} ${random.pick(["=", ":=", "?=", "+="])} ${file}\n${use}`,
    `${name} = $(${name}_DIR)/a.txt\n${name}_DIR = ${parent}\n${use}`,
    `${name} := $(patsubst %.in,%.txt,${parent}/a.in)\n${use}`,
    `${name}_IN = ${parent}/a.in\n${name} = $(${name}_IN:.in=.txt)\n${use}`,
    `${name} := $(shell find ${parent} -type f)\n${use}`,
    `ifdef NOT_SET\n${name} = none\nelse\n${name} = ${file}\nendif\n${use}`,
    `${target}: ${name} = ${file}\n${use}`,
    `export ${name} = ${file}\n${rule(`${target}:`, `cat $$${name}`)}`,
    `define ${name}\ncat $(1)/a.txt\nendef\n${rule(`${target}:`, `$(call ${name},${parent})`)}`,
    `${target}: a.${name}\n${rule(`%.${name}: ${parent}/%.txt`, "cat $<")}`,
  ]);
}

/** Writes a makefile with a target for each step. Gives the goals to ask for. */
export function makefile(at, path, steps) {
  const { random, draft } = at;
  const targets = steps.map(() => draft.name("part"));
  const rules = steps.map((step, index) => {
    const own = choicesOf(step);
    if (step.kind === "read" && own.chance(0.6)) return reading({ ...at, random: own }, targets[index]);
    const recipe = at.writeSteps(at, [step]).join("; ");
    return rule(`${targets[index]}:`, recipe.replaceAll("$", "$$$$"));
  });
  if (random.chance(0.25)) {
    const included = posix.join(posix.dirname(path), `${draft.name("rules")}.mk`);
    draft.files[included] = `${rules.pop()}\n`;
    rules.push(`${random.pick(["include", "-include"])} ${relative(at.cwds, included)}`);
  }
  draft.files[path] = `${[rule(`all: ${targets.join(" ")}`, `echo ${draft.mark(path)}`), ...rules].join("\n")}\n`;
  return random.pick([[], ["all"]]);
}
