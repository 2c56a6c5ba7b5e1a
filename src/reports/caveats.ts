const LISTED = 10;
const LONGEST = 300;

/** "1 file" or "2 files". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A caveat that only applies when there is something to count. */
export function caveatIf(count: number, noun: string, remark: string): string[] {
  return count > 0 ? [`${counted(count, noun)} ${remark}`] : [];
}

/** A report may list thousands of errors. Cutting comes after masking, which needs a secret whole. */
export function abridged(caveats: readonly string[]): string[] {
  const distinct = [...new Set(caveats)];
  const listed = distinct.slice(0, LISTED).map((caveat) => {
    const line = caveat.replace(/\s+/g, " ").trim();
    return line.length > LONGEST ? `${line.slice(0, LONGEST)}…` : line;
  });
  return [...listed, ...caveatIf(distinct.length - LISTED, "more caveat", "not listed.")];
}
