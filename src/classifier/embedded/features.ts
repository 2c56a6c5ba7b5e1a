import type { Question } from "../../domain/classifier.js";
import { CAPS, clip } from "../prompt.js";

/** A text's vector: the pooled mean in its first half, the pooled maximum in its second. */
export type Embed = (text: string) => Promise<Float32Array>;

const MAX_FOLDERS = 12;

/**
 * A word's place decides what it says: `tools/` at the top holds tooling and below `src/` the product, and `test` marks
 * a test just before the extension. So each place has features of its own.
 */
export async function pathFeatures(path: string, embed: Embed): Promise<Float32Array> {
  const whole = toWords(clip(path, CAPS.path));
  const folders = whole.split("/");
  const name = folders.pop() ?? "";
  const nameWords = name.split(/[ .]/).filter(Boolean);
  const places = [
    folders.slice(0, 1),
    folders.slice(1, MAX_FOLDERS),
    [name],
    nameWords.length > 2 ? nameWords.slice(-2, -1) : [],
    nameWords.slice(-1),
    [whole],
  ];
  const width = meanOf(await embed(whole)).length;
  const features = new Float32Array(places.length * width);
  for (const [place, texts] of places.entries()) {
    const sum = features.subarray(place * width, (place + 1) * width);
    for (const text of texts) sum.set(meanOf(await embed(text)).map((value, index) => value + (sum[index] ?? 0)));
  }
  return features;
}

export function messageFeatures(
  { message, ruleId }: Pick<Question, "message" | "ruleId">,
  embed: Embed,
): Promise<Float32Array> {
  return embed(clip(message, CAPS.message).trim() || toWords(clip(ruleId, CAPS.name)));
}

export function snippetFeatures(snippet: string, embed: Embed): Promise<Float32Array> {
  return embed(clip(snippet, CAPS.snippet));
}

function meanOf(vector: Float32Array): Float32Array {
  return vector.subarray(0, vector.length / 2);
}

function toWords(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_-]/g, " ")
    .toLowerCase();
}
