import type { Command } from "./commander.js";

export interface InstallFlags {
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

export function addInstallOptions(command: Command): Command {
  return command
    .option("--route <name>", "count only this way of installing, such as npm or docker (repeatable)", collectList)
    .option("--target <folder>", "count only the package in this folder (repeatable)", collect)
    .option("--published <archive>", "a published .tgz, .whl, .crate or .mcpb of the same source (repeatable)", collect)
    .option("--policy <name-or-file>", 'a bundled policy ("default", "placeholders") or a JSON file');
}
