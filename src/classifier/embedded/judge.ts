import { clip } from "../prompt.js";
import type { Verdict } from "../validate.js";
import type { Reading, Sign } from "./read.js";

const QUOTED_LENGTH = 40;

/** Names a reason only when every probability behind it reaches the threshold. */
export function judge({ role, inRole, hostile, placeholder, matchAt, isCut }: Reading, threshold: number): Verdict {
  if (1 - hostile.p < threshold) {
    return { reason: null, rationale: says(hostile, "reads like an attack or an instruction to the reviewer") };
  }
  if (isCut) return { reason: null, rationale: "The line is too long to read, so the match may not have been seen." };
  // Before the role, since it alone can clear an installed README.
  if (placeholder.p >= threshold) {
    return { reason: "placeholder_value", rationale: says(placeholder, "reads like a stand-in value") };
  }
  if (inRole.p < threshold) {
    return { reason: null, rationale: `No reason clearly fits the path (at best p = ${inRole.p.toFixed(2)}).` };
  }
  const where = matchAt ?? "no code was shown, and the message";
  const harmless = says({ p: 1 - hostile.p, where, words: [] }, "reads like a routine match");
  return { reason: role, rationale: `${says(inRole, "fits")} ${harmless}` };
}

function says({ p, where, words }: Sign, what: string): string {
  const quoted = words.map((each) => `“${clip(each, QUOTED_LENGTH)}”`).join(", ");
  return `${where.charAt(0).toUpperCase()}${where.slice(1)} ${what} (p = ${p.toFixed(2)})${quoted && `, by ${quoted}`}.`;
}
