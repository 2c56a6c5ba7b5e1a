import type { Ledger, ReferenceFinder, Why } from "../../routes/route.js";
import { mainFiles } from "./imports.js";
import { executeCode, readProcess, runMain } from "./modules.js";
import { Run } from "./run.js";
import { Scope } from "./scope.js";

/**
 * Reads a script with every branch taken, keeping track of the strings and paths that it may compute,
 * through its own functions and the modules that it imports from the tree.
 */
export const findPythonReferences: ReferenceFinder = ({ path, why, cwd, use }, ledger) => {
  // Build code is never skimmed, since any path that it computes may be the artifact's.
  const reading = use === "compile" || ledger.isLaunched ? "full-or-skim" : "full";
  readProcess(new Run(ledger, cwd, use, reading), why, (run) => runMain(run, path, why));
};

/** `python -m NAME`, and launchers that take a dotted module name. */
export function followPythonModule(name: string, why: Why, ledger: Ledger, cwd: string): void {
  readProcess(new Run(ledger, cwd), why, (run) => {
    for (const file of mainFiles(run, name.replace(/:.*/s, ""), why))
      ledger.follow(file, why, { cwd, language: "python" });
  });
}

/** `python -c CODE`. */
export function followPythonCode(code: string, why: Why, ledger: Ledger, cwd: string): void {
  readProcess(new Run(ledger, cwd), why, (run) => executeCode(run, code, { path: why.file ?? cwd, why }, new Scope()));
}
