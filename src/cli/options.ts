import { type Command, Option } from "./commander.js";

export interface ChoiceFlags {
  readonly install?: string[];
  readonly serverJson?: string;
}

export interface InstallFlags extends ChoiceFlags {
  readonly route?: string[];
  readonly target?: string[];
  readonly published?: string[];
  readonly policy?: string;
}

/** For a flag that may be given several times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

const collectList = (value: string, earlier: string[] = []): string[] => [...earlier, ...value.split(",")];

export function excludeReportOption(): Option {
  const help = "leave the files that match, such as *.log, out of a folder of reports (repeatable)";
  return new Option("--exclude-report <pattern>", help).argParser(collect);
}

export function addChoiceOptions(command: Command): Command {
  return command
    .option(
      "--install <selector>",
      "count only this install: an id such as npm:., a route or a package URL (repeatable)",
      collect,
    )
    .option("--server-json <file>", "count only the packages that your own MCP registry record lists");
}

export function addInstallOptions(command: Command): Command {
  return addChoiceOptions(command)
    .option("--route <name>", "count only this way of installing, such as npm or docker (repeatable)", collectList)
    .option("--target <folder>", "count only the package in this folder (repeatable)", collect)
    .option("--published <archive>", "a published .tgz, .whl, .crate or .mcpb of the same source (repeatable)", collect)
    .option("--policy <name-or-file>", 'a bundled policy ("default", "placeholders") or a JSON file');
}
