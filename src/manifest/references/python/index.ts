import type { Ledger, ReferenceFinder, Why } from "../../route.js";
import { mainFiles } from "./imports.js";
import { executeCode, readProcess, runMain } from "./modules.js";
import { Run } from "./run.js";
import { Scope } from "./scope.js";

/**
 * Reads a script with every branch taken, keeping track of the strings and paths that it may compute,
 * through its own functions and the modules that it imports from the tree.
 */
export const findPythonReferences: ReferenceFinder = ({ path, why, cwd, use }, ledger) => {
  const run = new Run(ledger, cwd, use);
  readProcess(run, why, () => runMain(run, path, why));
};

/** `python -m NAME`, and launchers that take a dotted module name. */
export function followPythonModule(name: string, why: Why, ledger: Ledger, cwd: string): void {
  const run = new Run(ledger, cwd);
  readProcess(run, why, () => {
    for (const file of mainFiles(run, name.replace(/:.*/s, ""), why))
      ledger.follow(file, why, { cwd, language: "python" });
  });
}

/** `python -c CODE`. */
export function followPythonCode(code: string, why: Why, ledger: Ledger, cwd: string): void {
  const run = new Run(ledger, cwd);
  readProcess(run, why, () => executeCode(run, code, { path: why.file ?? cwd, why }, new Scope()));
}
