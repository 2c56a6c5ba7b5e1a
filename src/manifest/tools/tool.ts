export const OPEN_NO_FILE = [
  "nothing",
  "reports",
  "pwd",
  "echo",
  "printf",
  "dirname",
  "basename",
  "realpath",
  "elsewhere",
  "list",
  "remove",
] as const;

export const START_ANY_PROGRAM = ["wrapper", "wrapperWithOperand", "command", "environment", "xargs", "find"] as const;

/** What a command does with the tree. The shell has one handler for each, and Docker sorts them by what they can read. */
export type Action =
  | (typeof OPEN_NO_FILE)[number]
  // These take the files that they name.
  | "copy"
  | "link"
  | "filter"
  | "edit"
  | "archive"
  | "create"
  | "download"
  | "systemPackages"
  | "prints"
  | "handed"
  // These start other commands.
  | (typeof START_ANY_PROGRAM)[number]
  | "cmd"
  | "container"
  | "git"
  | "shell"
  | "make"
  | "just"
  | "node"
  | "deno"
  | "python"
  | "serve"
  | "check"
  | "tests"
  // These install, build and pack.
  | "packages"
  | "execute"
  | "runAll"
  | "concurrently"
  | "perSystem"
  | "turbo"
  | "lerna"
  | "nx"
  | "pythonPackages"
  | "tsc"
  | "bundler"
  | "nest"
  | "oclif"
  | "typedoc"
  | "cargo"
  | "go"
  | "rustAddon"
  | "afterDashes"
  | "gyp"
  | "compile"
  | "packBundle"
  | "patchPackage"
  | "writeIgnoreFile";

/** As `switches`, for a tool whose every operand is accounted for, so that a flag's value cannot hide among them. */
export const EVERY_FLAG = "*";

/**
 * What is known of a program. What is left out is unknown: a subcommand that is not listed is an unknown tool,
 * and the value of a flag that is not listed may be read or run. Lists are separated by spaces.
 */
export interface Tool {
  /** Left out for one that only has subcommands. */
  readonly does?: Action;
  /** By their names. A tool with `does` looks at those that are not listed itself. */
  readonly subcommands?: Readonly<Record<string, Action>>;
  /** Flags with a value that the action accounts for, or that names no file. */
  readonly valued?: string;
  /** Flags without a value. */
  readonly switches?: string;
  /** Its own flags end at its first operand. The rest belongs to the script or program that it starts. */
  readonly startsAnother?: boolean;
  /** The files that hold its named tasks. */
  readonly taskFiles?: string;
  /** The same, for a runner that is not modelled. It stays an unknown tool, and what its tasks name is doubted too. */
  readonly unreadTasks?: string;
}
