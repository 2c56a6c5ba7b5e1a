import { type Command, InvalidArgumentError, Option } from "./commander.js";
import { addModelOptions, type ModelFlags, whole } from "./model-options.js";

export interface DatabaseFlags {
  readonly db: string;
}

/** What `serve` and `worker` both take. */
export interface ProcessFlags extends DatabaseFlags, ModelFlags {
  readonly host: string;
  readonly port?: number;
  readonly concurrency: number;
  readonly grace: number;
  readonly logLevel: string;
  readonly maxUnpacked?: number;
  readonly maxFiles?: number;
  readonly maxFindings?: number;
  readonly maxNesting?: number;
}

/** An option that can also be set in the environment: --max-files as TWOKEY_MAX_FILES. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`TWOKEY_${option.name().toUpperCase().replaceAll("-", "_")}`);
}

export function databaseOption(): Option {
  return setting("--db <path-or-url>", "a SQLite file or a postgres:// URL").default("twokey.db");
}

export function portOption(description: string): Option {
  return setting("--port <n>", description).argParser(whole(0, 65_535));
}

export function addProcessOptions(command: Command): Command {
  command
    .addOption(databaseOption())
    .addOption(setting("--host <address>", "the address to listen on").default("127.0.0.1").argParser(parseHost))
    .addOption(
      setting("--concurrency <n>", "the most runs in progress at one time").default(16).argParser(whole(1, 1000)),
    )
    .addOption(
      setting("--grace <seconds>", "how long a shutdown waits for runs").default(25).argParser(whole(0, 86_400)),
    )
    .addOption(
      setting("--log-level <level>", "the least to log")
        .choices(["debug", "info", "warn", "error", "silent"])
        .default("info"),
    );
  addModelOptions(command);
  return command
    .optionsGroup("Limits:")
    .addOption(
      setting("--max-unpacked <size>", "what a run's archives, or one report, unpack to (default: 1GB)").argParser(
        parseSize,
      ),
    )
    .addOption(setting("--max-files <n>", "files in an artifact (default: 500000)").argParser(whole(1)))
    .addOption(setting("--max-findings <n>", "findings in a run (default: 500000)").argParser(whole(1)))
    .addOption(
      setting("--max-nesting <n>", "folders in a path, levels in a report (default: 200)").argParser(whole(1, 1000)),
    );
}

export function parseSize(text: string): number {
  const [, digits, unit = ""] = /^([1-9]\d{0,11}) ?(?:([kmg])i?)?b?$/i.exec(text) ?? [];
  if (digits === undefined) throw new InvalidArgumentError("It must be a size, such as 500kB, 64MB or 2GB.");
  return Number(digits) * 1024 ** ["", "k", "m", "g"].indexOf(unit.toLowerCase());
}

/** Node takes an empty host for every address. */
function parseHost(text: string): string {
  if (text.trim() === "") throw new InvalidArgumentError("It must be an address, such as 127.0.0.1 or 0.0.0.0.");
  return text;
}
