import { childOf, joinPath, relativeTo } from "../../../artifact/paths.js";
import { doubt, foldersNamed, reach, reachAnything, reachPath } from "../../effects/site.js";
import { packagesAround } from "../../languages/javascript/package-json.js";
import { reachModule } from "../../languages/javascript/reach-module.js";
import type { Call } from "../../languages/shell/call.js";
import { argumentsOf } from "../../tools/table.js";
import { objectOf, stringsIn } from "../../tree/jsonc.js";

/** `oclif manifest` and `oclif readme` load a program's commands to list them, and do not carry them out. */
export function describeWithOclif(args: readonly string[], call: Call, name: string): void {
  const { tree } = call.ledger;
  const { operands, values } = argumentsOf(name, args);
  const [, folder = "."] = operands;
  const loading = { ...call, ledger: call.ledger.launched().doubtful() };
  for (const cwd of [folder, ...values("--plugin-directory")].flatMap((value) => foldersNamed(value, call))) {
    const [owner] = packagesAround(tree, cwd);
    if (!owner?.fields.oclif) {
      reachAnything(call, "oclif has no settings in package.json");
      continue;
    }
    const { commands, hooks, helpClass } = objectOf(owner.fields.oclif);
    for (const target of stringsIn([commands, hooks, helpClass]).filter((text) => text.includes("/"))) {
      reachModule(`./${target}`, owner.root, "run", loading);
      // A folder of built commands is made from its namesake among the sources.
      const path = joinPath(owner.root, target) ?? owner.root;
      const source = childOf(owner.root, relativeTo(owner.root, path).replace(/^[^/]+/, "src"));
      reachPath(source, "run", loading);
    }
  }
  for (const value of values("--readme-path")) reach(value, "read", doubt(call));
}
