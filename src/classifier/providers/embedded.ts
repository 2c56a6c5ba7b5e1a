import { LRUCache } from "lru-cache";
import { AGENT_FILES } from "../embedded/agent-files.js";
import { CUES } from "../embedded/cues.js";
import { ENCODER, type Encoder } from "../embedded/encoder.js";
import type { Embed } from "../embedded/features.js";
import { judge } from "../embedded/judge.js";
import { type Heads, read } from "../embedded/read.js";
import type { Model } from "../model.js";
import { digestOf, readPromptFile } from "../prompt.js";

const DEFAULT_THRESHOLD = 0.5;
/** Words, messages and lines repeat. This many vectors take about 60 MB. */
const REMEMBERED_TEXTS = 20_000;
const VERSION = `${ENCODER.repository}@${ENCODER.revision.slice(0, 7)}`;

/** A pretrained sentence encoder with small fitted heads. It writes no text, so it gives no summary. */
export function embeddedModel(encoder: Pick<Encoder, "embed">, threshold?: number): Model {
  const heads: Heads = JSON.parse(readPromptFile("embedded-heads.json"));
  // Promises, so that a text which is under way is not embedded again.
  const vectors = new LRUCache<string, Promise<Float32Array>>({ max: REMEMBERED_TEXTS });
  return {
    id: threshold === undefined ? "embedded" : `embedded:${threshold}`,
    promptDigest: digestOf(ENCODER, CUES, AGENT_FILES, heads, threshold ?? DEFAULT_THRESHOLD),
    // Small batches keep each call far from its timeout, and let a server's runs take turns.
    batch: { questions: 16, tokens: 4000 },
    // The next batch keeps the threads busy while one ends.
    concurrency: 2,
    answersAlone: true,
    inProcess: true,
    prepare: async () => void (await encoder.embed("")),
    runtime: async () => (await encoder.embed("")).runtime,
    async classify(questions, { meter }) {
      let tokens = 0;
      const embed: Embed = (text) => {
        let vector = vectors.get(text);
        if (vector === undefined) {
          vector = encoder.embed(text).then((reply) => {
            tokens += reply.tokens;
            return reply.vector;
          });
          vectors.set(text, vector);
          vector.catch(() => vectors.delete(text));
        }
        return vector;
      };
      const answers = await Promise.all(
        questions.map(async (question) => ({
          id: question.id,
          ...judge(await read(question, heads, embed), threshold ?? DEFAULT_THRESHOLD),
        })),
      );
      meter({ input: tokens, version: VERSION });
      return answers;
    },
  };
}
