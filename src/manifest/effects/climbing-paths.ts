import { isWithin, joinPath } from "../../artifact/paths.js";
import { lineCounter } from "../tree/lines.js";
import type { Reach } from "./effect.js";
import type { Ledger } from "./ledger.js";

const CLIMBING_PATH = /(?:\.\.[\\/]){1,50}[\w.@\\/-]{1,500}/g;

/** For a file that is not modelled in full: each `../path` in it may reach out of the folder `root`. */
export function doubtClimbingPaths(file: string, root: string, ledger: Ledger, use: Reach["use"] = "compile"): void {
  const text = ledger.tree.textIfAny(file);
  const lineAt = lineCounter(text);
  for (const { 0: relative, index } of text.matchAll(CLIMBING_PATH)) {
    const path = joinPath(root, relative.replaceAll("\\", "/"));
    if (path === undefined || isWithin(path, root) || isWithin(root, path)) continue;
    const why = { rule: "names a path outside its own folder", file, line: lineAt(index) };
    ledger.doubtful().follow(path, why, { use });
  }
}
