import { concatText, joinText } from "../path-text.js";
import { type Call, environmentValue } from "./functions.js";
import { ANYTHING, anyOf, combine, listOf, NOTHING, type RustValue } from "./value.js";

const SILENT =
  /^((debug_)?assert\w*|eprint(ln)?|panic|unreachable|unimplemented|todo|matches|cfg|bail|ensure|anyhow|compile_error)$/;
const PLACEHOLDER = /(\{\{|\}\}|\{[^{}]*\})/;

/** `named` gives the value of a name inside a format string. */
export function callMacro(call: Call, named: (name: string) => RustValue): RustValue {
  const { name, args, effects, why } = call;
  const [first = NOTHING] = args;
  if (SILENT.test(name)) return NOTHING;
  if (name === "vec") return listOf(args);
  if (name === "dbg" || name === "try") return first;
  if (name === "env" || name === "option_env") return environmentValue(first, call.environment);
  if (name === "concat")
    return args.reduce((text, part) => bounded(combine(text, part, concatText), call), { texts: [""] });
  if (name === "format" || name === "format_args") return format(args, named, call);
  // In code that a macro emits, the path is relative to a source file of the crate that uses it.
  if (name.startsWith("include")) effects.escape(combine(ANYTHING, first, joinText), why);
  else if (name === "print" || name === "println") effects.print(format(args, named, call), why);
  else if (name === "write" || name === "writeln") {
    const text = format(args.slice(1), named, call);
    effects.print(text, why);
    effects.escape(text, why);
  } else effects.escape(anyOf(args), why);
  return ANYTHING;
}

function format(
  [template = NOTHING, ...args]: readonly RustValue[],
  named: (name: string) => RustValue,
  call: Call,
): RustValue {
  const filled = template.texts.map((text) => {
    let next = 0;
    let result: RustValue = { texts: [""] };
    for (const [index, part] of text.split(PLACEHOLDER).entries()) {
      let value: RustValue = { texts: [index % 2 === 0 ? part : part.slice(1)] };
      if (index % 2 === 1 && part !== "{{" && part !== "}}") {
        const name = (part.slice(1, -1).split(":")[0] as string).trim();
        value = /^\d*$/.test(name) ? (args[name === "" ? next++ : Number(name)] ?? ANYTHING) : named(name);
      }
      // Generated code can be longer than any text that is kept.
      if (part.length > 512 || result.texts.some((each) => each.length > 2048)) call.effects.escape(value, call.why);
      result = bounded(combine(result, value, concatText), call);
    }
    return result;
  });
  return anyOf(filled);
}

const MAX_ALTERNATIVES = 256;

/** Gives up on a value with too many alternatives, after marking all of them. */
export function bounded(value: RustValue, { effects, why }: Pick<Call, "effects" | "why">): RustValue {
  effects.spend(value.texts.reduce((sum, text) => sum + 1 + (text.length >> 6), 0));
  if (value.texts.length <= MAX_ALTERNATIVES) return value;
  effects.escape(value, why);
  const [first = "", last = ""] = [...value.texts].sort().filter((_, at, all) => at === 0 || at === all.length - 1);
  let shared = 0;
  while (shared < first.length && first[shared] === last[shared]) shared++;
  return { ...combine({ texts: [first.slice(0, shared)] }, ANYTHING, concatText), items: value.items && [] };
}
