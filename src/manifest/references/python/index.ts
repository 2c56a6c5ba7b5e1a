import type { Ledger, ReferenceFinder, Why } from "../../route.js";

export const findPythonReferences: ReferenceFinder = (file, ledger) => {
  ledger.unknown(ledger.root, { rule: "Python code that is not read", file: file.path, from: file.why });
};

/** `python -m NAME`, and launchers that take a dotted module name. */
export function followPythonModule(_name: string, why: Why, ledger: Ledger, cwd: string): void {
  ledger.unknown(cwd, why);
}

/** `python -c CODE`. */
export function followPythonCode(_code: string, why: Why, ledger: Ledger, cwd: string): void {
  ledger.unknown(cwd, why);
}
