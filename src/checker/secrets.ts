import type { FileTree } from "../artifact/file-tree.js";
import { nameOf } from "../artifact/paths.js";
import type { ReportedFinding } from "../domain/report.js";
import type { Matcher } from "../policy/matchers.js";
import { findProviderTokens, PRIVATE_KEY } from "../redact/tokens.js";
import { valuesOn } from "./line-values.js";

const CACHED_CHARACTERS = 32 * 1024 ** 2;
/** A finding that spans more is judged by its whole file, which is read once however many findings it has. */
const MAX_REPORTED_CHARACTERS = 10_000;

/** Reads secrets from the artifact itself: a report's snippet may be cut, masked or made up. */
export class SecretReader {
  readonly #tree: FileTree;
  readonly #isPlaceholder: Matcher;
  readonly #lines = new Map<string, string[]>();
  #cachedCharacters = 0;
  readonly #providers = new Map<string, string | undefined>();

  constructor(tree: FileTree, isPlaceholder: Matcher) {
    this.#tree = tree;
    this.#isPlaceholder = isPlaceholder;
  }

  /** The provider of a token that is no placeholder, on the reported lines or, failing those, anywhere in the files. */
  liveProvider(finding: ReportedFinding, files: readonly string[]): string | undefined {
    if (finding.tokenProvider !== undefined) return finding.tokenProvider;
    const inFiles = files.map((path) => this.#providerIn(path)).find((provider) => provider !== undefined);
    const lines = inFiles === undefined ? undefined : this.#reportedLines(finding, files);
    if (lines === undefined) return inFiles;
    // No single line shows a key block, nor the value of an assignment that wraps.
    const wraps = finding.secretRule && !lines.some((line) => valuesOn(line)?.length);
    return wraps || inFiles === PRIVATE_KEY ? inFiles : this.#liveToken(lines.join("\n"));
  }

  /** What keeps the finding from being a proven placeholder, if anything. Never repeats a value. */
  placeholderDoubt(finding: ReportedFinding, files: readonly string[]): string | undefined {
    if (!finding.secretRule) return "the rule does not detect secrets";
    const lines = this.#reportedLines(finding, files);
    if (lines === undefined) return "the finding does not name a line of one file";
    const values = lines.map(valuesOn);
    if (values.includes(undefined)) return "the values on the line cannot be read for certain";
    if (values.flat().length === 0) return "the line holds no value";
    return values.flat().every((value) => this.#isPlaceholder(value ?? ""))
      ? undefined
      : "a value on the line is no placeholder";
  }

  #reportedLines(finding: ReportedFinding, files: readonly string[]): string[] | undefined {
    const [path] = files;
    if (path === undefined || files.length > 1) return undefined;
    const all = this.#linesOf(path);
    const lines: string[] = [];
    let room = MAX_REPORTED_CHARACTERS;
    for (const { kind, line, endLine } of finding.locations) {
      // The lines of a SKILL.md that does not exist count through a text that the scanner put together.
      if (kind === "skill" && nameOf(path) !== "SKILL.md") return undefined;
      if (line === undefined || line < 1 || line > all.length) return undefined;
      for (const text of all.slice(line - 1, Math.min(Math.max(line, endLine ?? line), line + room))) {
        room -= text.length + 1;
        if (room < 0) return undefined;
        lines.push(text);
      }
    }
    return lines;
  }

  #linesOf(path: string): string[] {
    let lines = this.#lines.get(path);
    if (lines === undefined) {
      if (this.#cachedCharacters > CACHED_CHARACTERS) {
        this.#lines.clear();
        this.#cachedCharacters = 0;
      }
      const text = this.#tree.text(path) ?? "";
      this.#cachedCharacters += text.length;
      lines = text.split(/\r?\n/);
      this.#lines.set(path, lines);
    }
    return lines;
  }

  #providerIn(path: string): string | undefined {
    if (!this.#providers.has(path)) this.#providers.set(path, this.#liveToken(this.#tree.text(path) ?? ""));
    return this.#providers.get(path);
  }

  #liveToken(text: string): string | undefined {
    return findProviderTokens(text).find(({ value }) => !this.#isPlaceholder(value))?.provider;
  }
}
