import type { TaggedTemplateExpression } from "oxc-parser";
import { followCommand } from "../../../commands/index.js";
import { because } from "../../../effects/site.js";
import { ANY, combine, SUPPLIED } from "../../../effects/text.js";
import { foldersNamed } from "../../shell/state.js";
import { flatten, methodName } from "./calls.js";
import { handOver, type Scene } from "./escapes.js";
import { membersOf } from "./members.js";
import { libraryNames, textsOf, type Value } from "./values.js";

export const SPAWNERS =
  /^(child_process|execa|cross-spawn|shelljs|tinyexec|nano-spawn|zx|@actions\/exec|[bB]un\.spawn)/;

/** `exec(line)`, `spawn(program, args)` and `spawn([program, ...args])`, each with options at the end. */
export function start(name: string, [first = [], ...rest]: readonly Value[][], scene: Scene): void {
  const { evaluator } = scene;
  const cwds = foldersIn([...first, ...rest.flat()], scene);
  const isOptions = (value: Value): boolean =>
    typeof value !== "string" && value.kind === "literal" && value.node.type !== "ArrayExpression";
  const words = [first, ...rest.slice(0, 1)].flatMap((values) =>
    wordsIn(
      values.filter((value) => !isOptions(value)),
      scene,
    ),
  );
  handOver(membersOf(rest.flat().filter(isOptions), "env", evaluator).filter(isOptions), scene, "environment");
  runAll(/^(fork|execaNode)$/.test(name) ? [["node"], ...words] : words, scene, cwds);
}

/** The possible values of each word. A list whose order is lost gives all its items. */
function wordsIn(values: readonly Value[], scene: Scene): string[][] {
  const { evaluator } = scene;
  const texts = values.filter((value) => typeof value === "string");
  const lists = values.flatMap((value) => {
    if (typeof value === "string") return [];
    if (value.kind !== "literal" || value.node.type !== "ArrayExpression")
      return flatten([value], evaluator).map((word) => [word]);
    return value.node.elements.flatMap((item) => {
      const words = evaluator.texts(item, value.module);
      return item?.type === "SpreadElement" ? words.map((word) => [word]) : [words];
    });
  });
  return texts.length > 0 ? [texts, ...lists] : lists;
}

export function runAll(words: readonly (readonly string[])[], scene: Scene, cwds = scene.evaluator.cwds): void {
  const count = Math.max(0, ...words.map((choices) => choices.length));
  for (let n = 0; n < count; n++) {
    const [program = SUPPLIED, ...args] = words.map((choices) => choices[n % choices.length] ?? ANY);
    const command = /\s/.test(program) ? [program, ...args].join(" ") : [program, ...args];
    for (const cwd of cwds) followCommand(command, scene.why, scene.ledger, cwd);
  }
}

/** The `$` of zx, execa and Bun runs its text in a shell. */
export function followTemplate({ tag, quasi }: TaggedTemplateExpression, scene: Scene): void {
  const { evaluator, module } = scene;
  const callee = tag.type === "CallExpression" ? tag.callee : tag;
  const parts = quasi.quasis.flatMap(({ value }, index) => {
    const inner = quasi.expressions[index];
    return [[value.cooked ?? value.raw], ...(inner ? [flatten(evaluator.values(inner, module), evaluator)] : [])];
  });
  const isShell =
    /^\$+$/.test(methodName(callee) ?? "") ||
    libraryNames(evaluator.values(callee, module)).some((name) => SPAWNERS.test(name));
  const options = tag.type === "CallExpression" ? evaluator.values(tag.arguments[0], module) : [];
  if (isShell) runAll([combine(parts)], because(scene, "$"), foldersIn(options, scene));
  else handOver(combine(parts), scene);
}

/** The folders that a `cwd` option names, or else the process's own. */
export function foldersIn(options: readonly Value[], scene: Scene): readonly string[] {
  const { evaluator } = scene;
  const objects = options.filter(
    (value) => typeof value !== "string" && value.kind === "literal" && value.node.type === "ObjectExpression",
  );
  const given = textsOf(membersOf(objects, "cwd", evaluator));
  return given.length === 0
    ? evaluator.cwds
    : evaluator.cwds.flatMap((cwd) => given.flatMap((value) => foldersNamed(value, { ...scene, cwd })));
}
