import { joinPath, nameOf, parentOf, ROOT } from "../../artifact/paths.js";
import { languageOf } from "../language.js";
import type { Ledger, Why } from "../route.js";

const WORD = /[^\s`'"()<>|;&,=*[\]]+/g;
const LINK_TARGET = /\]\([^()]{0,500}\)|href="[^"]{0,500}"/g;
const SHELL = /^(?:\/[\w/]+\/)?(?:(?:ba|z|k|da|fi)?sh|source|\.|pwsh|powershell(?:\.exe)?|iex)$/i;
/** Words that stand before a command: prompts, wrappers and the verbs of an instruction. */
const LEAD_IN = /^(?:[$%#-]|\d+\.|PS|sudo|exec|time|env|nohup|call|run|runs|running|execute|executing|\+x):?$/i;
const OTHER_SHELLS = /\.(?:ps1|bat|cmd|fish)$/i;
const MAX_WORD_LENGTH = 1024;

interface Mention {
  readonly word: string;
  /** It is the operand of a shell, and so a script whatever it is called. */
  readonly givenToShell: boolean;
}

/** Follows the shell scripts that a README tells people to run. */
export function followReadmeScripts(readme: string, text: string, ledger: Ledger): void {
  const home = parentOf(readme);
  let cwd = home;
  for (const [index, line] of text.split("\n").entries()) {
    const plain = line.replace(LINK_TARGET, "]").replaceAll("\\", "/");
    let previous = "";
    for (const mention of wordsOf(plain)) {
      if (previous === "cd") cwd = folderNamed(mention.word, [cwd, home, ROOT], ledger) ?? home;
      else if (mention.isRun) {
        followScript(
          mention,
          [cwd, home, ROOT],
          { rule: "tells people to run it", file: readme, line: index + 1 },
          ledger,
        );
      }
      previous = mention.word;
    }
  }
}

function* wordsOf(line: string): Generator<Mention & { isRun: boolean }> {
  const words = [...line.matchAll(WORD)].filter(([word]) => word.length <= MAX_WORD_LENGTH);
  const hasShell = words.some(([word]) => word !== "." && word !== "source" && SHELL.test(word));
  let previous = "";
  let end = 0;
  for (const { 0: raw, index } of words) {
    const gap = line.slice(end, index);
    const startsCommand = end === 0 ? !gap.includes("[") : /[`|;&=>]/.test(gap) || LEAD_IN.test(previous);
    const givenToShell = SHELL.test(previous);
    const word = raw.replace(/(?<=\w)[.:!?]$/, "");
    const isRun =
      givenToShell || startsCommand || hasShell || word.startsWith("./") || line[end - previous.length - 1] === "=";
    yield {
      word,
      isRun,
      givenToShell: givenToShell && previous !== "source" && previous !== "." && !gap.includes("`"),
    };
    if (!/^-./.test(raw)) previous = raw;
    end = index + raw.length;
  }
}

/** `cd project/scripts` follows a clone, so leading folders may be the clone's own. */
function folderNamed(word: string, bases: readonly string[], { tree }: Ledger): string | undefined {
  const segments = word.split("/");
  return segments
    .flatMap((_, skipped) => bases.flatMap((base) => joinPath(base, segments.slice(skipped).join("/")) ?? []))
    .find((path) => tree.kind(tree.realPath(path) ?? "") === "folder");
}

function followScript({ word, givenToShell }: Mention, bases: readonly string[], why: Why, ledger: Ledger): void {
  const { tree } = ledger;
  const isScript = (path: string): boolean =>
    tree.kind(tree.realPath(path) ?? "") === "file" &&
    (OTHER_SHELLS.test(path) || (languageOf(tree, path) ?? (givenToShell ? "shell" : undefined)) === "shell");
  const follow = (path: string, cwd: string, by: Ledger): void =>
    by.follow(path, why, OTHER_SHELLS.test(path) ? { cwd } : { cwd, language: "shell" });

  let found = false;
  for (const base of new Set(bases)) {
    const path = joinPath(base, word);
    if (path === undefined) continue;
    if (isScript(path)) {
      follow(path, base, ledger);
      found = true;
    } else if (/\.sh$/i.test(path) && !tree.kind(path)) follow(path, base, ledger.doubtful());
  }
  if (found || /\/raw[./]/.test(word)) return;
  // The path leads through the clone's folder or a web site, or starts from a folder that the reader must guess.
  const namesakes = tree.named(nameOf(word)).filter(isScript);
  const inClone = namesakes.filter((path) => word.endsWith(`/${path}`));
  for (const path of inClone) follow(path, ROOT, ledger);
  if (inClone.length === 0) for (const path of namesakes) follow(path, parentOf(path), ledger.doubtful());
}
