import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { resultSchema, type TriageResult } from "../../domain/result.js";
import type { Badge } from "../../domain/score.js";
import { coverageLine, tally } from "../../export/wording.js";
import type { ChoiceFlags } from "../options.js";
import { readResult } from "../read-result.js";

const SAID_NO = 1;
const gatedSchema = resultSchema.pick({ schemaVersion: true, score: true, counts: true, coverage: true });

export interface GateFlags extends ChoiceFlags {
  readonly yes?: boolean;
}

export interface Terminal {
  readonly input: Readable & { readonly isTTY?: boolean };
  readonly output: Writable;
}

export async function gateAction(
  path: string,
  { yes = false, ...choice }: GateFlags,
  terminal: Terminal = { input: process.stdin, output: process.stderr },
): Promise<void> {
  const { score, counts, coverage } = await readGated(path, choice);
  terminal.output.write(`The badge is ${score.badge}. ${tally(counts)}. ${coverageLine(coverage)}.\n`);
  const refusal = await refusalOf(score.badge, yes, path === "-" || !terminal.input.isTTY ? undefined : terminal);
  terminal.output.write(refusal === undefined ? "The install may go on.\n" : `The install is refused: ${refusal}\n`);
  if (refusal !== undefined) process.exitCode = SAID_NO;
}

/** A choice of installs changes the counts that are shown, and never the badge. */
async function readGated(
  path: string,
  choice: ChoiceFlags,
): Promise<Pick<TriageResult, "score" | "counts" | "coverage">> {
  if (choice.install === undefined && choice.serverJson === undefined) return readResult(path, gatedSchema);
  const { chosenView } = await import("../read-choice.js");
  return chosenView(await readResult(path, resultSchema), choice);
}

async function refusalOf(badge: Badge, yes: boolean, terminal: Terminal | undefined): Promise<string | undefined> {
  if (badge === "flagged") return "the package is flagged, whatever was dismissed.";
  if (badge === "clean" || yes) return undefined;
  if (terminal === undefined) return "there is no terminal to ask at. Pass --yes to go on anyway.";
  return (await confirm(terminal)) ? undefined : "you did not answer yes.";
}

async function confirm({ input, output }: Terminal): Promise<boolean> {
  const prompt = createInterface({ input, output });
  // Ctrl-C and Ctrl-D close the prompt without an answer, which must not leave the exit code at 0.
  const answer = await new Promise<string>((resolve) => {
    prompt.once("close", () => resolve("")).question("Install anyway? [y/N] ", resolve);
  });
  prompt.close();
  return /^y(?:es)?$/i.test(answer.trim());
}
