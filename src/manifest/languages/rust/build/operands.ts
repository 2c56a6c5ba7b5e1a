import { ANY } from "../../../effects/text.js";
import { is, splitAtCommas, type Token } from "../tokens.js";
import { callFunction, FINDS_WORKSPACE, foldersAbove } from "./functions.js";
import { callMacro } from "./macros.js";
import { callMethod, isStandardMethod } from "./methods.js";
import { type Context, evaluate, evaluateBlock, type Parsed } from "./statements.js";
import { ANYTHING, anyOf, listOf, NOTHING, partOf, type RustValue } from "./value.js";

/** A literal, name, call or bracket, with the fields and method calls after it. `start` is its first part, if known. */
export function evaluateOperand(tokens: readonly Token[], from: number, context: Context, start?: Parsed): Parsed {
  const first = tokens[from] as Token;
  let [value, at] = start ?? primary(tokens, from, context);
  // After a block, a bracket begins the next statement.
  const isBlock = start !== undefined || is(first, "{");
  let variable = first.kind === "word" && at === from + 1 ? first.text : undefined;
  let whole = true;
  for (;;) {
    value = context.program.bounded(value, first, context);
    if (is(tokens[at], "?")) at++;
    else if (is(tokens[at], "[") && !isBlock) {
      value = is(tokens[at]?.items[0], "..") ? value : partOf(value);
      whole = false;
      at++;
    } else if (is(tokens[at], ".") && tokens[at + 1]?.kind === "word") {
      const name = tokens[at + 1] as Token;
      at = afterGenerics(tokens, at + 2);
      if (is(tokens[at], "(")) {
        value = method(
          value,
          name,
          tokens[at++] as Token,
          variable === undefined ? undefined : { variable, whole },
          context,
        );
        variable = undefined;
      } else {
        value = field(value, name.text, context);
        whole = false;
      }
    } else return [value, at];
  }
}

function field(value: RustValue, name: string, { program, scope }: Context): RustValue {
  if (FINDS_WORKSPACE.test(name)) return anyOf([partOf(value), foldersAbove(program.effects.crate, scope.frame.cwd)]);
  return value.fields?.[Number(name)] ?? partOf(value);
}

function afterGenerics(tokens: readonly Token[], from: number): number {
  if (!is(tokens[from], "::") || !is(tokens[from + 1], "<")) return from;
  let at = from + 2;
  for (let depth = 1; depth > 0 && at < tokens.length; at++)
    depth += is(tokens[at], "<") ? 1 : is(tokens[at], ">") ? -1 : 0;
  return at;
}

function primary(tokens: readonly Token[], from: number, context: Context): Parsed {
  const token = tokens[from] as Token;
  if (token.kind === "string") return [{ texts: [token.text] }, from + 1];
  if (is(token, "{")) return [evaluateBlock(token, context), from + 1];
  if (token.kind === "group") {
    const parts = evaluateEach(token, context);
    return [
      is(token, "[") ? listOf(parts) : parts.length < 2 ? anyOf(parts) : { ...partOf(anyOf(parts)), fields: parts },
      from + 1,
    ];
  }
  const [qualifier, name, at] = pathAt(tokens, from);
  const next = tokens[at];
  if (is(next, "!") && tokens[at + 1]?.kind === "group") return [macro(name, tokens[at + 1] as Token, context), at + 2];
  if (next && is(next, "(")) {
    const value = callNamed(qualifier, name, evaluateEach(next, context), context, next);
    return [value, at + 1];
  }
  if (next && is(next, "{") && /^[A-Z]/.test(name.text)) {
    const fields = splitAtCommas(next.items).map((part) => evaluate(is(part[1], ":") ? part.slice(2) : part, context));
    return [partOf(anyOf(fields)), at + 1];
  }
  return [valueNamed(name.text, context), at];
}

/** The last two names of `a::b::<T>::c`, and the position after it. */
function pathAt(tokens: readonly Token[], from: number): [qualifier: string, name: Token, next: number] {
  let [qualifier, name] = ["", tokens[from] as Token];
  let at = afterGenerics(tokens, from + 1);
  while (is(tokens[at], "::") && tokens[at + 1]?.kind === "word") {
    [qualifier, name] = [name.text, tokens[at + 1] as Token];
    at = afterGenerics(tokens, at + 2);
  }
  return [qualifier, name, at];
}

function valueNamed(name: string, context: Context): RustValue {
  if (/^\d+$/.test(name)) return { texts: [name] };
  if (/^(None|true|false)$/.test(name)) return NOTHING;
  return context.scope.get(name) ?? context.program.invoke(context.program.definitionsOf(`=${name}`), []) ?? ANYTHING;
}

function evaluateEach(group: Token, context: Context): RustValue[] {
  return splitAtCommas(group.items).map((part) => evaluate(part, context));
}

function callNamed(
  qualifier: string,
  name: Token,
  args: readonly RustValue[],
  context: Context,
  brackets?: Token,
): RustValue {
  const { program, scope } = context;
  const closure = qualifier === "" ? scope.get(name.text) : undefined;
  const own = program.functionsAt(qualifier, name.text);
  const value = program.invoke(own, args, (index, after) => writeBack(brackets, index, after, context));
  // `tonic::compile` is not the script's own `compile`.
  const namesOwn =
    /^([A-Z]|$|(crate|self|super)$)/.test(qualifier) ||
    own.some(({ file }) => file.replaceAll("-", "_").includes(qualifier));
  if (value && !closure && namesOwn) return value;
  // `Path::parent` and its kin are methods, called by their full name.
  if (
    /^(Path|PathBuf|DirEntry|Result|Option|String|str|ToString|ToOwned|Into|Clone)$/.test(qualifier) &&
    args[0] &&
    isStandardMethod(name.text)
  ) {
    return callMethod(args[0], program.call(name, args.slice(1), context)).result;
  }
  return anyOf([callFunction(qualifier, program.call(name, args, context)), closure ?? NOTHING, value ?? NOTHING]);
}

/** What a function did to an argument that was lent to it with `&mut`. */
function writeBack(brackets: Token | undefined, index: number, after: RustValue, { scope }: Context): void {
  const part = splitAtCommas(brackets?.items ?? [])[index] ?? [];
  const name = part.length === 1 ? part[0] : is(part[1], "mut") ? part[2] : undefined;
  const before = name?.kind === "word" ? scope.get(name.text) : undefined;
  if (name && before) scope.assign(name.text, anyOf([before, after]));
}

interface Holder {
  readonly variable: string;
  /** False when the receiver is only a field or an item of the variable. */
  readonly whole: boolean;
}

function method(
  receiver: RustValue,
  name: Token,
  brackets: Token,
  holder: Holder | undefined,
  context: Context,
): RustValue {
  const { program, scope } = context;
  const item = partOf(receiver);
  const args = splitAtCommas(brackets.items).map((part) => {
    const [qualifier, last, end] = part[0]?.kind === "word" ? pathAt(part, 0) : ["", name, -1];
    const isFunction = end === part.length && /^[a-z]/.test(last.text) && /map|then|each|else/.test(name.text);
    return isFunction && (qualifier !== "" || !scope.get(last.text))
      ? callNamed(qualifier, last, [item], context)
      : evaluate(part, context, item);
  });
  const store = (after: RustValue): void => {
    const before = holder && scope.get(holder.variable);
    if (before)
      scope.assign(holder.variable, program.bounded(holder.whole ? after : anyOf([before, after]), name, context));
  };
  const own = program.definitionsOf(name.text).filter(({ parameters }) => parameters[0]?.[0] === "self");
  const value = program.invoke(own, [receiver, ...args], (index, after) => {
    if (index === 0) store(anyOf([receiver, after]));
    else writeBack(brackets, index - 1, after, context);
  });
  if (value && !isStandardMethod(name.text) && !receiver.texts.includes(ANY)) return value;
  const outcome = callMethod(receiver, program.call(name, args, context));
  if (outcome.receiver) {
    store(outcome.receiver);
    if (!holder?.whole) program.effects.escape(anyOf(args), program.why(name.text, name, context));
  }
  return anyOf([outcome.result, value ?? NOTHING]);
}

function macro(name: Token, brackets: Token, context: Context): RustValue {
  const { program, scope } = context;
  const named = new Map<string, RustValue>();
  const args = splitAtCommas(brackets.items).map((part) => {
    if (!is(part[1], "=")) return evaluate(part, context);
    const value = evaluate(part.slice(2), context);
    named.set(part[0]?.text ?? "", value);
    return value;
  });
  const own = program.expand(program.definitionsOf(`${name.text}!`), partOf(anyOf(args)), scope);
  return own ?? callMacro(program.call(name, args, context, true), (key) => named.get(key) ?? valueNamed(key, context));
}
