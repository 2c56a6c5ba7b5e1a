import type { FileTree } from "../../../artifact/file-tree.js";
import { relativeTo } from "../../../artifact/paths.js";

const LITERAL = /"[^"\n]*"|'[^'\n]*'|`[^`\n]*`/g;
const ESCAPE = /\\+(?:u([\da-f]{4})|x([\da-f]{2})|[nrt])|&#?\w{2,6};/gi;
/** In characters of a phrase's words. */
const LONG_LINE = 30;
const LONG_LITERAL = 16;
const MAX_WORDS = 16;

export interface Generated {
  readonly paths: readonly string[];
  /** With the packer's metadata, where that repeats files of the source. */
  readonly texts: readonly string[];
}

/**
 * Those of the source's files whose path or distinctive content is in generated files.
 * A phrase that `others` hold too, such as a licence line, says little, since those may have brought it.
 */
export function tracedIn(
  generated: Generated,
  source: FileTree,
  root: string,
  files: readonly string[],
  others: readonly string[],
): Set<string> {
  if (generated.texts.length === 0) return new Set();
  const textOf = (file: string): string => source.scan(file)?.toString() ?? "";
  const phrases = files.map((file) => phrasesOf(textOf(file)));
  const names = files.map((file) => phraseOf(relativeTo(root, file)));
  const present = phrasesAmong([...phrases.flat(), ...names], generated.texts);
  const shared = phrasesAmong([...present], others.map(textOf));
  // A compiler keeps a file's place and changes its extension.
  const stems = files.map((file) => phraseOf(relativeTo(root, file).replace(/\.\w+$/, "")));
  const compiled = phrasesAmong(stems, generated.paths);
  return new Set(
    files.filter((_, index) => {
      const own = phrases[index] as string[];
      const found = own.filter((phrase) => present.has(phrase));
      const isNamed = present.has(names[index] as string) || compiled.has(stems[index] as string);
      return isNamed || found.some((phrase) => !shared.has(phrase)) || found.length * 2 > own.length;
    }),
  );
}

/** Text is compared by its words, which outlast quoting, escaping and formatting. */
function wordsIn(text: string): string[] {
  const plain = text.replace(ESCAPE, (_, wide, narrow) =>
    String.fromCharCode(Number.parseInt(wide ?? narrow ?? "20", 16)),
  );
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

function phraseOf(text: string): string {
  return wordsIn(text).slice(0, MAX_WORDS).join(" ");
}

/** Long lines and string literals, or all of a text that has neither. */
function phrasesOf(text: string): string[] {
  const longerThan = (least: number, parts: readonly string[]): string[] =>
    parts.flatMap((part) => (part.length < least ? [] : phraseOf(part))).filter(({ length }) => length >= least);
  const phrases = new Set([
    ...longerThan(LONG_LINE, text.split("\n")),
    ...longerThan(LONG_LITERAL, text.match(LITERAL) ?? []),
  ]);
  return phrases.size > 0 ? [...phrases] : [phraseOf(text)];
}

/** One pass over each text, however many phrases there are. */
function phrasesAmong(phrases: readonly string[], texts: readonly string[]): Set<string> {
  const starts = new Map<string, boolean>();
  for (const phrase of phrases)
    for (let end = phrase.indexOf(" "); end > 0; end = phrase.indexOf(" ", end + 1))
      starts.set(phrase.slice(0, end), false);
  for (const phrase of phrases) starts.set(phrase, true);
  const found = new Set<string>();
  for (const text of texts) {
    const words = wordsIn(text);
    for (const [first, word] of words.entries()) {
      for (let phrase = word, next = first + 1; starts.has(phrase); phrase += ` ${words[next++] ?? ""}`)
        if (starts.get(phrase)) found.add(phrase);
    }
  }
  return found;
}
