import { LINE_CUT } from "../domain/finding.js";
import { Masker } from "./masker.js";
import { MASK } from "./spans.js";
import type { Suspicion } from "./suspects.js";
import { PRIVATE_KEY, tokenSpans } from "./tokens.js";

/** A line is searched this far, well past what is shown of it, so that no secret is cut before it is found. */
const SEARCHED = 2000;
const SHOWN = { neighbour: 240, reported: 1200 };
/** Padding could push a line's content out of sight. */
const PADDING = /[ \t]{40,}/g;

/** A file's lines. Private keys are masked already, since no single line shows one. */
export function sourceLines(text: string): string[] {
  const keys = text.includes("PRIVATE KEY") ? tokenSpans(text).filter(({ provider }) => provider === PRIVATE_KEY) : [];
  let covered = "";
  let done = 0;
  for (const { start, end } of keys) {
    covered += text.slice(done, start) + text.slice(start, end).replace(/[^\r\n]+/g, MASK);
    done = end;
  }
  const lines = (covered + text.slice(done)).split(text.includes("\n") ? /\r?\n/ : "\r");
  return lines.length > 1 && lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}

/** The part of a line that a `LineMasker` takes. */
export function searchedPart(line: string): string {
  // The line break tells a value in YAML from prose. The copy lets go of the file's text.
  return Buffer.from(`${line.replace(PADDING, "    ").slice(0, SEARCHED)}\n`).toString();
}

/** Masks single lines of source. It must study them all first: a secret that one reveals is hidden in every other. */
export class LineMasker {
  readonly #masker: Masker;

  constructor(revealed: Iterable<string>) {
    this.#masker = Masker.knowing(revealed);
  }

  /** Where a rule says that there is a secret, whatever could be one is hidden. */
  study(part: string, suspicion: Suspicion | undefined): void {
    this.#masker.study(part);
    if (suspicion) this.#masker.study({ snippet: part }, suspicion);
    // A value that stands alone on its line, as one that wraps does.
    if (suspicion && /^\s*\S+\s*$/.test(part)) this.#masker.study({ snippet: part.trim() }, suspicion);
  }

  shown(part: string, as: keyof typeof SHOWN): string {
    const masked = this.#masker.text(part).trimEnd();
    const mark = as === "reported" ? LINE_CUT : "…";
    if (masked.length > SHOWN[as]) return masked.slice(0, SHOWN[as]).replace(/[\ud800-\udbff]$/, "") + mark;
    // The search stopped inside the line, perhaps inside a secret.
    return part.length > SEARCHED ? masked.replace(/[^\s\]]*$/, "") + mark : masked;
  }
}
