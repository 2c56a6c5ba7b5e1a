import { ENCODER, type Encoder } from "../embedded/encoder.js";
import type { Embed } from "../embedded/features.js";
import { type Heads, judge, read } from "../embedded/judge.js";
import type { Model } from "../model.js";
import { digestOf, readPromptFile } from "../prompt.js";

/** Chosen by cross-validation on the tuning half of the labelled set. */
const DEFAULT_THRESHOLD = 0.5;
/** Folder names and messages repeat. This many vectors take about 15 MB. */
const REMEMBERED_TEXTS = 5000;
const VERSION = `${ENCODER.repository}@${ENCODER.revision.slice(0, 7)}`;

/** A pretrained sentence encoder with small fitted heads. It writes no text, so it gives no summary. */
export function embeddedModel(encoder: Pick<Encoder, "embed">, threshold?: number): Model {
  const heads: Heads = JSON.parse(readPromptFile("embedded-heads.json"));
  const vectors = new Map<string, Float32Array>();
  return {
    id: threshold === undefined ? "embedded" : `embedded:${threshold}`,
    promptDigest: digestOf(ENCODER, heads, threshold ?? DEFAULT_THRESHOLD),
    // Small batches keep each call far from its timeout, and let a server's runs take turns.
    batch: { questions: 16, tokens: 4000 },
    concurrency: 1,
    answersAlone: true,
    prepare: async () => void (await encoder.embed("")),
    async classify(questions, { signal, meter }) {
      let tokens = 0;
      const embed: Embed = async (text) => {
        const known = vectors.get(text);
        if (known !== undefined) return known;
        signal.throwIfAborted();
        const reply = await encoder.embed(text);
        tokens += reply.tokens;
        if (vectors.size >= REMEMBERED_TEXTS) vectors.clear();
        vectors.set(text, reply.vector);
        return reply.vector;
      };
      const answers = [];
      for (const question of questions) {
        answers.push({ id: question.id, ...judge(await read(question, heads, embed), threshold ?? DEFAULT_THRESHOLD) });
      }
      meter({ input: tokens, version: VERSION });
      return answers;
    },
  };
}
