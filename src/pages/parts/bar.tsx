import type { Html } from "../html.js";
import type { Label } from "../labels.js";

export interface Share {
  readonly label: Label;
  readonly count: number;
}

// In percent. One finding among thousands stays visible.
const NARROWEST = 0.8;

/** Drawn in SVG, because the content security policy allows no style attribute. */
export function Bar({ shares, small }: { shares: readonly Share[]; small?: boolean }): Html {
  const shown = shares.filter(({ count }) => count > 0);
  const total = shown.reduce((sum, { count }) => sum + count, 0);
  const description = shown.map(({ label, count }) => `${count} ${label.text.toLowerCase()}`).join(", ");
  let start = 0;
  return (
    <svg class={small ? "bar small" : "bar"} role="img" aria-label={description || "None"}>
      {shown.map(({ label, count }) => {
        const width = NARROWEST + ((100 - NARROWEST * shown.length) * count) / total;
        const x = start;
        start += width;
        return <rect class={label.tone} x={`${x.toFixed(2)}%`} width={`${width.toFixed(2)}%`} height="100%" />;
      })}
    </svg>
  );
}
