import { z } from "zod";
import { CONCERNS, type Question } from "../../domain/classifier.js";
import { REASONS } from "../../domain/reason.js";
import { ModelFault } from "../fault.js";
import { type Call, DEFAULT_BATCH, DEFAULT_CONCURRENCY, type Model } from "../model.js";
import { CAPS, digestOf, findingsBlock, groupsBlock, type Prompt, readPromptFile } from "../prompt.js";
import { BIRDS, CHECK_WORD, checkCount, checkWord } from "./cut-prompt.js";
import { parseJson } from "./http.js";

/** Sends one prompt and returns the model's whole text. */
export type Complete = (prompt: Prompt, maxOutputTokens: number, call: Call) => Promise<string>;

export interface ChatOptions {
  readonly batchSize?: number | undefined;
  readonly concurrency?: number | undefined;
  /** Puts bounds in the schema. A small model otherwise stops after a few answers, or repeats a sentence without end. */
  readonly bounded?: boolean;
}

/** Servers' schema dialects disagree about nullable enums, so "no reason" is a word on the wire. */
const NO_REASON = "none";
/** Thinking counts against the output limit. */
const THINKING_TOKENS = 4096;
const TOKENS_PER_ANSWER = 120;
const RATIONALE_LENGTH = 150;

/** A usage figure from a server. Nonsense must not cost the answer beside it. */
export const tokenCountSchema = z.number().int().nonnegative().catch(0);
const answersSchema = z.object({ answers: z.array(z.unknown()), bird: z.unknown().optional() });
const answerSchema = z.looseObject({ id: z.union([z.string(), z.number()]) });

const SUMMARY = objectSchema({ text: { type: "string" }, concern: { type: "string", enum: CONCERNS } });

/** All that the hosted providers share: the prompts, the schemas and the reading of answers. */
export function chatModel(id: string, address: string, complete: Complete, options: ChatOptions): Model {
  const [classifyText, summariseText] = [readPromptFile("classify.md"), readPromptFile("summarise.md")];
  const answer = objectSchema({
    id: { type: "string" },
    // Before the reason, so that the model looks before it decides.
    rationale: { type: "string", ...(options.bounded && { maxLength: RATIONALE_LENGTH }) },
    reason: { type: "string", enum: [NO_REASON, ...REASONS] },
  });
  const answersFor = (count: number): Prompt["schema"] =>
    objectSchema({
      answers: { type: "array", items: answer, ...(options.bounded && { minItems: count, maxItems: count }) },
      // The check word. Last, since a server may also drop the start of its context while it writes.
      bird: { type: "string", enum: BIRDS },
    });
  const prompts: NonNullable<Model["prompts"]> = {
    classify: (questions) => ({
      system: classifyText.replace("{bird}", CHECK_WORD),
      user: findingsBlock(questions),
      schema: answersFor(questions.length),
    }),
    summarise: (groups) => ({ system: summariseText, user: groupsBlock(groups), schema: SUMMARY }),
  };
  const contexts = new Set<number>();
  const ask = async (prompt: Prompt, maxOutputTokens: number, { signal, meter }: Call): Promise<unknown> => {
    const checked: Call["meter"] = (used) => {
      meter(used);
      checkCount(prompt, contexts, used.input);
    };
    return readJson(await complete(prompt, maxOutputTokens, { signal, meter: checked }));
  };
  return {
    id,
    address,
    prompts,
    promptDigest: digestOf(prompts.classify([]), prompts.summarise([]), CAPS),
    batch: { ...DEFAULT_BATCH, questions: options.batchSize ?? DEFAULT_BATCH.questions },
    concurrency: options.concurrency ?? DEFAULT_CONCURRENCY,
    async classify(questions, call) {
      const maxOutputTokens = THINKING_TOKENS + TOKENS_PER_ANSWER * questions.length;
      const reply = answersSchema.safeParse(await ask(prompts.classify(questions), maxOutputTokens, call));
      if (!reply.success)
        throw new ModelFault("invalid_answer", "The model's answer is not the JSON that was asked for.");
      checkWord(reply.data.bird);
      return toAnswers(reply.data.answers, questions);
    },
    summarise: (groups, call) => ask(prompts.summarise(groups), THINKING_TOKENS, call),
  };
}

function toAnswers(replies: unknown[], questions: readonly Question[]): unknown[] {
  const ids = new Map(questions.map(({ id }, index) => [String(index + 1), id]));
  return replies.flatMap((reply) => {
    const { data } = answerSchema.safeParse(reply);
    if (data === undefined) return [];
    return {
      id: ids.get(String(data.id)),
      reason: data.reason === NO_REASON ? null : data.reason,
      rationale: data.rationale,
    };
  });
}

/** Servers that ignore the schema often let the model think aloud first, or put a code fence around its JSON. */
function readJson(text: string): unknown {
  const whole = parseJson(text);
  if (whole !== undefined) return whole;
  const trimmed = (text.split(/<\/think(?:ing)?>/).at(-1) as string).trim();
  const fenced = trimmed.startsWith("```") && trimmed.endsWith("```");
  return parseJson(fenced ? trimmed.slice(trimmed.indexOf("\n"), -3) : trimmed);
}

function objectSchema(properties: Record<string, unknown>): Record<string, unknown> {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}
