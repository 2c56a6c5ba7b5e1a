import type { ServeFlags } from "../actions/serve.js";
import { type Command, InvalidArgumentError } from "../commander.js";
import { whole } from "../model-options.js";
import { collect } from "../options.js";
import { addProcessOptions, parseSize, portOption, setting } from "../service-options.js";

export function define(command: Command): void {
  command
    .addOption(portOption("the port; 0 picks a free one").default(8080))
    .option("--public", "let anyone read, raw reports apart")
    .addOption(setting("--policy <name-or-file>", "the policy for requests that name none").default("default"))
    .option("--allow-policy <name-or-file>", "a further policy that requests may name (repeatable)", collect)
    .option("--embed-origin <origin>", "a site that may frame the panel (repeatable)", collectOrigin)
    .addOption(
      setting(
        "--signing-key <file>",
        "an Ed25519 key in PEM; the first signs, all are published (repeatable; default: DB.key)",
      ).argParser(collect),
    )
    .option("--no-worker", "leave jobs and webhooks to `twokey worker`");
  addProcessOptions(command)
    .addOption(setting("--max-body <size>", "bytes in a request (default: 256MB)").argParser(parseSize))
    .addOption(setting("--rate-limit <n>", "requests a minute for each token (default: 30000)").argParser(whole(1)))
    .addHelpText("after", "\nTWOKEY_TOKEN sets an admin token. With no token at all, the first start prints one.")
    .action(async (flags: ServeFlags) => {
      const { serveAction } = await import("../actions/serve.js");
      await serveAction(flags);
    });
}

function collectOrigin(text: string, earlier?: string[]): string[] {
  if (!/^https?:\/\/[\w.:[\]-]+\/?$/.test(text) || !URL.canParse(text)) {
    throw new InvalidArgumentError("It must be an origin with no path, such as https://registry.example.");
  }
  return collect(new URL(text).origin, earlier);
}
