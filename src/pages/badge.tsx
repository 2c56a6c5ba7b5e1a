import type { Badge, Score } from "../domain/score.js";
import { number } from "./format.js";
import { BADGE_LABELS } from "./labels.js";

/** Dark enough for white text. */
const COLOURS: Readonly<Record<Badge, string>> = {
  flagged: "#ad3029",
  unrated: "#596373",
  caution: "#93600d",
  clean: "#1d7459",
};
const LABEL_WIDTH = 60;
const LETTER_WIDTH = 6.4;
const MARGIN = 7;

/** The raw badge and score, which no review moves. Without a score, it says that there is no such run. */
export function renderBadge(score: Score | undefined): string {
  const { badge = "unrated", composite = null } = score ?? {};
  const text = `${score ? BADGE_LABELS[badge].text : "Not scanned"}${composite === null ? "" : ` ${number(composite)}`}`;
  const textWidth = Math.round(text.length * LETTER_WIDTH);
  const width = LABEL_WIDTH + textWidth + 2 * MARGIN;
  return String(
    <svg xmlns="http://www.w3.org/2000/svg" width={width} height="20" role="img" aria-label={`Raw scan: ${text}`}>
      <rect width={width} height="20" rx="4" fill={COLOURS[badge]} />
      <path d={`M4 0H${LABEL_WIDTH}V20H4a4 4 0 0 1-4-4V4a4 4 0 0 1 4-4`} fill="#343b46" />
      <g fill="#fff" font-family="Verdana, DejaVu Sans, sans-serif" font-size="11">
        <text x={MARGIN} y="14" textLength={LABEL_WIDTH - 2 * MARGIN}>
          raw scan
        </text>
        <text x={LABEL_WIDTH + MARGIN} y="14" textLength={textWidth}>
          {text}
        </text>
      </g>
    </svg>,
  );
}
