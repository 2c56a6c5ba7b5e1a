import { getHeapStatistics } from "node:v8";
import { type Command, InvalidArgumentError, Option } from "./commander.js";
import { addModelOptions, type ModelFlags, whole } from "./model-options.js";

const DAY = 86_400;

export interface DatabaseFlags {
  readonly db: string;
}

export interface WorkFlags {
  readonly runTimeout: number;
  readonly runMemory: number;
}

/** What `serve` and `worker` both take. */
export interface ProcessFlags extends DatabaseFlags, ModelFlags, WorkFlags {
  readonly dbTimeout: number;
  readonly maxReport?: number;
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
    .addOption(
      setting("--db-timeout <seconds>", "how long PostgreSQL may stay silent").default(10).argParser(whole(1, DAY)),
    )
    .addOption(setting("--host <address>", "the address to listen on").default("127.0.0.1").argParser(parseHost))
    .addOption(
      setting("--concurrency <n>", "the most jobs in progress, and runs that ask the model")
        .default(16)
        .argParser(whole(1, 1000)),
    )
    .addOption(setting("--grace <seconds>", "how long a shutdown waits for runs").default(25).argParser(whole(0, DAY)))
    .addOption(
      setting("--log-level <level>", "the least to log")
        .choices(["debug", "info", "warn", "error", "silent"])
        .default("info"),
    );
  addModelOptions(command);
  return addWorkOptions(command, { seconds: 60, memory: "2GB" })
    .addOption(setting("--max-report <size>", "one report, once unpacked (default: 256MB)").argParser(parseSize))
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

/** The defaults are for a command with a machine to itself. */
export function addWorkOptions(command: Command, { seconds, memory } = { seconds: 300, memory: heapLimit() }): Command {
  return command
    .optionsGroup("Limits:")
    .addOption(
      setting("--run-timeout <seconds>", "time to read and check one run, not counting any wait for the model")
        .default(seconds)
        .argParser(whole(1, DAY)),
    )
    .addOption(
      setting("--run-memory <size>", "memory to read and check one run")
        .default(parseSize(memory), memory)
        .argParser(parseMemory),
    );
}

/** What Node would allow this process, which follows the machine's memory and --max-old-space-size. */
function heapLimit(): string {
  return `${Math.floor(getHeapStatistics().heap_size_limit / 1024 ** 2)}MB`;
}

function parseMemory(text: string): number {
  const bytes = parseSize(text);
  if (bytes < parseSize("64MB")) throw new InvalidArgumentError("It must be at least 64MB, with its unit.");
  return bytes;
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
