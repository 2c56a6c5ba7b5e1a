import { childOf } from "../../../artifact/paths.js";
import type { Phase, ReferenceFinder, Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { mainFiles } from "./imports.js";
import { executeCode, readProcess, runMain } from "./modules.js";
import { type Reading, Run } from "./run.js";
import { Scope } from "./scope.js";

/** Build code is never skimmed, since any path that it computes may be the artifact's. */
const READINGS: Record<Phase, Reading> = { install: "full", serve: "full-or-skim", use: "skim" };

/**
 * Reads a script with every branch taken, keeping track of the strings and paths that it may compute,
 * through its own functions and the modules that it imports from the tree.
 */
export const findPythonReferences: ReferenceFinder = ({ path, why, cwd, use }, ledger) => {
  const reading = use === "compile" ? "skim" : READINGS[ledger.phase];
  readProcess(new Run(ledger, cwd, use, reading), why, (run) => runMain(run, path, why));
};

/** `python -m NAME`, and launchers that take a dotted module name. */
export function followPythonModule(
  name: string,
  why: Why,
  ledger: Ledger,
  cwd: string,
  searchPath: readonly string[] = [],
): void {
  // Here only the packages above the module are read, and the module's own task reads what it imports of them.
  readProcess(new Run(ledger, cwd, "run", ledger.phase === "install" ? "full" : "skim"), why, (run) => {
    for (const folder of searchPath) run.searchPath.add(folder);
    for (const file of mainFiles(run, name.replace(/:.*/s, ""), why))
      ledger.follow(file, why, { cwd, language: "python" });
  });
}

/** `python -c CODE`. */
export function followPythonCode(code: string, why: Why, ledger: Ledger, cwd: string): void {
  readProcess(new Run(ledger, cwd), why, (run) =>
    executeCode(run, code, { path: childOf(cwd, "[inline]"), why }, new Scope()),
  );
}
