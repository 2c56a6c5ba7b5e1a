import type { FileTree } from "../../../artifact/file-tree.js";
import { nameOf, parentOf } from "../../../artifact/paths.js";
import { openedPaths, realKind } from "../../effects/opened-paths.js";
import type { Ledger, ReferenceFinder, Why } from "../../routes/route.js";
import { type Include, includesOf } from "./includes.js";

/** What a C compiler, an assembler or SWIG reads. */
export const NATIVE_SOURCE = /\.(c|cc|cpp|cxx|cu|mm?|h|hh|hpp|hxx|s|sx|asm|f|for|f90|swig|swigcxx)$/i;

export const findCReferences: ReferenceFinder = (file, ledger) => followIncludes(file.text, file, ledger);

interface Includer {
  readonly path: string;
  readonly cwd: string;
  readonly why: Why;
}

/** `text` is the file's own, or the C that it carries, such as a cgo preamble. */
export function followIncludes(text: string, { path, cwd, why: from }: Includer, ledger: Ledger): void {
  for (const include of includesOf(text)) {
    const why = { rule: "include", file: path, line: include.line, from };
    if (include.form === "computed") ledger.unknown(cwd, { ...why, rule: `includes the macro ${include.name}` });
    else followInclude(include, { path, cwd, why }, ledger);
  }
}

function followInclude({ form, name }: Include, { path, cwd, why }: Includer, ledger: Ledger): void {
  const { tree } = ledger;
  const how = { cwd, language: "c", use: "compile" } as const;
  const beside = openedPaths(tree, parentOf(path), name);
  for (const candidate of [...beside, ...openedPaths(tree, cwd, name)]) {
    if (realKind(tree, candidate) !== "folder") followNative(candidate, why, ledger, cwd);
  }
  if (form === "quoted" && beside.some((candidate) => realKind(tree, candidate) === "file")) return;
  const searched = { ...why, rule: "include, if its folder is on the search path" };
  for (const candidate of endingIn(tree, name)) ledger.doubtful().follow(candidate, searched, how);
}

/** Follows a compiled source. The compiler looks for the includes of a linked file beside the link. */
export function followNative(path: string, why: Why, ledger: Ledger, cwd: string): void {
  const how = { cwd, language: "c", use: "compile" } as const;
  ledger.follow(path, why, how);
  if (ledger.tree.kind(path) !== "symlink") return;
  for (const { name, line } of includesOf(ledger.tree.text(path) ?? "")) {
    for (const beside of openedPaths(ledger.tree, parentOf(path), name)) {
      if (realKind(ledger.tree, beside) !== "file") continue;
      ledger.follow(beside, { rule: "include", file: path, line, from: why }, how);
    }
  }
}

/** The search path is set by flags that may come from anywhere, so any folder of the tree could be on it. */
function endingIn(tree: FileTree, name: string): string[] {
  const ending = name
    .split(/(?:^|[\\/])\.\.(?=[\\/])/)
    .at(-1)
    ?.split(/[\\/]/)
    .filter((segment) => segment !== "" && segment !== ".")
    .join("/");
  if (!ending) return [];
  const namesakes = tree.named(nameOf(ending));
  const matching = namesakes.filter((path) => `/${path}`.endsWith(`/${ending}`));
  // A linked folder can give a file another ending.
  return matching.length === 0 && tree.symlinks.length > 0 ? [...namesakes] : matching;
}
