import type { Command } from "../commander.js";
import { addProcessOptions, type ProcessFlags, portOption } from "../service-options.js";

export function define(command: Command): void {
  command.addOption(portOption("serve /healthz, /readyz and /metrics on this port"));
  addProcessOptions(command).action(async (flags: ProcessFlags) => {
    const { workerAction } = await import("../actions/worker.js");
    await workerAction(flags);
  });
}
