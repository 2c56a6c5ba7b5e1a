import type { Why } from "../../../effects/effect.js";
import { absolute } from "../../../effects/text.js";
import { remember } from "../../../tree/remember.js";
import type { Environment } from "../path-text.js";
import { is, type Token } from "../tokens.js";
import type { Definition, Definitions } from "./definitions.js";
import type { Effects } from "./effects.js";
import type { Call } from "./functions.js";
import { bounded } from "./macros.js";
import { Scope } from "./scope.js";
import { type Context, evaluate } from "./statements.js";
import { ANYTHING, anyOf, NOTHING, type RustValue, widen } from "./value.js";

const STANDARD_MODULE = /^(fs|env|io|process|path|iter|str|mem|glob)$/;

export interface Launch {
  readonly cwd: string;
  readonly environment: Environment;
  readonly why: Why;
}

/** Told the position and last value of each argument that a function changed. */
type OnChange = (index: number, after: RustValue) => void;

/** Reads a program the way it would run, with sets of strings for values, to find the paths that it uses. */
export class Program {
  readonly effects: Effects;
  readonly #definitions: Definitions;
  readonly #launch: Launch;
  /** The arguments of the calls in progress. */
  readonly #active = new Map<Definition, (readonly RustValue[])[]>();
  readonly #results = new Map<Definition, Map<string, RustValue>>();

  constructor(definitions: Definitions, launch: Launch, effects: Effects) {
    this.#definitions = definitions;
    this.#launch = launch;
    this.effects = effects;
  }

  /** Runs `main`, then whatever else is among `own` and was not seen to be called, with unknown arguments. */
  run(own: ReadonlySet<string>): void {
    const everything = [
      ...this.definitionsOf("main"),
      ...[...this.#definitions].flatMap(([name, all]) => (name.endsWith("!") ? [] : all)),
    ];
    for (const definition of everything) {
      if (own.has(definition.file) && !this.#results.has(definition)) this.invoke([definition], []);
    }
  }

  definitionsOf(name: string): readonly Definition[] {
    return this.#definitions.get(name) ?? [];
  }

  functionsAt(qualifier: string, name: string): readonly Definition[] {
    if (STANDARD_MODULE.test(qualifier)) return [];
    const type = /^[A-Z]/.test(qualifier) ? qualifier : undefined;
    return this.definitionsOf(name).filter(({ owner }) => owner === type || (type === "Self" && owner !== undefined));
  }

  /** Undefined when there is nothing to call. Namesakes are all called, as under different `cfg`s. */
  invoke(definitions: readonly Definition[], args: readonly RustValue[], onChange?: OnChange): RustValue | undefined {
    return definitions.length === 0 ? undefined : anyOf(definitions.map((each) => this.#invoke(each, args, onChange)));
  }

  /** Evaluates every rule of a macro, with each of its variables standing for all the operands. */
  expand(macros: readonly Definition[], operands: RustValue, scope: Scope): RustValue | undefined {
    if (macros.length === 0) return undefined;
    const values = macros.map((macro) => {
      if (this.#active.has(macro)) return operands;
      this.#active.set(macro, []);
      const bodies = macro.body.filter((_, at) => is(macro.body[at - 1], "=>"));
      const value = scope.maybe((inner) => {
        inner.bind(variablesIn(macro.body), operands.texts.length > 0 ? operands : ANYTHING);
        return anyOf(bodies.map(({ items }) => evaluate(items, { program: this, scope: inner })));
      });
      this.#active.delete(macro);
      return value;
    });
    return anyOf(values);
  }

  call(name: Token, args: readonly RustValue[], context: Context, isMacro = false): Call {
    const { cwd, environment } = this.#launch;
    // A macro sees the environment of the crate that it is compiled in, which may be a dependency.
    const compiledIn: Environment =
      isMacro && name.text.endsWith("env")
        ? new Map([...environment, ["CARGO_MANIFEST_DIR", [absolute(context.scope.frame.root)]]])
        : environment;
    const why = this.why(isMacro ? `${name.text}!` : name.text, name, context);
    return { name: name.text, args, why, cwd, environment: compiledIn, effects: this.effects };
  }

  why(rule: string, { line }: Token, { scope }: Context): Why {
    return { rule, file: scope.frame.file, line, from: this.#launch.why };
  }

  bounded(value: RustValue, token: Token, context: Context): RustValue {
    return bounded(value, { effects: this.effects, why: this.why("computes many paths", token, context) });
  }

  #invoke(definition: Definition, given: readonly RustValue[], onChange?: OnChange): RustValue {
    const { cwd } = this.#launch;
    const callers = this.#active.get(definition) ?? [];
    // A recursion is entered once more, with all that its arguments may grow to.
    if (callers.length > 1) return NOTHING;
    const args = definition.parameters.map((_, index) => {
      const [outer, arg] = [callers[0]?.[index], given[index] ?? ANYTHING];
      return outer ? widen(outer, arg, cwd) : arg;
    });
    const results = remember(this.#results, definition, () => new Map<string, RustValue>());
    const key = JSON.stringify([this.effects.folders.size, args.map(({ texts, items }) => [texts, items?.length])]);
    this.effects.spend(key.length >> 4);
    const known = args.some(({ command }) => command) ? undefined : results.get(key);
    if (known) return known;

    const parameters = new Scope({ file: definition.file, root: definition.root, cwd, returned: [] });
    for (const [index, names] of definition.parameters.entries()) parameters.bind(names, args[index] as RustValue);
    this.#active.set(definition, [...callers, args]);
    const value = parameters.maybe((scope) => evaluate(definition.body, { program: this, scope }));
    this.#active.set(definition, callers);

    const result = anyOf([value, ...parameters.frame.returned]);
    let reusable = result.command === undefined && callers.length === 0;
    for (const [index, [name = ""]] of definition.parameters.entries()) {
      const after = parameters.get(name);
      if (after === undefined || after === args[index]) continue;
      reusable = false;
      onChange?.(index, after);
    }
    if (reusable) results.set(key, result);
    return result;
  }
}

function variablesIn(tokens: readonly Token[]): string[] {
  return tokens.flatMap((token, at) =>
    token.kind === "word" && is(tokens[at - 1], "$") ? token.text : variablesIn(token.items),
  );
}
