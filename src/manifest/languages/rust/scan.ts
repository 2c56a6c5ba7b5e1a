import { endOfItem, isTestOnly, unfolded } from "./attributes.js";
import { is, type Token } from "./tokens.js";

/** `mod name;`, or one of the inline modules around it. */
export interface ModuleName {
  /** Undefined when a macro supplies it. */
  readonly name: string | undefined;
  /** The values of its `path` attributes. */
  readonly paths: readonly (readonly Token[])[];
  /** Whether one of those holds under every configuration. */
  readonly relocated: boolean;
}

interface Position {
  /** The inline modules around it, outermost first. */
  readonly parents: readonly ModuleName[];
  /** The `macro_rules!` macro that holds it. Its paths are resolved where the macro is used. */
  readonly rule?: string;
  readonly testOnly: boolean;
}

export type Reference = Position & { readonly line: number } & (
    | { readonly kind: "module"; readonly module: ModuleName }
    | { readonly kind: "macro" | "attribute"; readonly name: string; readonly operands: readonly Token[] }
  );

export interface Scan {
  readonly references: Reference[];
  /** The macros that other crates can use. */
  readonly exportedMacros: Set<string>;
}

/** Their strings are messages and names, and never paths. */
const INERT_MACRO =
  /^((debug_)?assert(_eq|_ne|_matches)?|e?print(ln)?|write(ln)?|format(_args)?|panic|unreachable|unimplemented|todo|vec|matches|cfg|cfg_if|dbg|concat|stringify|(option_)?env|compile_error|thread_local|lazy_static|trace|debug|info|warn|error|log|bail|ensure|anyhow|json|quote(_spanned)?|parse_quote|select|if|return|while|match|in)$/;
const INERT_ATTRIBUTE =
  /^(cfg|doc|allow|warn|deny|forbid|expect|deprecated|must_use|serde|error|arg|clap|command|value|strum|link_name|export_name|target_feature|should_panic|ignore|napi|pyo3|pyclass)$/;

/** Everything in a file that can name another. */
export function scanRust(tokens: readonly Token[]): Scan {
  const scanner = new Scanner();
  scanner.walk(tokens, { parents: [], testOnly: false }, false);
  return scanner.scan;
}

class Scanner {
  readonly scan: Scan = { references: [], exportedMacros: new Set() };

  /** `inMacro`: a macro gets these tokens first, and need not honour their `cfg` attributes. */
  walk(tokens: readonly Token[], outer: Position, inMacro: boolean): void {
    let attributes: (readonly Token[])[] = [];
    let testsUntil = 0;
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at] as Token;
      const position = at < testsUntil ? { ...outer, testOnly: true } : outer;
      const inner = is(token, "#") && is(tokens[at + 1], "!");
      const bracket = is(token, "#") ? tokens[at + (inner ? 2 : 1)] : undefined;
      if (bracket && is(bracket, "[")) {
        at += inner ? 2 : 1;
        if (!inMacro && at >= testsUntil && isTestOnly(bracket.items)) {
          testsUntil = inner ? tokens.length : endOfItem(tokens, at + 1);
        }
        if (!inner) attributes.push(bracket.items);
        this.#attribute(bracket, position);
      } else if (is(token, "mod")) {
        at = this.#module(tokens, at, attributes, position, inMacro);
        attributes = [];
      } else if (token.kind === "word" && is(tokens[at + 1], "!")) {
        const exported = is(token, "macro_rules") && attributes.some(([name]) => is(name, "macro_export"));
        if (exported) this.scan.exportedMacros.add(tokens[at + 2]?.text ?? "");
        at = this.#macro(tokens, at, position);
      } else if (token.kind === "group") this.walk(token.items, position, inMacro);
      if (is(token, ";") || is(token, "{")) attributes = [];
    }
  }

  #attribute(bracket: Token, position: Position): void {
    for (const attribute of unfolded(bracket.items)) {
      const name =
        attribute.findLast((token, at) => token.kind === "word" && (at === 0 || is(attribute[at - 1], "::")))?.text ??
        "";
      if (!INERT_ATTRIBUTE.test(name) && name !== "path" && attribute.length > 1) {
        this.scan.references.push({ ...position, kind: "attribute", name, operands: attribute, line: bracket.line });
      }
      this.walk(attribute, position, true);
    }
  }

  /** Returns the position of the last token that it has dealt with. */
  #module(
    tokens: readonly Token[],
    at: number,
    attributes: (readonly Token[])[],
    position: Position,
    inMacro: boolean,
  ): number {
    const supplied = is(tokens[at + 1], "$") || is(tokens[at + 1], "#") || is(tokens[at + 1], "[");
    const end = at + (supplied && !is(tokens[at + 1], "[") ? 3 : 2);
    const body = is(tokens[end], "{") ? (tokens[end] as Token).items : undefined;
    const innerAttributes = (body ?? [])
      .filter((_, i, all) => is(all[i - 1], "!") && is(all[i - 2], "#"))
      .map(({ items }) => items);
    const isPath = (attribute: readonly Token[]): boolean => is(attribute[0], "path") && is(attribute[1], "=");
    const module = {
      name: supplied ? undefined : tokens[at + 1]?.text,
      paths: [...attributes, ...innerAttributes]
        .flatMap(unfolded)
        .filter(isPath)
        .map((each) => each.slice(2)),
      relocated: !inMacro && attributes.some(isPath),
    };
    if (body) this.walk(body, { ...position, parents: [...position.parents, module] }, inMacro);
    // A macro may be handed `mod name` and add the semicolon itself.
    else this.scan.references.push({ ...position, kind: "module", module, line: (tokens[at] as Token).line });
    return body ? end : at;
  }

  #macro(tokens: readonly Token[], at: number, position: Position): number {
    const { text: name, line } = tokens[at] as Token;
    const defines = name === "macro_rules";
    const end = at + (defines ? 3 : 2);
    const operands = tokens[end];
    if (operands?.kind !== "group") return at;
    if (!defines && !INERT_MACRO.test(name)) {
      this.scan.references.push({ ...position, kind: "macro", name, operands: operands.items, line });
    }
    // Quoted code is expanded elsewhere, like a rule.
    const rule = defines ? tokens[at + 2]?.text : /quote(_spanned)?$/.test(name) ? name : position.rule;
    this.walk(operands.items, { ...position, rule }, name !== "cfg_if");
    return end;
  }
}
