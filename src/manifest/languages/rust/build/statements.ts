import { concatText } from "../path-text.js";
import { find, is, type Token } from "../tokens.js";
import { namesBoundBy, parametersOf } from "./definitions.js";
import { evaluateOperand } from "./operands.js";
import type { Program } from "./program.js";
import type { Scope } from "./scope.js";
import { ANYTHING, anyOf, combine, NOTHING, partOf, type RustValue } from "./value.js";

export interface Context {
  readonly program: Program;
  readonly scope: Scope;
}

/** A value, and the position after the tokens that gave it. */
export type Parsed = readonly [value: RustValue, next: number];

/** Items are collected beforehand, and evaluated where they are used. */
const ITEM = /^(fn|struct|enum|impl|trait|mod|macro_rules)$/;
const DECLARATION = /^(use|static)$/;
const MODIFIER = /^(mut|ref|move|unsafe|async|pub|continue|dyn|extern|else)$/;

/**
 * Evaluates statements or an expression, and gives the value of what follows the last semicolon. Every branch is
 * taken. `input` is what a closure among the tokens is called with.
 */
export function evaluate(tokens: readonly Token[], context: Context, input: RustValue = ANYTHING): RustValue {
  context.program.effects.spend(tokens.length + 1);
  let values: RustValue[] = [];
  let adding = false;
  for (let at = 0; at < tokens.length; ) {
    if (is(tokens[at], ";")) values = [];
    if (is(tokens[at], "+")) adding = true;
    const [value, next] = step(tokens, at, context, input);
    if (value !== NOTHING) {
      const left = adding ? values.pop() : undefined;
      values.push(
        left ? context.program.bounded(combine(left, value, concatText), tokens[at] as Token, context) : value,
      );
      adding = false;
    }
    at = next;
  }
  return anyOf(values);
}

export function evaluateBlock(block: Token | undefined, { program, scope }: Context): RustValue {
  return scope.maybe((inner) => evaluate(block?.items ?? [], { program, scope: inner }));
}

function step(tokens: readonly Token[], at: number, context: Context, input: RustValue): Parsed {
  const token = tokens[at] as Token;
  if (token.kind === "sign") {
    if (is(token, "#") && is(tokens[at + 1], "[")) return [NOTHING, at + 2];
    const startsOperand = at === 0 || is(tokens[at - 1], "move") || tokens[at - 1]?.kind === "sign";
    return startsOperand && /^\|\|?$/.test(token.text) ? closure(tokens, at, context, input) : [NOTHING, at + 1];
  }
  if (token.kind !== "word") return evaluateOperand(tokens, at, context);
  const { text } = token;
  if (MODIFIER.test(text) || (text === "const" && !is(tokens[at + 2], ":"))) return [NOTHING, at + 1];
  if (ITEM.test(text)) return [NOTHING, find(tokens, at, "{", ";") + 1];
  if (DECLARATION.test(text) || text === "const") return [NOTHING, find(tokens, at, ";")];
  if (text === "as") return [NOTHING, at + 2];
  if (text === "let") return binding(tokens, at, find(tokens, at, ";"), context);
  if (text === "return" || text === "break") return leave(tokens, at, context);
  if (/^(if|while|for|loop|match)$/.test(text))
    return evaluateOperand(tokens, at, context, control(tokens, at, context));
  return assignment(tokens, at, context) ?? evaluateOperand(tokens, at, context);
}

function binding(tokens: readonly Token[], at: number, end: number, context: Context): Parsed {
  const equals = find(tokens, at, "=", ";");
  const value = evaluate(tokens.slice(equals + 1, end), context);
  const pattern = tokens.slice(at + 1, equals);
  const names = namesBoundBy(pattern);
  const parts = is(pattern[0], "(") ? parametersOf(pattern[0]?.items ?? []) : [];
  context.scope.bind(names, names.length > 1 ? partOf(value) : value);
  if (parts.length === value.fields?.length) {
    for (const [index, part] of parts.entries()) context.scope.bind(part, value.fields[index] ?? value);
  }
  return [NOTHING, end];
}

function assignment(tokens: readonly Token[], at: number, context: Context): Parsed | undefined {
  let sign = at + 1;
  while (is(tokens[sign], ".") || is(tokens[sign], "[")) sign += is(tokens[sign], ".") ? 2 : 1;
  if (!is(tokens[sign], "=") && !is(tokens[sign], "+=")) return undefined;
  const { scope, program } = context;
  const target = tokens[at] as Token;
  const end = find(tokens, sign, ";");
  const before = scope.get(target.text) ?? NOTHING;
  const right = evaluate(tokens.slice(sign + 1, end), context);
  const value = program.bounded(is(tokens[sign], "+=") ? combine(before, right, concatText) : right, target, context);
  const whole = sign === at + 1 && !is(tokens[at - 1], "*");
  // A field or a reference may be read through a name that is not followed.
  if (!whole) program.effects.escape(value, program.why("stores a path", target, context));
  scope.assign(target.text, whole ? value : anyOf([before, value]));
  return [NOTHING, end];
}

function leave(tokens: readonly Token[], at: number, context: Context): Parsed {
  const end = find(tokens, at, ";");
  const value = evaluate(tokens.slice(at + 1, end), context);
  context.scope.frame.returned.push(value);
  return [NOTHING, end];
}

/** A closure's body reaches to the end of the expression. It is evaluated where it stands. */
function closure(tokens: readonly Token[], at: number, { program, scope }: Context, input: RustValue): Parsed {
  const bar = is(tokens[at], "||") ? at : find(tokens, at + 1, "|");
  const start = is(tokens[bar + 1], "->") ? find(tokens, bar, "{") : bar + 1;
  const end = find(tokens, start, ";");
  const value = catchingExits(scope, () =>
    scope.repeatedly((inner) => {
      inner.bind(parametersOf(tokens.slice(at + 1, bar)).flat(), input);
      return evaluate(tokens.slice(start, end), { program, scope: inner });
    }),
  );
  return [value, end];
}

/** Adds the values of `return` and `break` in a closure or loop to its own. */
function catchingExits({ frame }: Scope, run: () => RustValue): RustValue {
  const before = frame.returned.length;
  const value = run();
  return anyOf([value, ...frame.returned.slice(before)]);
}

function control(tokens: readonly Token[], at: number, context: Context): Parsed {
  const { program, scope } = context;
  const keyword = (tokens[at] as Token).text;
  const end = bodyAfter(tokens, keyword === "for" ? find(tokens, at, "in") : at);
  const [head, body] = [tokens.slice(at + 1, end), tokens[end]?.items ?? []];
  if (keyword === "match") return [arms(body, evaluate(head, context), context), end + 1];
  const run = (inner: Scope): RustValue => {
    const inside = { program, scope: inner };
    const over = find(head, 0, "in");
    if (keyword === "for")
      inner.bind(namesBoundBy(head.slice(0, over)), partOf(evaluate(head.slice(over + 1), inside)));
    else conditions(head, inside);
    return evaluate(body, inside);
  };
  if (keyword !== "if") {
    const value = catchingExits(scope, () => scope.repeatedly(run));
    return [keyword === "loop" ? value : NOTHING, end + 1];
  }
  const value = scope.maybe(run);
  if (!is(tokens[end + 1], "else") || !is(tokens[end + 2], "{")) return [value, end + 1];
  return [anyOf([value, evaluateBlock(tokens[end + 2], context)]), end + 3];
}

/** The braces of a pattern, as in `if let Point { x } = p`, are not the body. */
function bodyAfter(tokens: readonly Token[], from: number): number {
  let at = find(tokens, from, "{", "let");
  while (is(tokens[at], "let")) at = find(tokens, find(tokens, at, "="), "{", "let");
  return at;
}

function conditions(head: readonly Token[], context: Context): void {
  for (let at = 0; at < head.length; ) {
    const end = find(head, at, "&&");
    if (is(head[at], "let")) binding(head, at, end, context);
    else evaluate(head.slice(at, end), context);
    at = end + 1;
  }
}

function arms(tokens: readonly Token[], subject: RustValue, { program, scope }: Context): RustValue {
  const values: RustValue[] = [];
  for (let at = 0; at < tokens.length; ) {
    const arrow = find(tokens, at, "=>");
    const next = find(tokens, arrow + 1, "=>");
    const comma = arrow + 1 + tokens.slice(arrow + 1, next).findLastIndex((token) => is(token, ","));
    const end = next === tokens.length ? next : comma > arrow ? comma : Math.min(endOfBlocks(tokens, arrow) + 1, next);
    const pattern = tokens.slice(at, arrow);
    const arm = (inner: Scope): RustValue => {
      inner.bind(namesBoundBy(pattern), subject);
      conditions(pattern.slice(find(pattern, 0, "if") + 1), { program, scope: inner });
      return evaluate(tokens.slice(arrow + 1, end), { program, scope: inner });
    };
    values.push(scope.maybe(arm));
    at = end;
  }
  return anyOf(values);
}

/** An arm needs no comma after braces. */
function endOfBlocks(tokens: readonly Token[], arrow: number): number {
  let at = find(tokens, arrow, "{");
  while (is(tokens[at + 1], "else")) at = find(tokens, at + 1, "{");
  return at;
}
