import type { Command } from "../commander.js";
import { addProcessOptions, type ProcessFlags, portOption } from "../service-options.js";

export function registerWorker(program: Command): void {
  const command = program
    .command("worker")
    .description("work on the jobs that `twokey serve` accepted")
    .addOption(portOption("serve /healthz, /readyz and /metrics on this port"));
  addProcessOptions(command).action(async (flags: ProcessFlags) => {
    const { workerAction } = await import("../actions/worker.js");
    await workerAction(flags);
  });
}
