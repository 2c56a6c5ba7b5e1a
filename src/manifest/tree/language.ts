import { extensionOf } from "../../artifact/paths.js";
import type { Tree } from "./tree.js";

/** `other` is a script in a language that has no finder. */
export type Script = Language | "other";

const EXTENSIONS: Record<Script, string> = {
  javascript: "js mjs cjs jsx ts mts cts tsx",
  shell: "sh bash zsh ksh dash command",
  python: "py pyw",
  rust: "rs",
  go: "go",
  c: "c h cc cpp cxx hh hpp hxx m mm s sx asm inc inl ipp cu f f90 swig swigcxx",
  other: "rb pl pm php lua ps1 psm1 bat cmd fish nu awk tcl r exs groovy kts",
};
const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([script, list]) => list.split(" ").map((end) => [end, script as Script])),
);
const INTERPRETERS: readonly [RegExp, Language][] = [
  [/\b(node|nodejs|bun|deno|tsx|ts-node|zx)\b/, "javascript"],
  [/\b(python|pypy|uv\b)/, "python"],
  [/\b(ba|z|k|da|a)?sh\b/, "shell"],
];
const FIRST_LINE_BYTES = 256;

export function languageByName(path: string): Script | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}

/** By the extension, else by the `#!` line. Undefined for data. */
export function languageOf(tree: Tree, path: string): Script | undefined {
  const named = languageByName(path);
  if (named) return named;
  const [first = ""] = (tree.read(path, FIRST_LINE_BYTES)?.toString() ?? "").split("\n");
  if (!first.startsWith("#!")) return undefined;
  return INTERPRETERS.find(([pattern]) => pattern.test(first))?.[1] ?? "other";
}

export type Language = "javascript" | "shell" | "python" | "rust" | "go" | "c";

/** What a C compiler, an assembler or SWIG reads. */
export const NATIVE_SOURCE = /\.(c|cc|cpp|cxx|cu|mm?|h|hh|hpp|hxx|s|sx|asm|f|for|f90|swig|swigcxx)$/i;
