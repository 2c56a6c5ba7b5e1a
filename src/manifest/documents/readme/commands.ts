/** A word of a README that stands where a command or a shell's operand would. */
export interface Mention {
  readonly word: string;
  readonly role: "folder" | "command" | "operand";
}

const WORD = /[^\s`'"()<>|;&,=[\]]+/g;
const SHELL = /^(?:\/[\w/]+\/)?(?:(?:ba|z|k|da|fi)?sh|pwsh|powershell(?:\.exe)?|iex)$/i;
/** Words that stand before a command: prompts, wrappers and the verbs of an instruction. */
const LEAD_IN = /^(?:[$%#.❯➜»λ]|PS|sudo|exec|time|env|nohup|call|source|then|do|\+x)$/;
const TELLS_TO_RUN = /\b(?:run|runs|running|execute|executing)\b/i;
const MAX_WORD_LENGTH = 1024;

/** Reads one line, of prose or of code, since a README's fences cannot be relied on. */
export function* mentionsIn(written: string): Generator<Mention> {
  const line = written.replaceAll("\\", "/").replace(/(?<!\/)\*+(?![./\w])|(?<![/\w])\*+(?=[\w`]|\.\/)/g, " ");
  const words = [...line.matchAll(WORD)].filter(([word]) => word.length <= MAX_WORD_LENGTH);
  const runsSomething = TELLS_TO_RUN.test(line) || words.some(([word]) => SHELL.test(word));
  let previous = "";
  let afterAssignment = false;
  let end = 0;
  for (const { 0: raw, index } of words) {
    const gap = line.slice(end, index);
    const word = raw.replace(/(?<=\w)[.:!?]$/, "");
    const isLink = /\]\($|href="$|\[$/.test(gap.slice(-2)) || (previous === "href" && gap.startsWith("="));
    const startsCommand = end === 0 || /[`|;&=>]/.test(gap) || LEAD_IN.test(previous) || afterAssignment;

    if (previous === "cd") yield { word, role: "folder" };
    else if (SHELL.test(previous) && /^[\s"'<]+$/.test(gap)) yield { word, role: "operand" };
    else if (runsSomething || (!isLink && (startsCommand || word.startsWith("./")))) yield { word, role: "command" };

    afterAssignment = gap.startsWith("=");
    if (!/^-./.test(raw)) previous = raw;
    end = index + raw.length;
  }
}
