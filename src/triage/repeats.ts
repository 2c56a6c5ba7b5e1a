import { hash } from "node:crypto";
import type { Finding } from "../domain/finding.js";

// Repeats are findings that differ only in their line. Fingerprints number them in order, which a new one upsets, so
// between runs they are told apart by the source's text.

/** Digests of the reported line, and of the lines around it. A finding without an excerpt has neither. */
export interface SourceText {
  readonly line?: string;
  readonly around?: string;
}

/** What a finding shares with its repeats. */
export function stemOf(fingerprint: string): string {
  return fingerprint.replace(/-\d+$/, "");
}

export function reportedLine({ excerpt, line }: Pick<Finding, "excerpt" | "line">): string | undefined {
  return excerpt && line !== undefined ? excerpt.text.split("\n")[line - excerpt.startLine] : undefined;
}

export function sourceTextOf(finding: Finding): SourceText {
  const digest = (text = ""): string => hash("sha256", text.replace(/\s+/g, " ").trim()).slice(0, 16);
  const line = reportedLine(finding);
  return line === undefined ? {} : { line: digest(line), around: digest(`${line}\0${finding.excerpt?.text}`) };
}

/** Each later finding's earlier self: by the lines around it, then by its own line, and then by order. */
export function pairFindings(before: readonly Finding[], after: readonly Finding[]): Map<Finding, Finding> {
  const pairs = new Map<Finding, Finding>();
  const paired = new Set<Finding>();
  for (const level of ["around", "line", undefined] as const) {
    const keyOf = (finding: Finding): string =>
      `${stemOf(finding.fingerprint)} ${level && sourceTextOf(finding)[level]}`;
    const waiting = new Map<string, Finding[]>();
    for (const finding of before.toReversed()) {
      if (paired.has(finding)) continue;
      const key = keyOf(finding);
      if (!waiting.get(key)?.push(finding)) waiting.set(key, [finding]);
    }
    for (const finding of after) {
      const earlier = pairs.has(finding) ? undefined : waiting.get(keyOf(finding))?.pop();
      if (earlier === undefined) continue;
      pairs.set(finding, earlier);
      paired.add(earlier);
    }
  }
  return pairs;
}
