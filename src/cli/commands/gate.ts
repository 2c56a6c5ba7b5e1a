import type { GateFlags } from "../actions/gate.js";
import type { Command } from "../commander.js";
import { addChoiceOptions } from "../options.js";

export function define(command: Command): void {
  command
    .description(
      "Decide from a result's raw badge whether an install may go on: clean proceeds, caution and unrated ask, " +
        "flagged is refused. Exits 0 only when it may. No dismissal changes the answer.",
    )
    .argument("<result>", "a result from twokey triage --format json, or - for standard input")
    .option("-y, --yes", "answer yes for caution and unrated; flagged is still refused");
  addChoiceOptions(command).action(async (path: string, flags: GateFlags) => {
    const { gateAction } = await import("../actions/gate.js");
    await gateAction(path, flags);
  });
}
