import type { Command } from "../commander.js";
import { collect } from "../options.js";
import { type DatabaseFlags, databaseOption } from "../service-options.js";

export function define(command: Command): void {
  const actions = (): Promise<typeof import("../actions/token.js")> => import("../actions/token.js");
  command
    .command("create")
    .description("make a token and print it, once")
    .argument("<name>", "who or what will hold it; records carry this name")
    .requiredOption("--scope <scope>", "submit, read, review or admin (repeatable, or with commas)", collect)
    .addOption(databaseOption())
    .action(async (name: string, flags: DatabaseFlags & { scope: string[] }) =>
      (await actions()).createAction(name, flags),
    );
  command
    .command("list")
    .description("list the tokens, without their secrets")
    .addOption(databaseOption())
    .action(async (flags: DatabaseFlags) => (await actions()).listAction(flags));
  command
    .command("revoke")
    .description("end a token at once, in every process")
    .argument("<name>")
    .addOption(databaseOption())
    .action(async (name: string, flags: DatabaseFlags) => (await actions()).revokeAction(name, flags));
}
