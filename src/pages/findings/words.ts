import type { Finding } from "../../domain/finding.js";

/** What a search looks in. It has each file as the pages show it, so that a pasted place is found. */
export function searchText({ ruleId, scanner, message, snippet, path, line, files, classifier }: Finding): string {
  const at = line === undefined ? "" : `:${line}`;
  const places = [...new Set([...files.map((file) => `./${file}`), path ?? []].flat())].map((place) => place + at);
  return [ruleId, scanner, message, snippet, classifier?.rationale, ...places].join("\n").toLowerCase();
}

/** The standalone file's script holds this function's source, so it may use nothing from outside. */
export function hasWords(text: string, query: string): boolean {
  return query
    .toLowerCase()
    .split(/\s+/, 20)
    .every((word) => text.includes(word.replace(/^["`]+|["`]+$/g, "")));
}
