import { createRequire } from "node:module";
import type * as commander from "commander";

// Importing a CommonJS package starts Node's export lexer, which takes longer than the rest of `--help`.
export const { Command, CommanderError, InvalidArgumentError, Option } = createRequire(import.meta.url)(
  "commander",
) as typeof commander;
export type Command = commander.Command;
export type Option = commander.Option;
