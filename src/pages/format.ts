const NUMBER = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });

export function number(value: number): string {
  return NUMBER.format(value);
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${number(count)} ${count === 1 ? noun : nouns}`;
}

export function percent(part: number, whole: number): string {
  if (whole === 0) return "0%";
  const share = (100 * part) / whole;
  if (share > 0 && share < 1) return "<1%";
  return share > 99 && share < 100 ? ">99%" : `${Math.round(share)}%`;
}

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  return milliseconds < 120_000 ? `${number(milliseconds / 1000)} s` : `${number(milliseconds / 60_000)} min`;
}

/** For a line that stands for a longer text, which must be shown whole elsewhere. */
export function excerpt(text: string, length = 200): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function shortDigest(digest: string): string {
  return digest.slice(digest.indexOf(":") + 1).slice(0, 12);
}
