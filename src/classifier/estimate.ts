import type { Question, RuleGroup } from "../domain/classifier.js";
import type { Model } from "./model.js";
import { findingLine, groupsBlock, type Prompt } from "./prompt.js";

export interface Tokens {
  readonly input: number;
  readonly output: number;
}

/** Paths and rule ids tokenise worse than prose, which takes about four bytes a token. */
const BYTES_PER_TOKEN = 3;
const TOKENS_PER_ANSWER = 45;
const TOKENS_PER_SUMMARY = 300;

export const NO_TOKENS: Tokens = { input: 0, output: 0 };

export function addTokens(a: Tokens, b: Tokens): Tokens {
  return { input: a.input + b.input, output: a.output + b.output };
}

export function totalTokens({ input, output }: Tokens): number {
  return input + output;
}

/** What a call costs before its first question. */
export function estimateOverhead(model: Model): Tokens {
  return model.prompts ? { input: promptTokens(model.prompts.classify([])), output: 0 } : NO_TOKENS;
}

export function estimateQuestion(question: Question): Tokens {
  return { input: textTokens(findingLine(question, "00")), output: TOKENS_PER_ANSWER };
}

export function estimateSummary(model: Model, groups: readonly RuleGroup[]): Tokens {
  const input = model.prompts ? promptTokens(model.prompts.summarise(groups)) : textTokens(groupsBlock(groups));
  return { input, output: TOKENS_PER_SUMMARY };
}

function promptTokens({ system, user, schema }: Prompt): number {
  return textTokens(system + user + JSON.stringify(schema));
}

function textTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}
