import type { AnswerCache } from "../classifier/cache.js";
import type { Budget, Timing } from "../classifier/caller.js";
import type { Showing } from "../classifier/model.js";
import type { Classifier } from "../domain/classifier.js";
import { type Command, InvalidArgumentError, Option } from "./commander.js";

export interface ModelFlags {
  readonly model?: string;
  readonly baseUrl?: string;
  readonly sendSnippets?: boolean;
  readonly sendExcerpts?: boolean;
  readonly maxCalls?: number;
  readonly maxTokens?: number;
  readonly batchSize?: number;
  readonly modelConcurrency?: number;
  readonly modelTimeout?: number;
  readonly cache?: boolean;
  readonly dryRun?: boolean;
}

interface ModelSettings extends Showing {
  readonly classifier: Classifier | undefined;
  readonly budget: Budget;
  readonly cache: AnswerCache | undefined;
  readonly timing: Partial<Timing>;
}

const REACHING = ["--model", "--base-url", "--batch-size", "--model-timeout"];
const DAY_IN_SECONDS = 86_400;
const DEADLINE_IN_TIMEOUTS = 2.5;

/** Without `run`, only those that say how the model is reached. */
export function addModelOptions(command: Command, { cache = true, run = true } = {}): Command {
  const options = [
    new Option(
      "--model <model>",
      "gemini[:ID], openai:ID, embedded[:THRESHOLD] or none (default: gemini when GEMINI_API_KEY is set, else embedded)",
    ).env("TWOKEY_MODEL"),
    new Option("--base-url <url>", "the hosted model's address, such as http://localhost:11434/v1"),
    new Option("--send-snippets", "show a hosted model the scanners' code snippets, with secrets masked"),
    new Option("--send-excerpts", "show a hosted model each finding's line of the artifact, with secrets masked"),
    new Option("--no-send-snippets", "keep both from the embedded model, which reads them by default"),
    new Option("--max-calls <n>", "the most model calls in a run, spent on the worst findings first").argParser(
      whole(0),
    ),
    new Option("--max-tokens <n>", "the most tokens in a run, in and out").argParser(whole(0)),
    new Option("--batch-size <n>", "the most findings in one hosted call (default: 60)").argParser(whole(1)),
    new Option("--model-concurrency <n>", "the most hosted calls at one time (default: 4)").argParser(whole(1)),
    new Option("--model-timeout <seconds>", "how long one call may take (default: 120)").argParser(
      whole(1, DAY_IN_SECONDS),
    ),
    ...(cache ? [new Option("--no-cache", "neither read nor keep the model's answers")] : []),
  ];
  const wanted = options.filter(({ long }) => run || REACHING.includes(long as string));
  for (const option of wanted) command.addOption(option.helpGroup("Model:"));
  return command;
}

/** Answers are cached in a file, unless the command has a `cache` of its own. */
export async function resolveModelOptions(
  flags: ModelFlags,
  own: { cache?: AnswerCache } = {},
): Promise<ModelSettings> {
  const { createClassifier } = await import("../classifier/create-classifier.js");
  const { showingFor } = await import("../classifier/model.js");
  const { downloadProgress } = await import("../classifier/embedded/progress.js");
  const classifier = await createClassifier(flags.model, {
    baseUrl: flags.baseUrl,
    batchSize: flags.batchSize,
    concurrency: flags.modelConcurrency,
    onDownload: downloadProgress(process.stderr),
    // A dry run sends nothing, so it can show a hosted model's requests to someone who has no key yet.
    apiKey: flags.dryRun && flags.model ? "unused" : undefined,
  });
  const timeoutMs = flags.modelTimeout && flags.modelTimeout * 1000;
  return {
    classifier,
    budget: { calls: flags.maxCalls, tokens: flags.maxTokens },
    cache: classifier === undefined || flags.cache === false ? undefined : (own.cache ?? (await defaultCache())),
    timing: timeoutMs ? { timeoutMs, deadlineMs: timeoutMs * DEADLINE_IN_TIMEOUTS } : {},
    ...showingFor(classifier, flags),
  };
}

async function defaultCache(): Promise<AnswerCache> {
  const { join } = await import("node:path");
  const { cacheFolder } = await import("../classifier/cache-folder.js");
  const { fileCache } = await import("../classifier/file-cache.js");
  return fileCache(join(cacheFolder(), "answers.sqlite"), (message) => process.stderr.write(`twokey: ${message}\n`));
}

export function whole(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}
