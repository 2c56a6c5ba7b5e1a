import { TwokeyError } from "../domain/errors.js";
import type { Limits } from "../domain/limits.js";
import type { Draft, DraftScan } from "./reader.js";

/** Findings may share a rule's text or a base path, so a small report could spell out a huge result. */
const GROWTH = 20;
const ALWAYS_ALLOWED = 16 * 1024 ** 2;

export function checkSize(scans: readonly DraftScan[], report: string, name: string, limits: Limits): void {
  const findings = scans.flatMap((scan) => scan.findings);
  if (findings.length > limits.findings) {
    throw new TwokeyError("limit_exceeded", `${name}: holds more than ${limits.findings} findings`);
  }
  let room = ALWAYS_ALLOWED + GROWTH * report.length;
  for (const finding of findings) {
    room -= lengthOf(finding);
    if (room >= 0) continue;
    throw new TwokeyError("limit_exceeded", `${name}: its findings spell out more than ${GROWTH} times its size`);
  }
}

function lengthOf({ ruleId = "", message, path = "", locations, record, sharesRecord }: Draft): number {
  const own = ruleId.length + message.length + path.length + (sharesRecord ? JSON.stringify(record).length : 0);
  return locations.reduce((sum, location) => sum + location.path.length + (location.base?.length ?? 0), own);
}
