import type { SubmitFlags } from "../actions/submit.js";
import { type Command, InvalidArgumentError } from "../commander.js";
import { whole } from "../model-options.js";
import { setting } from "../service-options.js";

export function define(command: Command): void {
  command
    .argument("<packages>", "a folder with a folder for each package, or a list with a line of JSON for each")
    .addOption(setting("--url <address>", "the service").default("http://127.0.0.1:8080").argParser(parseUrl))
    .option("--concurrency <n>", "the most packages in progress", whole(1, 100), 4)
    .addHelpText("after", "\nTWOKEY_TOKEN is a token with the scope submit. Run it again to go on where it stopped.")
    .action(async (packages: string, flags: SubmitFlags) => {
      const { submitAction } = await import("../actions/submit.js");
      await submitAction(packages, flags);
    });
}

function parseUrl(text: string): string {
  if (!/^https?:\/\/[^@?#]+$/.test(text) || !URL.canParse(text)) {
    throw new InvalidArgumentError("It must be an address, such as https://twokey.example.");
  }
  return text;
}
