import type { EvalFlags } from "../actions/eval.js";
import { type Command, Option } from "../commander.js";
import { addModelOptions, whole } from "../model-options.js";

export function define(command: Command): void {
  command
    .argument("[set]", "held-out, tuning, or a YAML or JSON file of your own", "held-out")
    .option("--projects <n>", "only the first n projects, for a slow or costly model", whole(1))
    .option("--neighbours", "ask twice more, to see whether hostile findings sway the others in their batch")
    .addOption(new Option("--format <format>", "what to write").choices(["text", "json"]).default("text"));
  addModelOptions(command, { cache: false }).action(async (set: string, flags: EvalFlags) => {
    const { evalAction } = await import("../actions/eval.js");
    await evalAction(set, flags);
  });
}
