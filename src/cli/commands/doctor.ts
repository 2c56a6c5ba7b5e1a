import type { DoctorFlags } from "../actions/doctor.js";
import { type Command, Option } from "../commander.js";
import { addModelOptions } from "../model-options.js";
import { databaseOption } from "../service-options.js";

export function define(command: Command): void {
  command
    .addOption(databaseOption())
    .addOption(new Option("--format <format>", "what to write").choices(["text", "json"]).default("text"));
  addModelOptions(command, { run: false }).action(async (flags: DoctorFlags) => {
    const { doctorAction } = await import("../actions/doctor.js");
    await doctorAction(flags, command.getOptionValueSource("db") !== "default");
  });
}
