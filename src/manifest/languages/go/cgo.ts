import { isWithin, nameOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { openedPaths } from "../../effects/opened-paths.js";
import { NATIVE_SOURCE } from "../../tree/language.js";
import { realKind } from "../../tree/real-kind.js";

const LIBRARY = /\.(a|o|lib|dll|dylib|tbd|so(\.\d+){0,4})$/;

/** Marks what the C above `import "C"` includes, and what its `#cgo` lines name. */
export function followPreamble(preamble: string, path: string, folder: string, from: Why, ledger: Ledger): void {
  ledger.start({ kind: "code", language: "c", path, text: preamble, cwd: folder }, from);
  for (const [index, line] of preamble.split("\n").entries()) {
    if (!/^\s*#cgo\s/.test(line)) continue;
    const why = { rule: "#cgo", file: path, line: index + 1, from };
    for (const operand of operandsOf(line.slice(line.indexOf(":") + 1))) {
      for (const named of openedPaths(ledger.tree, folder, operand)) markOperand(named, folder, why, ledger);
    }
  }
}

/** Every part of a flag that could be a path: `-I../inc`, `-Wl,-T,link.ld`, `-DTABLE="a.h"`, `-l:libx.a`. */
function operandsOf(flags: string): string[] {
  const words = flags.replaceAll("${SRCDIR}", ".").match(/(?:[^\s"'\\]|\\.|"[^"]*"|'[^']*'){1,4096}/g) ?? [];
  return words
    .flatMap((word) => word.replace(/\\(.)/g, "$1").replace(/["']/g, "").split(/[,=:]/))
    .map((part) => part.replace(/^(@|-(isystem|iquote|idirafter|include|imacros|[ILFBT]))/, ""))
    .filter((part) => part !== "" && !part.startsWith("-"));
}

function markOperand(path: string, folder: string, why: Why, ledger: Ledger): void {
  const { tree } = ledger;
  if (realKind(tree, path) !== "folder") ledger.follow(path, why, { cwd: folder, language: "c", use: "compile" });
  else if (!isWithin(path, folder)) {
    // The system's own headers and libraries may be shadowed from here, unnamed.
    ledger.unknown(path, { ...why, rule: "#cgo puts this folder on a search path" });
  } else {
    const searched = tree.children(path).filter((child) => LIBRARY.test(child) || NATIVE_SOURCE.test(nameOf(child)));
    for (const child of searched) ledger.doubtful().follow(child, why, { cwd: folder, language: "c", use: "compile" });
  }
}
