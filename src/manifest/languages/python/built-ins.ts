import { attributeOf } from "./attributes.js";
import { callValues } from "./calls.js";
import { entriesOf, keywordEntries } from "./containers.js";
import { itemsOf } from "./expressions.js";
import type { Model } from "./foreign.js";
import { handOver, release } from "./reach.js";
import { argument, because, type Call } from "./run.js";
import { printed } from "./strings.js";
import { bagOf, each, elementsOf, list, NONE, soleText, text, UNKNOWN, union, type Values } from "./values.js";

function applied(call: Call, functions: Values, ...given: Values[]): Values {
  return callValues(functions, { run: call.run, node: call.node, positional: given, keywords: new Map() });
}

function copyOf(ordered: boolean): Model {
  return (call) => {
    const { items, exact } = itemsOf(call.positional[0] ?? [list([])]);
    applied(call, call.keywords.get("key") ?? [], union(items));
    return [list([...items], exact && ordered)];
  };
}

export const BUILT_INS: Record<string, Model> = {
  str: (call) => each(argument(call, 0), (value) => (value.kind === "content" ? [value] : printed([value]).map(text))),
  "list tuple": copyOf(true),
  "set frozenset sorted reversed iter collections.deque": copyOf(false),
  "dict collections.OrderedDict": (call) => [
    { kind: "dict", entries: [...entriesOf(argument(call, 0)), ...keywordEntries(call)] },
  ],
  "itertools.chain": (call) => bagOf(elementsOf(call.positional.flat())),
  "itertools.chain.from_iterable": (call) => bagOf(elementsOf(elementsOf(argument(call, 0)))),
  next: (call) => union([elementsOf(argument(call, 0)), argument(call, 1)]),
  enumerate: (call) => bagOf([list([UNKNOWN, elementsOf(argument(call, 0))])]),
  zip: (call) => bagOf(call.spreadAt === undefined ? [list(call.positional.map(elementsOf))] : UNKNOWN),
  map: (call) => bagOf(applied(call, argument(call, 0), ...call.positional.slice(1).map(elementsOf))),
  filter: (call) => {
    const elements = elementsOf(argument(call, 1));
    applied(call, argument(call, 0), elements);
    return bagOf(elements);
  },
  "fnmatch.filter": (call) => bagOf(elementsOf(argument(call, 0))),
  "typing.cast": (call) => argument(call, 1),
  "textwrap.dedent copy.copy copy.deepcopy contextlib.closing": (call) => argument(call, 0),
  getattr: (call) => {
    const name = soleText(argument(call, 1));
    if (name !== undefined)
      return union([attributeOf(call.run, argument(call, 0), name, call.node), argument(call, 2)]);
    for (const holder of argument(call, 0)) release(call.run, holder);
    return UNKNOWN;
  },
  "globals locals vars": (call, name, scope) => {
    const held = [...(scope?.variables.values() ?? []), ...(scope?.globals.variables.values() ?? [])].flat();
    for (const value of name === "vars" && call.positional.length > 0 ? argument(call, 0) : held)
      release(call.run, value);
    return UNKNOWN;
  },
  setattr: (call, name) => {
    handOver(call.run, argument(call, 2), because(call.node, name));
    return NONE;
  },
};
