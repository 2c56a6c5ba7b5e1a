import { ancestorsOf, childOf } from "../../../artifact/paths.js";
import type { ReferenceFinder } from "../../effects/effect.js";
import { absolute } from "../../effects/text.js";
import { runProgram } from "./build/run.js";
import { Compilation } from "./compile.js";

/** For a Rust file that something other than its crate's manifest reaches. */
export const findRustReferences: ReferenceFinder = ({ path, cwd, use, why }, ledger) => {
  const root = ancestorsOf(path).find((folder) => ledger.tree.kind(childOf(folder, "Cargo.toml"))) ?? cwd;
  const environment = new Map([["CARGO_MANIFEST_DIR", [absolute(root)]]]);
  const compilation = new Compilation({ root, environment }, ledger);
  compilation.addFile(path, why, true);
  compilation.expandMacros();
  // A library that is handed to some program cannot be run by itself.
  if (use === "run" && /\bmain\b/.test(ledger.tree.textIfAny(path)))
    runProgram({ own: { root, files: [...compilation.sources] }, libraries: [], root, cwd, environment, why }, ledger);
};
