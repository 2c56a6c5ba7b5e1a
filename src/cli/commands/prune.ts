import type { PruneFlags } from "../actions/prune.js";
import type { Command } from "../commander.js";
import { whole } from "../model-options.js";
import { databaseOption, setting } from "../service-options.js";

export function define(command: Command): void {
  command
    .addOption(databaseOption())
    .addOption(setting("--retention <months>", "how long runs are kept").default(24).argParser(whole(1, 1200)))
    .option("--dry-run", "only count them")
    .action(async (flags: PruneFlags) => {
      const { pruneAction } = await import("../actions/prune.js");
      await pruneAction(flags);
    });
}
