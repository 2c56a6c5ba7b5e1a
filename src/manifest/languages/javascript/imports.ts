import type { Node, Program } from "oxc-parser";
import { ANY, combine } from "../../effects/text.js";
import { keyOf } from "./analysis/scopes.js";
import { parseProgram, parseStaticImports, walk } from "./parse.js";

export interface Import {
  /** It may be a glob, or hold text that is not known. */
  readonly specifier: string;
  readonly rule: string;
  readonly offset: number;
  /** A macro runs while the importer is bundled. */
  readonly runs?: boolean;
}

const DIRECTIVE = /^\/\/\/[ \t]*<reference[ \t]+(?:path|types)[ \t]*=[ \t]*["']([^"'\n]+)/gm;

/** Every way to refer to a module that is no plain import or export statement. */
const NEEDS_TREE =
  /require\s*[(./?<]|import\s*[(./]|Worker\s*[(/<]|["']macro["']|<reference|declare\s+(?:module|global)|export\s*\{\s*\}\s*from/;

/** Undefined when the text cannot be parsed. */
export function importsIn(path: string, text: string): Import[] | undefined {
  if (!NEEDS_TREE.test(text))
    return parseStaticImports(path, text)?.map(({ value, start }) => ({
      specifier: value,
      rule: "import",
      offset: start,
    }));
  const program = parseProgram(path, text);
  return program && importsOf(program, text);
}

/** What a compiler or a bundler takes in along with this source. */
export function importsOf(program: Program, text: string): Import[] {
  const imports = [...text.matchAll(DIRECTIVE)].flatMap(({ 0: whole, 1: path = "", index }): Import[] => [
    { specifier: whole.includes("path") ? asRelative(path) : path, rule: "reference", offset: index },
  ]);
  const constants = new Map<string, Node>();
  walk(program, (node) => {
    if (node.type === "VariableDeclarator" && node.id.type === "Identifier" && node.init)
      constants.set(node.id.name, node.init);
    const add = (rule: string, source: Node | null | undefined, change = (path: string): string => path): void => {
      const runs = node.type === "ImportDeclaration" && node.attributes.some(({ value }) => value.value === "macro");
      for (const written of source ? spellings(source, constants, 0) : []) {
        // A bundler leaves an import alone when it cannot see how the path starts.
        if (!written.startsWith(ANY)) imports.push({ specifier: change(written), rule, offset: node.start, runs });
      }
    };
    if (/^(Import(Declaration|Expression)|Export(All|Named)Declaration|TSImportType)$/.test(node.type))
      add("import", (node as { source?: Node }).source);
    else if (node.type === "TSExternalModuleReference") add("require", node.expression);
    else if (node.type === "CallExpression" || node.type === "NewExpression") {
      const name = dottedName(node.callee);
      const [first, second] = node.arguments;
      if (/^(module\.)?_*require(\.resolve)?$|^import\.meta\.resolve$/.test(name)) add("require", first);
      else if (/^import\.meta\.glob(Eager)?$/.test(name)) add(name, first, (path) => globFrom(path, second));
      else if (/^(require\.context|import\.meta\.webpackContext)$/.test(name))
        add(name, first, (path) => `${path}/${ANY}`);
      else if (name === "URL" && second && dottedName(second) === "import.meta.url") add("new URL", first, asRelative);
      else if (/^(Shared)?Worker$/.test(name)) add(`new ${name}`, first, asRelative);
    }
  });
  return imports.filter(({ specifier, rule }) => rule !== "new URL" || !/^[./]*$/.test(specifier));
}

/** A leading slash stands for the project, and the `base` option moves a relative pattern. */
function globFrom(pattern: string, options: Node | undefined): string {
  const properties = options?.type === "ObjectExpression" ? options.properties : [];
  const [base] = properties.flatMap((item) =>
    item.type === "Property" && keyOf(item.key, item.computed) === "base" && item.value.type === "Literal"
      ? String(item.value.value)
      : [],
  );
  return (base === undefined || pattern.startsWith("/") ? pattern : `${base}/${pattern}`).replace(/^\//, "~/");
}

function asRelative(path: string): string {
  return /^(\.\.?(\/|$)|\/|\w+:)/.test(path) ? path : `./${path}`;
}

function spellings(node: Node, constants: ReadonlyMap<string, Node>, depth: number): string[] {
  const inner = (child: Node | null | undefined): string[] =>
    child && depth < 8 ? spellings(child, constants, depth + 1) : [ANY];
  switch (node.type) {
    case "Literal":
      return typeof node.value === "string" ? [node.value] : [];
    case "TemplateLiteral":
      return [node.quasis.map(({ value }) => value.cooked ?? value.raw).join(ANY)];
    case "BinaryExpression":
      return combine([inner(node.left), inner(node.right)]);
    case "ConditionalExpression":
      return [...inner(node.consequent), ...inner(node.alternate)];
    case "ArrayExpression":
      return depth === 0 ? node.elements.flatMap(inner) : [ANY];
    case "Identifier":
      // Only a whole path is taken from a constant: as a part of one, the name may be another scope's.
      return depth === 0 ? inner(constants.get(node.name)) : [ANY];
    default:
      return [ANY];
  }
}

function dottedName(node: Node, depth = 0): string {
  if (node.type === "MetaProperty") return "import.meta";
  if (node.type === "MemberExpression" && depth < 3)
    return `${dottedName(node.object, depth + 1)}.${keyOf(node.property, node.computed)}`;
  return node.type === "Identifier" ? node.name : "";
}
