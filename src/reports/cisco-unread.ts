import { counted } from "./caveats.js";
import type { Draft } from "./reader.js";

/** An analysis that gave up, an archive that it stopped unpacking, or a file that it could not look into. */
const UNREAD =
  /_(?:FAILED|EXCEEDED|INCOMPLETE|UNAVAILABLE|REJECTED_LIMIT)$|^(?:LOW_ANALYZABILITY|UNANALYZABLE_|ARCHIVE_(?:NESTED_TOO_DEEP|ZIP_BOMB|PATH_TRAVERSAL|SYMLINK))/;

/** cisco's skill-scanner tells what it left unread only through findings. A caveat for each such rule. */
export function ciscoUnread(findings: readonly Draft[]): string[] {
  const counts = new Map<string, number>();
  for (const { ruleId = "" } of findings) if (UNREAD.test(ruleId)) counts.set(ruleId, (counts.get(ruleId) ?? 0) + 1);
  return [...counts].map(([ruleId, count]) => `It left something unread: ${counted(count, "finding")} of ${ruleId}.`);
}
