import { parentOf } from "../../../artifact/paths.js";
import type { ReferenceFinder } from "../../effects/effect.js";
import { compileGoFile } from "./build.js";
import { moduleAround } from "./modules.js";
import { markProgramInputs } from "./program.js";

export const findGoReferences: ReferenceFinder = (file, ledger) => {
  const folder = parentOf(file.path);
  compileGoFile(file.path, moduleAround(ledger.tree, folder), file.why, ledger);
  if (file.use === "run") markProgramInputs(file, ledger);
};
