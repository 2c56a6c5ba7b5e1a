import { type Fields, fields, items, keyword, number, text } from "../fields.js";

interface Component {
  readonly fields: Fields;
  readonly rules: readonly Fields[];
  /** By id and by guid. */
  readonly byName: ReadonlyMap<unknown, Fields>;
}

/** A result's rule, as far as the run describes it. */
export interface Rule {
  readonly id: string | undefined;
  readonly descriptor: Fields;
  readonly component: Fields;
}

/** The rules of one run, in its driver and its extensions. */
export class Rules {
  readonly #driver: Component;
  readonly #extensions: readonly Component[];
  readonly #componentsByName = new Map<unknown, Component>();
  readonly #componentsByRule = new Map<unknown, Component>();
  /** For each invocation, the levels that it overrode, by descriptor or by id. */
  readonly #overrides: readonly ReadonlyMap<unknown, string | undefined>[];

  constructor(run: Fields) {
    const tool = fields(run.tool);
    this.#driver = toComponent(tool.driver);
    this.#extensions = items(tool.extensions).map(toComponent);
    for (const component of [...this.#extensions, this.#driver]) {
      for (const name of [component.fields.name, component.fields.guid]) this.#componentsByName.set(name, component);
      for (const name of component.byName.keys()) this.#componentsByRule.set(name, component);
    }
    this.#overrides = items(run.invocations).map((invocation) => this.#overridesOf(fields(invocation)));
  }

  of(result: Fields): Rule {
    const reference = fields(result.rule);
    return this.#find(reference, text(result.ruleId) ?? text(reference.id), result.ruleIndex ?? reference.index);
  }

  /** The result's own level, or what SARIF 2.1.0 section 3.27.10 gives in its absence. */
  levelOf(result: Fields, rule: Rule): string {
    const own = text(result.level);
    if (own !== undefined) return own;
    if ((keyword(result.kind) ?? "fail") !== "fail") return "none";
    const invocation = number(fields(result.provenance).invocationIndex) ?? (this.#overrides.length === 1 ? 0 : -1);
    const overrides = this.#overrides[invocation];
    const overridden = overrides?.get(rule.id) ?? overrides?.get(rule.descriptor.id);
    return overridden ?? text(fields(rule.descriptor.defaultConfiguration).level) ?? "warning";
  }

  #find(reference: Fields, id: string | undefined, index: unknown): Rule {
    // The id A/b falls under the rule A.
    const parent = id?.includes("/") ? id.slice(0, id.lastIndexOf("/")) : undefined;
    const names = [reference.guid, id, parent].filter((name) => name !== undefined);
    const component = this.#componentFor(fields(reference.toolComponent), number(index), names);
    const descriptor =
      component.rules[number(index) ?? -1] ?? component.byName.get(names.find((name) => component.byName.has(name)));
    return { id: id ?? text(descriptor?.id), descriptor: descriptor ?? {}, component: component.fields };
  }

  #componentFor({ index, guid, name }: Fields, ruleIndex: number | undefined, names: readonly unknown[]): Component {
    const named = guid ?? name;
    const referred = this.#extensions[number(index) ?? -1] ?? (named ? this.#componentsByName.get(named) : undefined);
    if (referred || this.#driver.rules[ruleIndex ?? -1]) return referred ?? this.#driver;
    return this.#componentsByRule.get(names.find((one) => this.#componentsByRule.has(one))) ?? this.#driver;
  }

  #overridesOf(invocation: Fields): Map<unknown, string | undefined> {
    const levels = new Map<unknown, string | undefined>();
    for (const override of items(invocation.ruleConfigurationOverrides).map(fields)) {
      const reference = fields(override.descriptor);
      const { id } = this.#find(reference, text(reference.id), reference.index);
      if (id !== undefined) levels.set(id, text(fields(override.configuration).level));
    }
    return levels;
  }
}

/** A message's text, or the rule's template for it, with its arguments filled in. */
export function messageText(message: unknown, rule?: Rule): string {
  const { text: own, markdown, id, arguments: values } = fields(message);
  const stored = (strings: unknown): string | undefined => text(fields(fields(strings)[text(id) ?? ""]).text);
  const template =
    text(message) ??
    text(own) ??
    stored(rule?.descriptor.messageStrings) ??
    stored(rule?.component.globalMessageStrings) ??
    text(markdown) ??
    text(fields(rule?.descriptor.shortDescription).text) ??
    "";
  if (!Array.isArray(values)) return template;
  // Each argument may be used many times over, which must not multiply a small report into a huge one.
  let room = MAX_FILLED_LENGTH;
  return template.replace(/\{\{|\}\}|\{(\d{1,4})\}/g, (found, index: string | undefined) => {
    if (index === undefined) return found.charAt(0);
    const value = values[Number(index)] === "" ? "" : (text(values[Number(index)]) ?? found);
    room -= value.length;
    return room < 0 ? found : value;
  });
}

const MAX_FILLED_LENGTH = 100_000;

function toComponent(value: unknown): Component {
  const rules = items(fields(value).rules).map(fields);
  const byName = new Map<unknown, Fields>();
  for (const rule of rules.toReversed()) {
    for (const name of [rule.id, rule.guid]) if (name !== undefined) byName.set(name, rule);
  }
  return { fields: fields(value), rules, byName };
}
