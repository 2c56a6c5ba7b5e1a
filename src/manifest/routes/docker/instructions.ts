import { Unreadable } from "../../tree/budget.js";

export interface Instruction {
  /** In upper case. */
  readonly keyword: string;
  /** The leading `--name=value` words, unexpanded. */
  readonly flags: readonly string[];
  readonly text: string;
  /** Each here-document's lines, with the line that ends it. */
  readonly heredocs: readonly string[];
  readonly line: number;
}

export interface Dockerfile {
  readonly escape: string;
  /** The front end that a `# syntax=` line names. */
  readonly syntax: string | undefined;
  readonly instructions: readonly Instruction[];
}

const DIRECTIVE = /^\s*#\s*(syntax|escape|check)\s*=\s*(\S+)/i;
const SKIPPED = /^\s*(?:#|$)/;
const FLAG = /--(?:[^\s"']|"[^"]*"|'[^']*')*\s*/y;
/** Quoted text is consumed so that a `<<` inside it starts nothing. */
const HEREDOC = /\\.|"(?:\\.|[^"\\])*"?|'[^']*'?|(?<!\S)\d*<<(-?)[ \t]*([^\s<]+)(?!\S)/g;
const TAKES_HEREDOCS = ["RUN", "COPY", "ADD"];

/** Splits a Dockerfile as BuildKit does. Throws when a here-document has no end, or a name that is hard to read. */
export function parseDockerfile(source: string): Dockerfile {
  const lines = source.split(/\r?\n/);
  const directives = directivesOf(lines);
  const escapeMark = directives.get("escape") ?? "\\";
  const instructions: Instruction[] = [];
  let next = 0;

  const joinContinued = (): string => {
    let joined = "";
    while (next < lines.length) {
      const line = (lines[next++] as string).trimEnd();
      if (SKIPPED.test(line)) continue;
      if (!line.endsWith(escapeMark) || line.endsWith(escapeMark + escapeMark)) return joined + line;
      joined += line.slice(0, -1);
    }
    return joined;
  };
  const readHeredoc = (name: string, indented: boolean): string => {
    const start = next;
    while (next < lines.length) {
      const line = lines[next++] as string;
      if ((indented ? line.replace(/^\t+/, "") : line) === name) return lines.slice(start, next).join("\n");
    }
    throw new Unreadable(`the here-document ${name} has no end`);
  };

  while (next < lines.length) {
    if (SKIPPED.test(lines[next] as string)) {
      next++;
      continue;
    }
    const line = next + 1;
    // A trigger runs in the builds that start from this image, so it is read as if it ran here.
    const { keyword, flags, text } = split(
      joinContinued()
        .trim()
        .replace(/^onbuild\s+/i, ""),
    );
    const openers =
      TAKES_HEREDOCS.includes(keyword) && !jsonForm(text) && quotesClose(text) ? [...text.matchAll(HEREDOC)] : [];
    const heredocs = openers.flatMap(([, dash, name]) => (name ? readHeredoc(delimiterOf(name), !!dash) : []));
    instructions.push({ keyword, flags, text, heredocs, line });
  }
  return { escape: escapeMark, syntax: directives.get("syntax"), instructions };
}

/** The words of `["a", "b"]`, or undefined for the shell form. */
export function jsonForm(text: string): string[] | undefined {
  try {
    const words: unknown = text.startsWith("[") ? JSON.parse(text) : undefined;
    return Array.isArray(words) && words.every((word) => typeof word === "string") ? words : undefined;
  } catch {
    return undefined;
  }
}

function delimiterOf(word: string): string {
  const [, , quoted, bare] = /^(?:(["'])([^"'\\]+)\1|\\?([^"'\\]+))$/.exec(word) ?? [];
  const delimiter = quoted ?? bare;
  if (delimiter === undefined)
    throw new Unreadable(`the here-document ${word.slice(0, 80)} is quoted in an unusual way`);
  return delimiter;
}

/** BuildKit sees no here-document in a line with an open quote. */
function quotesClose(text: string): boolean {
  return !/["']/.test(text.replace(/\\.|"(?:\\.|[^"\\])*"|'[^']*'|(["']).*/g, "$1"));
}

function directivesOf(lines: readonly string[]): Map<string, string> {
  const directives = new Map<string, string>();
  for (const line of lines) {
    const [, name, value] = DIRECTIVE.exec(line) ?? [];
    if (name === undefined || value === undefined) break;
    directives.set(name.toLowerCase(), value);
  }
  return directives;
}

function split(whole: string): Pick<Instruction, "keyword" | "flags" | "text"> {
  const [head = ""] = /^\S*\s*/.exec(whole) ?? [];
  const flags: string[] = [];
  let offset = head.length;
  FLAG.lastIndex = offset;
  for (let flag = FLAG.exec(whole); flag; flag = FLAG.exec(whole)) {
    flags.push(flag[0].trim());
    offset = FLAG.lastIndex;
    if (flags.at(-1) === "--") break;
  }
  return { keyword: head.trim().toUpperCase(), flags, text: whole.slice(offset) };
}
