import { CAPS, clip } from "../prompt.js";
import { type Cue, cueFeatures, cuesIn } from "./cues.js";

/** A text's vector: the pooled mean in its first half, the pooled maximum in its second. */
export type Embed = (text: string) => Promise<Float32Array>;

export interface PathFeatures {
  readonly features: Float32Array;
  /** Each adds its vector to the features from its offset on. */
  readonly words: readonly { readonly word: string; readonly offset: number; readonly vector: Float32Array }[];
}

export interface TextFeatures {
  /** The cues' features, then the encoder's. */
  readonly features: Float32Array;
  readonly cues: readonly Cue[];
}

const MAX_FOLDERS = 12;
/** Cues cost little, so they are sought in more of a text than the encoder reads. */
const SEARCHED = 4000;
const HOST = /(?<=:\/\/|@)(?!localhost|127\.)[\w-]+(?:\.[\w-]+)+/g;

/**
 * A word's place decides what it says: `tools/` at the top holds tooling and below `src/` the product, and `test` marks
 * a test just before the extension. So each place has features of its own. Words recur far more than whole paths do.
 */
export async function pathFeatures(path: string, embed: Embed): Promise<PathFeatures> {
  const folders = toWords(clip(path, CAPS.path)).replace(/\d+/g, "0").split("/");
  const name = folders.pop() ?? "";
  const nameWords = name.match(/^\.?[^ .]+|[^ .]+/g) ?? [];
  const places = [
    [folders[0] ?? "/"],
    folders.slice(1, MAX_FOLDERS),
    nameWords.slice(0, 1),
    nameWords.slice(1, -1).slice(-1),
    nameWords.slice(-1),
  ];
  const words = await Promise.all(
    places.flatMap((texts, place) =>
      texts.map(async (word) => {
        const both = await embed(word);
        const vector = both.subarray(0, both.length / 2);
        return { word, offset: place * vector.length, vector };
      }),
    ),
  );
  const features = new Float32Array(places.length * (words[0]?.vector.length ?? 0));
  for (const { offset, vector } of words) {
    for (let at = 0; at < vector.length; at++) features[offset + at] = (features[offset + at] ?? 0) + (vector[at] ?? 0);
  }
  return { features, words };
}

export async function textFeatures(text: string, embed: Embed): Promise<TextFeatures> {
  const cues = cuesIn(clip(text, SEARCHED));
  const [ofCues, vector] = [cueFeatures(cues), await embed(proseOf(text))];
  const features = new Float32Array(ofCues.length + vector.length);
  features.set(ofCues);
  features.set(vector, ofCues.length);
  return { features, cues };
}

/**
 * The encoder knows prose, and pays a token for each mark and for every few digits. An author can choose any name for
 * a host, so all of them read alike.
 */
export function proseOf(text: string): string {
  return toWords(
    clip(text, CAPS.snippet)
      .replace(HOST, "host")
      .replace(/[A-Za-z\d+]{32,}/g, "blob"),
  )
    .replace(/[^\p{L}|~]+/gu, " ")
    .trim();
}

function toWords(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_-]/g, " ")
    .toLowerCase();
}
