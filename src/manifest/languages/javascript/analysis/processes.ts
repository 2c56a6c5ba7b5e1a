import type { TaggedTemplateExpression } from "oxc-parser";
import type { Variables } from "../../../effects/effect.js";
import { because, foldersNamed } from "../../../effects/site.js";
import { ANY, combine, commandLines, isVague, SUPPLIED } from "../../../effects/text.js";
import { flatten, methodName } from "./calls.js";
import { type CodeSite, handOver } from "./escapes.js";
import { keysOf } from "./library-results.js";
import { membersOf } from "./members.js";
import { type JsValue, libraryNames, textsOf } from "./values.js";

export const SPAWNERS =
  /^(child_process|execa|cross-spawn|shelljs|tinyexec|nano-spawn|zx|@actions\/exec|[bB]un\.spawn)/;

/** `exec(line)`, `spawn(program, args)` and `spawn([program, ...args])`, each with options at the end. */
export function start(name: string, [first = [], ...rest]: readonly JsValue[][], code: CodeSite): void {
  const { evaluator } = code;
  const cwds = foldersIn([...first, ...rest.flat()], code);
  const isOptions = (value: JsValue): boolean =>
    typeof value !== "string" && value.kind === "literal" && value.node.type !== "ArrayExpression";
  const words = [first, ...rest.slice(0, 1)].flatMap((values) =>
    wordsIn(
      values.filter((value) => !isOptions(value)),
      code,
    ),
  );
  // A variable's name says nothing of its use.
  const environments = membersOf(rest.flat().filter(isOptions), "env", evaluator).filter(isOptions);
  const variables = keysOf(environments).flatMap(
    (variable): Variables =>
      isVague(variable) ? [] : [[variable, textsOf(membersOf(environments, variable, evaluator))]],
  );
  handOver(environments, code, "environment");
  runAll(/^(fork|execaNode)$/.test(name) ? [["node"], ...words] : words, code, cwds, variables);
}

/** The possible values of each word. A list whose order is lost gives all its items. */
function wordsIn(values: readonly JsValue[], code: CodeSite): string[][] {
  const { evaluator } = code;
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

export function runAll(
  words: readonly (readonly string[])[],
  code: CodeSite,
  cwds = code.evaluator.cwds,
  variables?: Variables,
): void {
  const lines = words.length === 0 ? [] : commandLines(words.map((choices) => (choices.length > 0 ? choices : [ANY])));
  for (const [program = SUPPLIED, ...args] of lines) {
    const command = /\s/.test(program) ? [program, ...args].join(" ") : [program, ...args];
    for (const cwd of cwds) code.ledger.spawn(command, cwd, code.why, variables);
  }
}

/** The `$` of zx, execa and Bun runs its text in a shell. */
export function followTemplate({ tag, quasi }: TaggedTemplateExpression, code: CodeSite): void {
  const { evaluator, module } = code;
  const callee = tag.type === "CallExpression" ? tag.callee : tag;
  const parts = quasi.quasis.flatMap(({ value }, index) => {
    const inner = quasi.expressions[index];
    return [[value.cooked ?? value.raw], ...(inner ? [flatten(evaluator.values(inner, module), evaluator)] : [])];
  });
  const isShell =
    /^\$+$/.test(methodName(callee) ?? "") ||
    libraryNames(evaluator.values(callee, module)).some((name) => SPAWNERS.test(name));
  const options = tag.type === "CallExpression" ? evaluator.values(tag.arguments[0], module) : [];
  if (isShell) runAll([combine(parts)], because(code, "$"), foldersIn(options, code));
  else handOver(combine(parts), code);
}

/** The folders that a `cwd` option names, or else the process's own. */
export function foldersIn(options: readonly JsValue[], code: CodeSite): readonly string[] {
  const { evaluator } = code;
  const objects = options.filter(
    (value) => typeof value !== "string" && value.kind === "literal" && value.node.type === "ObjectExpression",
  );
  const given = textsOf(membersOf(objects, "cwd", evaluator));
  return given.length === 0
    ? evaluator.cwds
    : evaluator.cwds.flatMap((cwd) => given.flatMap((value) => foldersNamed(value, { ...code, cwd })));
}
