import type { Node } from "oxc-parser";
import { parentOf } from "../../../../artifact/paths.js";
import type { Ledger } from "../../../effects/ledger.js";
import { ANY, combine, ownLocation, SUPPLIED, weightOf } from "../../../effects/text.js";
import { remember } from "../../../tree/remember.js";
import type { Tree } from "../../../tree/tree.js";
import { builtPlaces } from "../built-places.js";
import { callResult } from "./calls.js";
import { importedValues, membersOf } from "./members.js";
import { parameterValues } from "./parameters.js";
import { type Binding, type Callable, isCallable, keyOf, type Origin } from "./scopes.js";
import { collection, identityOf, type JsValue, type Module, textsOf } from "./values.js";

const MAX_STEPS = 200_000;
/** For code that can be read coarsely instead. */
export const FEW_STEPS = 10_000;
const MAX_TRIAL_STEPS = 10_000;
/** In look-ups. */
const STEP_COST = 3;
const MAX_DEPTH = 150;
const MAX_ROUNDS = 5;
const MAX_GROWTH = 16;
const MAX_VALUES = 512;
/** Each link of a chain such as `a.b().c()` is asked for again by all that follow it. */
const WORTH_KEEPING: ReadonlySet<string> = new Set(["CallExpression", "MemberExpression", "TemplateLiteral"]);

/** The possible values of each argument of a call. */
export type Arguments = readonly (readonly JsValue[])[];

class TrialOver extends Error {}

/** Works out what expressions may come to, without running them. The answer may hold too much, never too little. */
export class Evaluator {
  readonly tree: Tree;
  /** The working folders that the process may have. */
  readonly cwds: readonly string[];
  /** The arguments of the calls whose results are being worked out. */
  frames: ReadonlyMap<Callable, Arguments> = new Map();
  /** The objects whose spreads are being read. One that spreads itself adds nothing. */
  readonly spreading = new Set<Node>();
  /** Functions that take too long to read again for a call. Like a library, they may use any path that they are given. */
  readonly tooIntricate = new Set<Callable>();
  /** What has been found out about a node by its syntax alone. */
  readonly listsFolders = new Map<Callable, boolean>();
  readonly #returning: Callable[] = [];
  readonly #settled = new Map<Binding, JsValue[]>();
  readonly #settledInCall = new WeakMap<Evaluator["frames"], Map<Binding, JsValue[]>>();
  /** The answers so far for variables that depend on themselves. */
  readonly #open = new Map<Binding, { values: JsValue[]; reread: boolean }>();
  readonly #kept = new Map<Node, JsValue[]>();
  readonly #keptInCall = new WeakMap<Evaluator["frames"], Map<Node, JsValue[]>>();
  readonly #maxSteps: number;
  #steps = 0;
  #depth = 0;
  #isTrial = false;

  readonly isLaunched: boolean;

  constructor(
    { tree, isLaunched }: Pick<Ledger, "tree" | "isLaunched">,
    cwds: readonly string[],
    maxSteps = MAX_STEPS,
  ) {
    this.#maxSteps = maxSteps;
    this.isLaunched = isLaunched;
    this.tree = tree;
    this.cwds = cwds;
  }

  values(node: Node | null | undefined, module: Module): JsValue[] {
    if (!node) return [SUPPLIED];
    if (!WORTH_KEEPING.has(node.type)) return this.bounded(() => this.#evaluate(node, module));
    const kept = this.frames.size === 0 ? this.#kept : remember(this.#keptInCall, this.frames, () => new Map());
    const known = kept.get(node);
    if (known) return this.bounded(() => known);
    const values = this.bounded(() => this.#evaluate(node, module));
    if (this.#isFinal && this.spreading.size === 0) kept.set(node, values.slice());
    return values;
  }

  /** False while a recursive call or a variable that depends on itself is cut short. */
  get #isFinal(): boolean {
    for (const { reread } of this.#open.values()) if (reread) return false;
    return this.#returning.every((callable, at) => this.#returning.indexOf(callable) === at);
  }

  texts(node: Node | null | undefined, module: Module): string[] {
    return textsOf(this.values(node, module));
  }

  /** Past its bounds, an evaluation may come to anything. */
  bounded(evaluate: () => JsValue[]): JsValue[] {
    if (this.#isTrial && this.#steps > MAX_TRIAL_STEPS) throw new TrialOver();
    if (++this.#steps > this.#maxSteps || this.#depth > MAX_DEPTH) return [ANY];
    this.#depth++;
    const found = evaluate();
    const values = found.length > 1 ? distinct(found) : found.slice();
    this.#depth--;
    // Long lists of values cost as much as many steps.
    this.#steps += values.length >> 3;
    this.tree.spend(STEP_COST + weightOf(values.filter((value) => typeof value === "string")));
    return values.length > MAX_VALUES ? [...values.slice(0, MAX_VALUES), ANY] : values;
  }

  /** Does work with a small budget of its own, and tells whether that was enough. */
  attempt(work: (evaluator: Evaluator) => void): boolean {
    const trial = new Evaluator({ tree: this.tree, isLaunched: this.isLaunched }, this.cwds);
    trial.#isTrial = true;
    try {
      work(trial);
      return true;
    } catch (error) {
      if (error instanceof TrialOver) return false;
      throw error;
    } finally {
      this.#steps += trial.#steps;
    }
  }

  get exhausted(): boolean {
    return this.#steps > this.#maxSteps;
  }

  origin(origin: Origin, module: Module): JsValue[] {
    return this.bounded(() => {
      switch (origin.kind) {
        case "expression":
          return this.values(origin.node, module);
        case "import":
          return importedValues(origin.specifier, module, this);
        case "parameter":
          return parameterValues(origin.of, origin.index, module, this);
        case "member":
          return membersOf(this.origin(origin.of, module), origin.key, this);
        case "collection":
          return collection(this.origin(origin.of, module));
        default:
          return [ANY];
      }
    });
  }

  /** What a function may return, for these arguments or, without them, for any of its calls. */
  returned(callable: Callable, module: Module, args?: Arguments): JsValue[] {
    if (callable.generator) return [ANY];
    // A recursive call is taken with the arguments of all calls at once, so one within it adds nothing.
    const depth = this.#returning.filter((each) => each === callable).length;
    if (depth > 1) return [];
    const { body } = callable;
    const results = body && body.type !== "BlockStatement" ? [body] : (module.scopes.returns.get(callable) ?? []);
    this.#returning.push(callable);
    const values = this.within(callable, depth === 0 ? args : undefined, () =>
      results.flatMap((node) => this.values(node, module)),
    );
    this.#returning.pop();
    return results.length === 0 ? [SUPPLIED] : values;
  }

  /** Works inside one call of a function or, without arguments, inside any of its calls. */
  within<T>(callable: Callable, args: Arguments | undefined, work: () => T): T {
    const frames = new Map(this.frames);
    if (args) frames.set(callable, args);
    else frames.delete(callable);
    return this.#withFrames(frames, work);
  }

  #withFrames<T>(frames: Evaluator["frames"], work: () => T): T {
    const outer = this.frames;
    this.frames = frames;
    const result = work();
    this.frames = outer;
    return result;
  }

  #evaluate(node: Node, module: Module): JsValue[] {
    const inner = (child: Node | null | undefined): JsValue[] => this.values(child, module);
    const joined = (left: Node, right: Node): JsValue[] =>
      combine([this.texts(left, module), this.texts(right, module)]);
    if (isCallable(node)) return [{ kind: "literal", node, module }];
    switch (node.type) {
      case "Literal":
        return [typeof node.value === "string" ? node.value : SUPPLIED];
      case "TemplateLiteral":
        return combine(
          node.quasis.flatMap(({ value }, i) => [
            [value.cooked ?? value.raw],
            ...(node.expressions[i] ? [this.texts(node.expressions[i], module)] : []),
          ]),
        );
      case "BinaryExpression":
        return node.operator === "+" ? joined(node.left, node.right) : [SUPPLIED];
      case "AssignmentExpression":
        return node.operator === "+=" ? joined(node.left, node.right) : inner(node.right);
      case "LogicalExpression":
        return node.operator === "&&" ? inner(node.right) : [...inner(node.left), ...inner(node.right)];
      case "ConditionalExpression":
        return [...inner(node.consequent), ...inner(node.alternate)];
      case "SequenceExpression":
        return inner(node.expressions.at(-1));
      case "AwaitExpression":
        return inner(node.argument);
      case "SpreadElement":
        return membersOf(inner(node.argument), undefined, this);
      case "ChainExpression":
      case "TSAsExpression":
      case "TSSatisfiesExpression":
      case "TSNonNullExpression":
      case "TSTypeAssertion":
        return inner(node.expression);
      case "UnaryExpression":
      case "UpdateExpression":
        return [SUPPLIED];
      case "ObjectExpression":
      case "ArrayExpression":
        return [{ kind: "literal", node, module }];
      case "MetaProperty":
        return [{ kind: "library", name: "import.meta" }];
      case "Identifier":
        return this.#identifier(node, module);
      case "MemberExpression": {
        const key = keyOf(node.property, node.computed);
        const own = node.object.type === "MetaProperty" ? this.#ownPaths(key, module) : undefined;
        return own ?? membersOf(inner(node.object), key, this);
      }
      case "ImportExpression":
        return this.texts(node.source, module).flatMap((specifier) => importedValues(specifier, module, this));
      case "CallExpression":
      case "NewExpression":
        return callResult(node, module, this);
      default:
        return [ANY];
    }
  }

  #identifier(node: Node & { name: string }, module: Module): JsValue[] {
    const binding = module.scopes.binding(node);
    if (binding) return this.#variable(binding, module);
    if (node.name === "undefined") return [SUPPLIED];
    const own = node.name.startsWith("__") ? this.#ownPaths(node.name.slice(2), module) : undefined;
    return own ?? [{ kind: "library", name: node.name }];
  }

  #ownPaths(key: string | undefined, { path }: Module): string[] | undefined {
    const isFolder = key === "dirname" || key === "dir";
    if (!isFolder && !/^(url|filename|path)$/.test(key ?? "")) return undefined;
    const files = [path, ...builtPlaces(this.tree, path, this.isLaunched)];
    return files.map((file) => ownLocation(isFolder ? parentOf(file) : file, this.isLaunched));
  }

  #variable(binding: Binding, module: Module): JsValue[] {
    const open = this.#open.get(binding);
    if (open) {
      open.reread = true;
      return open.values;
    }
    const { start, end } = binding.scope;
    const isLocal = [...this.frames.keys()].some((callable) => callable.start <= start && end <= callable.end);
    const settled = isLocal ? remember(this.#settledInCall, this.frames, () => new Map()) : this.#settled;
    const known = settled.get(binding);
    if (known) return known;
    const values = this.#withFrames(isLocal ? this.frames : new Map(), () => this.#settle(binding, module));
    if (this.#isFinal) settled.set(binding, values);
    return values;
  }

  /** A variable that depends on itself, as the folder of a recursive walk does, is worked out in rounds. */
  #settle(binding: Binding, module: Module): JsValue[] {
    if (binding.origins.length === 0) return [SUPPLIED];
    const progress = { values: [] as JsValue[], reread: false };
    this.#open.set(binding, progress);
    for (let round = 1; round <= MAX_ROUNDS; round++) {
      const before = new Set(progress.values.filter((value) => typeof value === "string"));
      progress.values = binding.origins.flatMap((origin) => this.origin(origin, module));
      const added = progress.values.filter((value): value is string => typeof value === "string" && !before.has(value));
      if (!progress.reread || (added.length === 0 && round > 1)) break;
      // Text that is built up piece by piece has too many forms to list, and only its starts are kept.
      if (round > 1 && added.length > MAX_GROWTH && added.some((text) => /[\s\uE001]/.test(text))) {
        const grown = new Set<JsValue>(added);
        const starts = added.flatMap((text) => {
          const start = longestStart(text, before);
          return start === "" && !/\s/.test(text) ? [text, ANY] : start + ANY;
        });
        progress.values = [...progress.values.filter((value) => !grown.has(value)), ...new Set(starts)];
        break;
      }
      if (round === MAX_ROUNDS)
        progress.values.push(...added.map((text) => (longestStart(text, before) ? text + ANY : ANY)));
    }
    this.#open.delete(binding);
    return progress.values;
  }
}

function longestStart(text: string, starts: Iterable<string>): string {
  return [...starts].reduce((best, start) => (start.length > best.length && text.startsWith(start) ? start : best), "");
}

/** Values are made anew each time that they are worked out, so equal ones are told by what they stand for. */
function distinct(values: readonly JsValue[]): JsValue[] {
  const seen = new Set<unknown>();
  return values.filter((value) => seen.size < seen.add(identityOf(value)).size);
}
