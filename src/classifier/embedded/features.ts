import type { Question } from "../../domain/classifier.js";
import { CAPS, clip } from "../prompt.js";

/** A text's vector: the pooled mean in its first half, the pooled maximum in its second. */
export type Embed = (text: string) => Promise<Float32Array>;

const MAX_FOLDERS = 12;

/** The top folder and the file's name say most about a file's role, so each has features of its own. */
export async function pathFeatures(path: string, embed: Embed): Promise<Float32Array> {
  const words = toWords(clip(path, CAPS.path));
  const segments = words.split("/");
  const name = meanOf(await embed(segments.pop() ?? ""));
  const folders: Float32Array[] = [];
  for (const folder of segments.slice(0, MAX_FOLDERS)) folders.push(meanOf(await embed(folder)));
  const top = folders[0] ?? new Float32Array(name.length);
  const all = top.map((_, index) => folders.reduce((sum, folder) => sum + (folder[index] ?? 0), 0));
  return Float32Array.from([...top, ...all, ...name, ...(await embed(words))]);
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
