import type { VerifyFlags } from "../actions/verify.js";
import { type Command, InvalidArgumentError, Option } from "../commander.js";
import { addChoiceOptions, collect, excludeReportOption } from "../options.js";
import { addWorkOptions, databaseOption } from "../service-options.js";

export function define(command: Command): void {
  command
    .argument("[result]", "a result as JSON, to replay in place of checking the chain")
    .argument("[reports...]", "its reports, in their first order")
    .addOption(databaseOption())
    .addOption(
      new Option("--head <head>", "a head printed earlier, which the chain must still hold").argParser(parseHead),
    )
    .option("--no-keep", "write nothing: do not keep the result for the auditor's page")
    .optionsGroup("A signed verdict:")
    .option("--attestation <file>", "check this envelope offline; with --artifact its digest, and with --db its head")
    .option("--keys <file>", "the keys to trust: a saved answer of /v1/keys, or one key in PEM")
    .optionsGroup("Replay:")
    .option("--run <id>", "also replay this stored run, from its stored reports and policy")
    .option("--artifact <path>", "the folder or archive that was scanned")
    .addOption(excludeReportOption())
    .option("--published <archive>", "a published archive that the run was given (repeatable)", collect)
    .option("--sources <file>", "the sources of a run that had several, as for triage")
    .option("--policy <file>", "the result's policy, unless it is a bundled one");
  addWorkOptions(addChoiceOptions(command)).action(
    async (result: string | undefined, reports: string[], flags: VerifyFlags) => {
      const { verifyAction } = await import("../actions/verify.js");
      await verifyAction(result, reports, { ...flags, namesDb: command.getOptionValueSource("db") === "cli" });
    },
  );
}

function parseHead(text: string): string {
  if (!/^(\d+:)?[\da-f]{64}$/.test(text))
    throw new InvalidArgumentError("It must be NUMBER:HASH, as verify prints it.");
  return text;
}
