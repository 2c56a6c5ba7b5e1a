import { extensionOf, joinPath, nameOf, parentOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { lineCounter } from "../../tree/lines.js";
import { filesAt } from "./disk.js";

const CYTHON = new Set(["pyx", "pxd", "pxi", "py"]);
const INCLUDE = /^[ \t]*(?:include|cdef[ \t]+extern[ \t]+from)[ \t]+["']<?([^"'>\n]+)/gm;
const CIMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+cimport\b(.*)|cimport[ \t](.*))/gm;
const DIRECTIVE = /^#[ \t]*distutils:[ \t]*(?:sources|depends|include_dirs|extra_objects)[ \t]*=(.*)/gm;

/** Marks a source of an extension module, or a folder of them, and what its compiler reads with it. */
export function followExtensionSource(start: string, cause: Why, ledger: Ledger): void {
  ledger.installed(start, cause);
  // The C is often made from a Cython namesake before the build, and need not be in the tree.
  const sources = new Set([start, start.replace(/\.(c|cpp)$/, ".pyx")]);
  const reached = new Map([...sources].flatMap((source) => filesAt(ledger.tree, source)).map((path) => [path, cause]));
  for (const [path, why] of reached) {
    if (!CYTHON.has(extensionOf(path))) {
      ledger.follow(path, why, { use: "compile", ...(extensionOf(path) === "i" && { language: "c" }) });
      continue;
    }
    ledger.installed(path, why);
    for (const [next, line] of cythonReferences(path, ledger)) {
      if (!reached.has(next)) reached.set(next, { rule: "Cython include", file: path, line, from: why });
    }
  }
}

/** Cython's search path is not known, so a name stands for every file that ends in it. */
function* cythonReferences(path: string, { tree, root }: Ledger): Generator<[path: string, line?: number]> {
  const code = tree.textIfAny(path);
  function* matches(pattern: RegExp, namesIn: (match: RegExpExecArray) => string[]): Generator<[string, number]> {
    const lineAt = lineCounter(code);
    for (const match of code.matchAll(pattern)) {
      for (const name of namesIn(match)) {
        const placed = [parentOf(path), root]
          .flatMap((base) => joinPath(base, name) ?? [])
          .flatMap((at) => filesAt(tree, at));
        const namesakes = tree
          .named(nameOf(name))
          .filter((file) => `/${file}`.endsWith(`/${name.replace(/^[./]+/, "")}`));
        for (const file of [...placed, ...namesakes]) yield [file, lineAt(match.index)];
      }
    }
  }
  yield [path.replace(/\.\w+$/, ".pxd")];
  yield* matches(INCLUDE, ([, name = ""]) => [name]);
  yield* matches(DIRECTIVE, ([, names = ""]) => names.split(/[\s,[\]"']+/).filter((name) => /\w/.test(name)));
  yield* matches(CIMPORT, (match) =>
    (
      match
        .slice(1)
        .join(" ")
        .match(/[\w.]+/g) ?? []
    ).flatMap((name) => {
      const module = name.replace(/^\.+/, "").replaceAll(".", "/");
      return module === "" ? [] : [`${module}.pxd`, `${module}/__init__.pxd`];
    }),
  );
}
