import type { Output, TriageFlags } from "../actions/triage.js";
import { type Command, InvalidArgumentError, Option } from "../commander.js";
import { addModelOptions } from "../model-options.js";
import { addInstallOptions, collect, excludeReportOption } from "../options.js";
import { addWorkOptions } from "../service-options.js";

const FORMATS = ["text", "json", "sarif", "github-sarif", "markdown", "csv", "html"] as const;

export function define(command: Command): void {
  command
    .argument("[reports...]", "report files, folders of them, or - for standard input")
    .option("--artifact <path>", "the folder or archive that was scanned")
    .option("--scan-root <path>", "where the scanners saw it, such as /repo")
    .option("--input-format <[file=]format>", "a report's format, where its content cannot tell (repeatable)", collect)
    .addOption(excludeReportOption())
    .option("--sources <file>", "several sources, each with its artifact and reports, listed in a JSON file");
  addInstallOptions(command)
    .optionsGroup("Output:")
    .addOption(new Option("--format <format>", "what to write").choices(FORMATS).default("text"))
    .option("-o, --output <file>", "write there, not to standard output")
    .option("--also <format=file>", "also write this format to this file (repeatable)", collectOutput)
    .option("--panel <file>", "also write the panel, as one HTML file")
    .option("--repository-path <folder>", "for github-sarif: the artifact's folder in its repository", parseFolder)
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

function collectOutput(text: string, earlier: Output[] = []): Output[] {
  const format = FORMATS.find((each) => text.startsWith(`${each}=`));
  const file = text.slice(text.indexOf("=") + 1);
  if (format !== undefined && file !== "") return [...earlier, { format, file }];
  throw new InvalidArgumentError(`It must be FORMAT=FILE, with one of ${FORMATS.join(", ")}.`);
}

function parseFolder(text: string): string {
  const folder = text.replaceAll("\\", "/");
  if (!/^(?:\/|[A-Za-z]:\/)/.test(folder) && !folder.split("/").includes("..")) return folder;
  throw new InvalidArgumentError("It must be a path below the repository's root, such as packages/server.");
}

function parseNumber(text: string): number {
  if (!/^-?\d+(?:\.\d+)?$/.test(text)) throw new InvalidArgumentError("It must be a number, such as 72.5.");
  return Number(text);
}
