import { KnownSecrets } from "./known-secrets.js";
import { LABEL_MASK, SHORTEST_IN_LABEL } from "./masker.js";
import { certainSpans } from "./patterns.js";
import { looksRandom } from "./randomness.js";
import { cover } from "./spans.js";

/** A token that fits in a name is a long word, and a password follows one of these signs. Most paths have neither. */
const COULD_HOLD_ONE = /[\w+-]{20}|[=@]/;
/** One word, which JSON writes as it is. */
const WORD = /^[\w+/=.-]{16,}$/;

/** What holds nothing to hide is returned as it is, and the rest is copied. */
export type Hide = <T>(data: T) => T;

/**
 * Hides the tokens in plain data that holds file names, such as a manifest, the way a reported path is masked.
 */
export const maskNames: Hide = (data) =>
  maskStrings(data, (text) => (COULD_HOLD_ONE.test(text) ? cover(text, certainSpans(text), LABEL_MASK) : text));

/**
 * Hides revealed secrets in paths, URIs and ids too. Only those that are long and random, since a password that
 * happens to equal a folder's name, or a digest that a scanner took for a key, must not change them.
 */
export function maskingInNames(secrets: readonly string[]): Hide {
  const unmistakable = secrets.filter((secret) => WORD.test(secret) && looksRandom(secret));
  if (unmistakable.length === 0) return (data) => data;
  const known = new KnownSecrets();
  for (const secret of unmistakable) known.add(secret);
  return (data) => maskStrings(data, (text) => cover(text, known.spansIn(text), LABEL_MASK));
}

function maskStrings<T>(data: T, maskText: (text: string) => string): T {
  // Evidence repeats from file to file, so each field remembers the last value that it found clean.
  const lastClean = new Map<string, unknown>();
  const mask = (value: unknown, field: string): unknown => {
    if (typeof value === "string" ? value.length < SHORTEST_IN_LABEL : typeof value !== "object") return value;
    if (value === null || lastClean.get(field) === value) return value;
    const masked = maskWithin(value as string | object, field);
    if (masked === value) lastClean.set(field, value);
    return masked;
  };
  const maskWithin = (value: string | object, field: string): unknown => {
    if (typeof value === "string") return maskText(value);
    if (Array.isArray(value)) {
      let copy = value;
      for (let at = 0; at < value.length; at++) {
        const item = mask(value[at], field);
        if (item === value[at]) continue;
        if (copy === value) copy = [...value];
        copy[at] = item;
      }
      return copy;
    }
    const fields = value as Record<string, unknown>;
    let copy = fields;
    for (const key in fields) {
      const [name, item] = [mask(key, "") as string, mask(fields[key], key)];
      if (name === key && item === fields[key]) continue;
      if (copy === fields) copy = { ...fields };
      if (name !== key) delete copy[key];
      copy[name] = item;
    }
    return copy;
  };
  return mask(data, "") as T;
}
