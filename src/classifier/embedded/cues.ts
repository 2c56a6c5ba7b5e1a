import { readPromptFile } from "../prompt.js";

/**
 * Kinds of thing that a text can mention: a pattern, or a list of earlier kinds, through which a rare one learns from
 * its like. None is good or bad: the heads weigh each, and each pair.
 */
export const CUES: Readonly<Record<string, string | string[]>> = JSON.parse(readPromptFile("embedded-cues.json"));
const KINDS = Object.entries(CUES).map(([name, rule]) => ({
  name,
  rule: Array.isArray(rule) ? rule : new RegExp(rule, "im"),
}));
/** Beside the encoder's vector. Pairs are many and each is rare, so they are held back more. */
const SCALE = { alone: 1, pair: 0.3 };

export const CUE_FEATURES = (KINDS.length * (KINDS.length + 1)) / 2;

export interface Cue {
  readonly index: number;
  readonly name: string;
  /** What showed it. */
  readonly words: string;
}

export function cuesIn(text: string): Cue[] {
  const cues: Cue[] = [];
  for (const [index, { name, rule }] of KINDS.entries()) {
    const words = Array.isArray(rule) ? cues.find((cue) => rule.includes(cue.name))?.words : wordsOf(rule.exec(text));
    if (words !== undefined) cues.push({ index, name, words });
  }
  return cues;
}

/** A pattern may start or end inside a word. */
function wordsOf(match: RegExpExecArray | null): string | undefined {
  if (match === null) return undefined;
  const { input, index } = match;
  const isInsideWord = (at: number): boolean => /^[a-z]{2}$/i.test(input.slice(at - 1, at + 1));
  let [start, end] = [index, index + match[0].length];
  while (start > 0 && isInsideWord(start)) start--;
  while (end > 0 && isInsideWord(end)) end++;
  return input.slice(start, end);
}

/** A cue's own feature is that of the pair with itself. */
export function pairIndex(a: Cue, b: Cue): number {
  const [low, high] = [Math.min(a.index, b.index), Math.max(a.index, b.index)];
  return (high * (high + 1)) / 2 + low;
}

/** An attack is seldom one word. It is a key that is read and then sent, or a blob that is decoded and then run. */
export function cueFeatures(cues: readonly Cue[]): Float32Array {
  const features = new Float32Array(CUE_FEATURES);
  for (const a of cues) for (const b of cues) features[pairIndex(a, b)] = a === b ? SCALE.alone : SCALE.pair;
  return features;
}
