import { hash } from "node:crypto";
import type { Examined } from "./examine-source.js";

const LINE_MENTION = /\b(lines? |offset )\d+(?:[-–]\d+)?|(\.\w+):\d+(?::\d+)?/gi;
const LINE_PREFIX = /^\d+[ :|]/gm;

/**
 * Reinstatements are stored under these, so the recipe may never change. It leaves out line numbers and the severity,
 * and tells repeats apart by their order.
 */
export function fingerprinter(): (finding: Examined) => string {
  const occurrences = new Map<string, number>();
  return ({ reported, scanner, concern }) => {
    const place = concern.files.length === 1 && concern.unresolved.length === 0 ? concern.files[0] : reported.path;
    const message = reported.message.replace(LINE_MENTION, "$1$2");
    // SkillSpector's SARIF was first read without its snippets.
    const quoted = scanner.format === "sarif" && scanner.name === "skillspector" ? undefined : reported.snippet;
    const snippet = quoted?.replace(LINE_PREFIX, "").replace(/\s+/g, " ").trim();
    const identity = JSON.stringify([scanner.source, scanner.name, reported.ruleId, place, message, snippet]);
    const digest = hash("sha256", identity).slice(0, 20);
    const occurrence = (occurrences.get(digest) ?? 0) + 1;
    occurrences.set(digest, occurrence);
    return `${digest}-${occurrence}`;
  };
}
