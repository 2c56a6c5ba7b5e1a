/** Lines of a plain table. Numbers go to the right, and a column that only the heading fills is left out. */
export function alignColumns(headings: readonly string[], rows: readonly (readonly (string | number)[])[]): string[] {
  const columns = headings
    .map((heading, at) => ({ heading, cells: rows.map((row) => row[at] ?? "") }))
    .filter(({ cells }) => cells.some((cell) => cell !== ""))
    .map(({ heading, cells }) => {
      const texts = [heading, ...cells.map(String)];
      const width = Math.max(...texts.map(({ length }) => length));
      return texts.map((text) => (typeof cells[0] === "number" ? text.padStart(width) : text.padEnd(width)));
    });
  return [headings, ...rows].map((_, line) =>
    columns
      .map((texts) => texts[line])
      .join("  ")
      .trimEnd(),
  );
}
