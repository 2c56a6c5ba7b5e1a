import type { TriageFlags } from "../actions/triage.js";
import { type Command, InvalidArgumentError, Option } from "../commander.js";
import { addModelOptions } from "../model-options.js";
import { addInstallOptions, collect } from "../options.js";
import { addWorkOptions } from "../service-options.js";

export function define(command: Command): void {
  command
    .argument("[reports...]", "report files, folders of them, or - for standard input")
    .option("--artifact <path>", "the folder or archive that was scanned")
    .option("--scan-root <path>", "where the scanners saw it, such as /repo")
    .option("--input-format <[file=]format>", "a report's format, where its content cannot tell (repeatable)", collect)
    .option("--sources <file>", "several sources, each with its artifact and reports, listed in a JSON file");
  addInstallOptions(command)
    .optionsGroup("Output:")
    .addOption(
      new Option("--format <format>", "what to write")
        .choices(["text", "json", "sarif", "markdown", "csv", "html"])
        .default("text"),
    )
    .option("-o, --output <file>", "write there, not to standard output")
    .option("--panel <file>", "also write the panel, as one HTML file")
    .optionsGroup("Your own facts, carried through:")
    .option("--name <name>", "the artifact's name")
    .option("--artifact-version <version>", "its version")
    .addOption(
      new Option("--provenance <word>", "whether its publisher vouched for it").choices(["attested", "unattested"]),
    )
    .option("--expect <scanner>", "a scanner that should have reported (repeatable)", collect)
    .option("--composite <number>", "your own score", parseNumber)
    .addOption(new Option("--badge <badge>", "your own badge").choices(["clean", "caution", "flagged", "unrated"]));
  addModelOptions(command)
    .optionsGroup("Model:")
    .option("--no-per-install", "ask nothing about findings that stand for the installs that count")
    .option("--dry-run", "show what would be sent to the model, and send nothing");
  addWorkOptions(command).action(async (reports: string[], flags: TriageFlags) => {
    const { triageAction } = await import("../actions/triage.js");
    await triageAction(reports, flags);
  });
}

function parseNumber(text: string): number {
  if (!/^-?\d+(?:\.\d+)?$/.test(text)) throw new InvalidArgumentError("It must be a number, such as 72.5.");
  return Number(text);
}
