import { z } from "zod";
import { type Answer, type Question, type Summary, summarySchema } from "../domain/classifier.js";
import { reasonSchema } from "../domain/reason.js";
import { maskText } from "../redact/mask.js";
import { ModelFault } from "./fault.js";

const RATIONALE_LENGTH = 300;
const SUMMARY_LENGTH = 1500;
/** Masking reads this far past the cut, so that a secret which straddles it is still recognised. */
const MASK_OVERLAP = 4096;

export type Verdict = Omit<Answer, "id">;

const verdictSchema = z.object({ reason: reasonSchema.nullable(), rationale: z.unknown().optional() });

/** The usable answers, by question id. An id with an invalid answer, or with two that disagree, has none. */
export function readAnswers(answers: unknown, questions: readonly Question[]): Map<string, Verdict> {
  if (!Array.isArray(answers)) throw new ModelFault("invalid_answer", "The answer is not a list of answers.");
  const open = new Set(questions.map(({ id }) => id));
  const verdicts = new Map<string, Verdict>();
  for (const answer of answers) {
    const id: unknown = answer?.id;
    if (typeof id !== "string" || !open.has(id)) continue;
    const verdict = readVerdict(answer);
    const earlier = verdicts.get(id);
    if (verdict === undefined || (earlier !== undefined && earlier.reason !== verdict.reason)) {
      open.delete(id);
      verdicts.delete(id);
    } else if (earlier === undefined) {
      verdicts.set(id, verdict);
    }
  }
  return verdicts;
}

export function readVerdict(answer: unknown): Verdict | undefined {
  const { data } = verdictSchema.safeParse(answer);
  if (data === undefined) return undefined;
  const rationale = typeof data.rationale === "string" ? safeText(data.rationale, RATIONALE_LENGTH) : "";
  return rationale === "" ? { reason: data.reason } : { reason: data.reason, rationale };
}

export function readSummary(summary: unknown): Summary {
  const { data } = summarySchema.safeParse(summary);
  const text = safeText(data?.text ?? "", SUMMARY_LENGTH);
  if (data === undefined || text === "") {
    throw new ModelFault("invalid_answer", "The summary has no text or no known concern level.");
  }
  return { text, concern: data.concern };
}

/** A model's or a server's words as one masked line of bounded length. */
export function safeText(text: string, length: number): string {
  const line = maskText(text.slice(0, length + MASK_OVERLAP))
    .replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ")
    .trim();
  return (line.length > length ? `${line.slice(0, length - 1)}…` : line).replace(/\p{Cs}/gu, "");
}
