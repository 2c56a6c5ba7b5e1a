import { nameOf, parentOf } from "../../../artifact/paths.js";
import type { ReferenceFinder, Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { openedPaths } from "../../effects/opened-paths.js";
import { realKind } from "../../tree/real-kind.js";
import type { Tree } from "../../tree/tree.js";
import { type Include, includesOf } from "./includes.js";

export const findCReferences: ReferenceFinder = (file, ledger) => {
  // The compiler looks for the includes of a linked file beside the link.
  for (const path of new Set([file.path, file.named])) followIncludes(file.text, { ...file, path }, ledger);
};

interface Includer {
  readonly path: string;
  readonly cwd: string;
  readonly why: Why;
}

/** `text` is the file's own, or the C that it carries, such as a cgo preamble. */
export function followIncludes(text: string, { path, cwd, why: from }: Includer, ledger: Ledger): void {
  for (const include of includesOf(text)) {
    const why = { rule: "include", file: path, line: include.line, from };
    if (include.form === "computed")
      ledger.unknown(cwd, { ...why, rule: `includes the macro ${include.name}` }, "computed_path");
    else followInclude(include, { path, cwd, why }, ledger);
  }
}

function followInclude({ form, name }: Include, { path, cwd, why }: Includer, ledger: Ledger): void {
  const { tree } = ledger;
  const how = { cwd, language: "c", use: "compile" } as const;
  const beside = openedPaths(tree, parentOf(path), name);
  for (const candidate of [...beside, ...openedPaths(tree, cwd, name)]) {
    if (realKind(tree, candidate) !== "folder") ledger.follow(candidate, why, how);
  }
  if (form === "quoted" && beside.some((candidate) => realKind(tree, candidate) === "file")) return;
  const searched = { ...why, rule: "include, if its folder is on the search path" };
  for (const candidate of endingIn(tree, name)) ledger.doubtful().follow(candidate, searched, how);
}

/** The search path is set by flags that may come from anywhere, so any folder of the tree could be on it. */
function endingIn(tree: Tree, name: string): string[] {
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
