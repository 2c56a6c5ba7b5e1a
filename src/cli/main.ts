#!/usr/bin/env node
import { createRequire } from "node:module";
import { TwokeyError } from "../domain/errors.js";
import { Command, CommanderError } from "./commander.js";

const COMMANDS = [
  ["triage", "give every finding of the reports one outcome", () => import("./commands/triage.js")],
  ["manifest", "say of every file whether it is installed, outside or unknown", () => import("./commands/manifest.js")],
  ["gate", "decide whether an install may go on", () => import("./commands/gate.js")],
  ["eval", "measure a model on labelled findings", () => import("./commands/eval.js")],
  ["doctor", "check the runtime, the cache, the database and the model", () => import("./commands/doctor.js")],
  ["serve", "run the API and the pages", () => import("./commands/serve.js")],
  ["worker", "work on the jobs that `twokey serve` accepted", () => import("./commands/worker.js")],
  ["submit", "send many packages to a service", () => import("./commands/submit.js")],
  ["token", "manage the service's tokens", () => import("./commands/token.js")],
  [
    "verify",
    "check the database's hash chain or a signed verdict, or replay a result offline",
    () => import("./commands/verify.js"),
  ],
  ["prune", "remove the runs that are past the retention, and record it", () => import("./commands/prune.js")],
] as const;
const BAD_INPUT = 2;
const INTERNAL_FAULT = 70;

const { version } = createRequire(import.meta.url)("../../package.json") as {
  version: string;
};
const program = new Command("twokey")
  .description("A second opinion on security findings. One is dismissed only when a model and a checker both agree.")
  .version(version)
  .enablePositionalOptions()
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .showHelpAfterError("(add --help for usage)")
  .addHelpText(
    "after",
    "\nExit codes: 0 done, 1 a gate or a verification said no, 2 bad input, 3 a model failed on part of the run.",
  )
  .exitOverride();

for (const [name, summary, load] of COMMANDS) {
  const command = program.command(name).description(summary).summary(summary);
  // Only a command that is named needs its flags, and loading them all would slow every start.
  if (process.argv.includes(name)) (await load()).define(command);
}

// A reader that has seen enough, such as head, is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = await report(error);
}

async function report(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : BAD_INPUT;
  if (!(error instanceof TwokeyError)) {
    console.error("twokey: this is a fault in twokey, not in your input:", error);
    return INTERNAL_FAULT;
  }
  const { forTerminal } = await import("../export/plain-text.js");
  console.error(`twokey: ${forTerminal(error.message)}`);
  return BAD_INPUT;
}
