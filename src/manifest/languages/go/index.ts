import { parentOf } from "../../../artifact/paths.js";
import type { ReferenceFinder } from "../../routes/route.js";
import { GoBuild } from "./build.js";
import { moduleAround } from "./modules.js";
import { markProgramInputs } from "./program.js";

export const findGoReferences: ReferenceFinder = (file, ledger) => {
  const folder = parentOf(file.path);
  new GoBuild(moduleAround(ledger.tree, folder), ledger).addFile(file.path, folder, file.why);
  if (file.use === "run") markProgramInputs(file, ledger);
};
