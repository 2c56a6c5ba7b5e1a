import { ANY } from "../../effects/text.js";
import type { Import } from "./imports.js";

const COMMENTS = /<!--[^<]*?-->|^[ \t]*\/\*[^*]*\*\//gm;
const NAMED_PATH = /(["'`])([^"'`\s<>]{1,300})\1|(?:url\(|(?:src|href)=)[ \t]*([^"'`\s<>()]{1,300})/g;

/**
 * The paths in a source that is not parsed: styles, markup, components, and scripts that oxc cannot take.
 * Every quoted word counts, whatever surrounds it.
 */
export function quotedPaths(text: string): Import[] {
  const code = text.replace(COMMENTS, (comment) => " ".repeat(comment.length));
  const seen = new Set<string>();
  return [...code.matchAll(NAMED_PATH)].flatMap(({ 2: quoted, 3: bare, index: offset }) => {
    const word = (quoted ?? bare ?? "").replace(/\$\{.*/, ANY);
    if (!/\w/.test(word) || /^\w+:|[{}()|^+=,;\\]/.test(word) || seen.has(word)) return [];
    const isImport = /(?:import|use|forward|from|require\(|import\()\s*$/.test(
      code.slice(Math.max(0, offset - 20), offset),
    );
    if (!isImport && !/\.\w+([?#].*)?$|^\.\.?\//.test(word)) return [];
    seen.add(word);
    const spellings = word.startsWith("/")
      ? [`.${word}`, `~${word}`, `~/public${word}`]
      : word.startsWith(".")
        ? [word]
        : [word, `./${word}`];
    return spellings.map((specifier) => ({ specifier, rule: "names", offset }));
  });
}
