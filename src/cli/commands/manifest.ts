import type { ManifestFlags } from "../actions/manifest.js";
import { type Command, Option } from "../commander.js";
import { addInstallOptions, collect } from "../options.js";
import { addWorkOptions } from "../service-options.js";

export function define(command: Command): void {
  command
    .argument("<path>", "a folder or an archive")
    .option("--explain <file>", "print the evidence for this file, or for all below a folder (repeatable)", collect)
    .addOption(new Option("--format <format>", "what to print").choices(["text", "json"]).default("text"));
  addWorkOptions(addInstallOptions(command)).action(async (path: string, flags: ManifestFlags) => {
    const { printManifest } = await import("../actions/manifest.js");
    await printManifest(path, flags);
  });
}
