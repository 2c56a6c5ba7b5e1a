import type { MinimatchOptions } from "minimatch";
import { compileGlob, expandBraces, type Glob } from "../../../tree/glob/compile-glob.js";

/** A glob that ignores letter case, with the plain text that any match must hold, so that most are never tried. */
export class Pattern {
  readonly glob: Glob;
  /** One of these is in the name of each file that matches. Empty when the file's folder alone decides. */
  readonly nameClues: readonly string[];

  /** Set for a pattern such as `*.log`, which matches the names that end so, in any folder. */
  readonly suffix: string | undefined;
  readonly #pathClues: readonly string[];

  constructor(text: string, options: MinimatchOptions = {}) {
    this.glob = compileGlob(text, { nocase: true, ...options });
    // minimatch folds braces into one group, which would hide each choice's plain text.
    const bare = options.nonegate === false ? text.replace(/^!+/, "") : text;
    const globParts = text.includes("{")
      ? expandBraces(bare).flatMap((choice) => compileGlob(choice, { nobrace: true }).parsed.globParts)
      : this.glob.parsed.globParts;
    this.#pathClues = globParts.map((segments) => longest(segments.map(plainRun)));
    this.nameClues = globParts.flatMap((segments) => {
      const last = segments.findLast((segment) => segment !== "") ?? "";
      return /^\*\*?$/.test(last) && segments.at(-1) === last ? [] : plainRun(last);
    });
    this.suffix = /^!*\*([\w.-]+)$/.exec(text)?.[1]?.toLowerCase();
  }

  /** `path` is in lower case. */
  mayMatch(path: string): boolean {
    return this.#pathClues.some((clue) => path.includes(clue));
  }
}

function plainRun(segment: string): string {
  const beforeGroups = segment.split(/[[\\]|[*+?@!]?\(/, 1)[0] as string;
  return longest(beforeGroups.split(/[*?]|[^ -~]/)).toLowerCase();
}

function longest(texts: readonly string[]): string {
  return texts.reduce((best, text) => (text.length > best.length ? text : best), "");
}
