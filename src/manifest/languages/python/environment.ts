import { noteVariable } from "../../effects/handed.js";
import { forShell } from "./paths.js";
import { because, type Run } from "./run.js";
import type { Node } from "./syntax.js";
import { type Entry, soleText, textsOf } from "./values.js";

/** What is put in `os.environ` comes back to this process, and goes to those that it starts, as their caller's. */
export function setVariables(run: Run, entries: readonly Entry[], node: Node): void {
  for (const [keys, values] of entries)
    for (const cwd of run.cwds)
      noteVariable(soleText(keys) ?? "a variable", textsOf(values).map(forShell), {
        ledger: run.ledger,
        cwd,
        why: because(node, "sets"),
      });
}
