import type { Draft } from "./reader.js";

/** Only a message's start counts, since the rest may quote the scanned file. */
const READ = 300;
const SPEAKS_OF_ABSENCE = /\b(?:no|not|missing|without|lacks|absent)\b|n't\b/i;
/** "§" stands for the file's name. "SKILL.md is missing a licence" and "Missing SKILL.md header" are about a file. */
const END = String.raw`(?=\s*(?:$|[,;:()\n]|[.!](?:\s|$))| (?:and|or|in|at|from|for|to|was|is|found|present|exists|detected)\b)`;
const SAYS_MISSING = new RegExp(
  [
    String.raw`\b(?:no|missing|without|lacks|(?:not|n't) (?:have|find|contain|include|ship))(?: an?| the)?(?: required)?(?: file)?:? §(?: file)?${END}`,
    `§(?: file)?(?: is| was)? (?:missing|absent|not (?:found|present|detected)|does not exist)${END.replace("[,;:", "[,;")}`,
  ].join("|"),
);

/** Whether the finding is that the file at its path does not exist. Such a finding stands, so a false yes is safe. */
export function saysItsFileIsMissing({ message, locations, line = 1 }: Draft): boolean {
  const [only] = locations;
  if (only === undefined || locations.length > 1 || line > 1) return false;
  const start = message.slice(0, READ);
  if (!SPEAKS_OF_ABSENCE.test(start)) return false;
  const path = only.path.toLowerCase();
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  const words = start
    .toLowerCase()
    .replaceAll(path, "§")
    .replaceAll(name || "§", "§");
  return SAYS_MISSING.test(words.replace(/["'`]§["'`]/g, "§"));
}
