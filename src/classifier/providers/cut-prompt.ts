// Some servers drop the start of a prompt that exceeds their context, our instructions with it, and answer as usual.
import { ModelFault } from "../fault.js";
import type { Prompt } from "../prompt.js";

/** The instructions open with it, and ask for it back. */
export const CHECK_WORD = "heron";
/** The schema offers these. Left free, a small model that has read the instructions still writes a word of a finding. */
export const BIRDS =
  `crow dove duck eagle falcon finch goose gull hawk ${CHECK_WORD} jay kite lark magpie owl parrot quail raven robin sparrow stork swan swift wren`.split(
    " ",
  );
/** No context is this small, so a lower count is none of the whole prompt. */
const SMALLEST_CONTEXT = 256;
/** Tokenisers join nothing across these pieces. A mark just before a word may be part of its token. */
const PIECE = /[^\p{L}\p{N}\s]?\p{L}+|\p{N}+|[^\p{L}\p{N}\s]+/gu;
/** Allows for a tokeniser that has a few tokens of several words. */
const LEEWAY = 0.9;
/** Contexts are multiples of this, and a cut prompt fills one, or half of one, to within a few tokens. */
const CONTEXT_STEP = 1024;
const NEARLY = 4;
const ADVICE = "Give the model a larger context (OLLAMA_CONTEXT_LENGTH for Ollama), or lower --batch-size.";

/**
 * Throws when the tokens that the server says it read cannot be the whole prompt, or just fill a context. `contexts`
 * gathers the sizes to which this server has cut.
 */
export function checkCount({ system, user }: Prompt, contexts: Set<number>, read = 0): void {
  if (read < SMALLEST_CONTEXT) return;
  const fewest = Math.floor(LEEWAY * (`${system} ${user}`.match(PIECE)?.length ?? 0));
  if (read < fewest) contexts.add(read);
  const isRound = read + NEARLY >= 2 * CONTEXT_STEP && (read + NEARLY) % CONTEXT_STEP <= 2 * NEARLY;
  if (!isRound && !contexts.has(read)) return;
  const why = read < fewest ? `of at least ${fewest}` : "which is just the size of a context";
  throw new ModelFault(
    "prompt_cut",
    `The server seems to have cut the prompt: it read ${read} tokens, ${why}. ${ADVICE}`,
  );
}

/** A schema makes a model write some word. Without a schema, one that lost the instructions writes no answers at all. */
export function checkWord(given: unknown): void {
  if (given === undefined || String(given).toLowerCase().includes(CHECK_WORD)) return;
  throw new ModelFault(
    "prompt_cut",
    `The model did not repeat the word that opens its instructions, so the server may have cut them. ${ADVICE}`,
  );
}
