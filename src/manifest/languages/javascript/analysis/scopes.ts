import type { ArrowFunctionExpression, Function as FunctionNode, Node, Program } from "oxc-parser";
import { remember } from "../../../tree/remember.js";
import { walk } from "../parse.js";
import { ANYTHING, destructure, expression, loopOrigin } from "./patterns.js";

export type Callable = FunctionNode | ArrowFunctionExpression;

/** Where a variable's value may come from. */
export type Origin =
  | { readonly kind: "expression"; readonly node: Node }
  | { readonly kind: "import"; readonly specifier: string }
  | { readonly kind: "parameter"; readonly of: Callable; readonly index: number }
  /** Without a key, any member. */
  | { readonly kind: "member"; readonly of: Origin; readonly key?: string | undefined }
  | { readonly kind: "collection"; readonly of: Origin }
  | { readonly kind: "anything" };

export interface Binding {
  readonly scope: Node;
  readonly origins: Origin[];
  readonly uses: Node[];
  exported: boolean;
}

const BLOCKS = /^(BlockStatement|For(In|Of)?Statement|SwitchStatement|CatchClause|StaticBlock|TSModuleBlock)$/;

export function isCallable(node: Node): node is Callable {
  const { type } = node;
  return type === "ArrowFunctionExpression" || type === "FunctionExpression" || type === "FunctionDeclaration";
}

/** The name of a property or member, when it is written out. */
export function keyOf(key: Node, computed: boolean): string | undefined {
  if (key.type === "Literal") return String(key.value);
  return key.type === "Identifier" && !computed ? key.name : undefined;
}

/** The variables of one file, each with all that is ever assigned to it, in whatever order. */
export class Scopes {
  readonly nodes: Node[] = [];
  /** By exported name. `module.exports` is `default`, and `export *` is `*`. */
  readonly exports = new Map<string, Origin[]>();
  readonly returns = new Map<Node, Node[]>();
  readonly #parents = new Map<Node, Node>();
  /** The nearest block or function around each node. */
  readonly #enclosing = new Map<Node, Node>();
  readonly #bindings = new Map<Node, Map<string, Binding>>();
  readonly #declaring = new Set<Node>();
  readonly #program: Program;

  constructor(program: Program) {
    this.#program = program;
    walk(program, (node, parent) => {
      this.nodes.push(node);
      if (!parent) return;
      this.#parents.set(node, parent);
      const opens = isCallable(parent) || BLOCKS.test(parent.type);
      this.#enclosing.set(node, opens ? parent : (this.#enclosing.get(parent) ?? program));
    });
    for (const node of this.nodes) this.#declare(node);
    for (const node of this.nodes) this.#assign(node);
    for (const node of this.nodes)
      if (node.type === "Identifier" && this.#isUse(node)) this.binding(node)?.uses.push(node);
  }

  parentOf(node: Node): Node | undefined {
    return this.#parents.get(node);
  }

  binding(identifier: Node & { name: string }): Binding | undefined {
    for (let scope = this.#enclosing.get(identifier); scope; scope = this.#enclosing.get(scope)) {
      const found = this.#bindings.get(scope)?.get(identifier.name);
      if (found) return found;
    }
    return undefined;
  }

  #isUse(node: Node): boolean {
    const parent = this.#parents.get(node);
    if (parent?.type === "MemberExpression") return parent.computed || parent.object === node;
    if (parent?.type === "Property") return parent.computed || parent.value === node;
    return !this.#declaring.has(node);
  }

  #declare(node: Node): void {
    const scope = this.#enclosing.get(node) ?? this.#program;
    const parent = this.#parents.get(node);
    if (isCallable(node)) {
      if (node.id)
        this.#bind(
          node.id,
          expression(node),
          node.type === "FunctionDeclaration" ? this.#functionAround(node) : node,
          parent,
        );
      for (const [index, parameter] of node.params.entries())
        this.#bind(parameter, { kind: "parameter", of: node, index }, node);
    } else if (node.type === "VariableDeclaration") {
      for (const { id, init } of node.declarations) {
        const origin = init ? expression(init) : parent && loopOrigin(parent, node);
        this.#bind(id, origin, node.kind === "var" ? this.#functionAround(node) : scope, parent);
      }
    } else if (node.type === "ImportDeclaration") {
      const whole: Origin = { kind: "import", specifier: node.source.value };
      for (const item of node.specifiers) {
        const key = item.type === "ImportSpecifier" ? keyOf(item.imported, false) : "default";
        this.#bind(
          item.local,
          item.type === "ImportNamespaceSpecifier" ? whole : { kind: "member", of: whole, key },
          scope,
        );
      }
    } else if (node.type === "TSImportEqualsDeclaration" && node.moduleReference.type === "TSExternalModuleReference") {
      this.#bind(node.id, { kind: "import", specifier: node.moduleReference.expression.value }, scope);
    } else if (node.type === "CatchClause" && node.param) this.#bind(node.param, ANYTHING, node);
    else if ((node.type === "ClassDeclaration" || node.type === "TSEnumDeclaration") && node.id)
      this.#bind(node.id, ANYTHING, scope, parent);
    else if (node.type === "ReturnStatement" && node.argument)
      addTo(this.returns, this.#functionAround(node), node.argument);
  }

  #bind(pattern: Node, origin: Origin | undefined, scope: Node, statement?: Node): void {
    destructure(pattern, origin, (target, from) => {
      if (target.type !== "Identifier") return;
      const names = this.#bindings.get(scope) ?? new Map<string, Binding>();
      const binding = names.get(target.name) ?? { scope, origins: [], uses: [], exported: false };
      this.#bindings.set(scope, names.set(target.name, binding));
      this.#declaring.add(target);
      if (from) binding.origins.push(from);
      if (statement?.type.startsWith("Export")) binding.exported = true;
      if (statement?.type === "ExportNamedDeclaration") addTo(this.exports, target.name, expression(target));
    });
  }

  #assign(node: Node): void {
    const store = (target: Node, origin: Origin | undefined): void => void (origin && this.#store(target, origin));
    if (node.type === "AssignmentExpression")
      destructure(node.left, expression(node.operator === "+=" ? node : node.right), store);
    else if (node.type === "ForOfStatement" || node.type === "ForInStatement")
      destructure(node.left, loopOrigin(node, node.left), store);
    else if (node.type === "ExportDefaultDeclaration") addTo(this.exports, "default", expression(node.declaration));
    else if (node.type === "TSExportAssignment") addTo(this.exports, "default", expression(node.expression));
    else if (node.type === "ExportAllDeclaration") {
      addTo(this.exports, (node.exported && keyOf(node.exported, false)) ?? "*", {
        kind: "import",
        specifier: node.source.value,
      });
    } else if (node.type === "ExportNamedDeclaration") {
      for (const { local, exported } of node.specifiers) {
        const of: Origin | undefined = node.source ? { kind: "import", specifier: node.source.value } : undefined;
        addTo(
          this.exports,
          keyOf(exported, false) ?? "",
          of ? { kind: "member", of, key: keyOf(local, false) } : expression(local),
        );
      }
    } else if (node.type === "CallExpression" && node.callee.type === "MemberExpression") {
      if (!/^(push|unshift|add|set|splice)$/.test(keyOf(node.callee.property, node.callee.computed) ?? "")) return;
      for (const item of node.arguments) this.#store(node.callee.object, { kind: "collection", of: expression(item) });
    }
  }

  #store(target: Node, origin: Origin): void {
    if (target.type === "Identifier") this.binding(target)?.origins.push(origin);
    if (target.type !== "MemberExpression") return;
    const key = keyOf(target.property, target.computed);
    if (isModuleExports(target)) addTo(this.exports, "default", origin);
    else if (isModuleExports(target.object)) addTo(this.exports, key ?? "*", origin);
    else this.#store(target.object, { kind: "collection", of: origin });
  }

  #functionAround(node: Node): Node {
    let scope = this.#enclosing.get(node);
    while (scope && !isCallable(scope)) scope = this.#enclosing.get(scope);
    return scope ?? this.#program;
  }
}

export function isModuleExports(node: Node): boolean {
  if (node.type === "Identifier") return node.name === "exports";
  if (node.type !== "MemberExpression" || node.object.type !== "Identifier") return false;
  return node.object.name === "module" && keyOf(node.property, node.computed) === "exports";
}

function addTo<K, V>(lists: Map<K, V[]>, key: K, item: V): void {
  remember(lists, key, () => []).push(item);
}
