#!/usr/bin/env node
import { createRequire } from "node:module";
import { TwokeyError } from "../domain/errors.js";
import { Command, CommanderError } from "./commander.js";
import { registerEval } from "./commands/eval.js";
import { registerGate } from "./commands/gate.js";
import { registerManifest } from "./commands/manifest.js";
import { registerPrune } from "./commands/prune.js";
import { registerServe } from "./commands/serve.js";
import { registerToken } from "./commands/token.js";
import { registerTriage } from "./commands/triage.js";
import { registerVerify } from "./commands/verify.js";
import { registerWorker } from "./commands/worker.js";

const BAD_INPUT = 2;
const INTERNAL_FAULT = 70;

const { version } = createRequire(import.meta.url)("../../package.json") as {
  version: string;
};
const program = new Command("twokey")
  .description("A second opinion on security findings. One is dismissed only when a model and a checker both agree.")
  .version(version)
  .enablePositionalOptions()
  .showHelpAfterError("(add --help for usage)")
  .addHelpText(
    "after",
    "\nExit codes: 0 done, 1 a gate or a verification said no, 2 bad input, 3 a model failed on part of the run.",
  )
  .exitOverride();

for (const register of [
  registerTriage,
  registerManifest,
  registerGate,
  registerEval,
  registerServe,
  registerWorker,
  registerToken,
  registerVerify,
  registerPrune,
]) {
  register(program);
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
