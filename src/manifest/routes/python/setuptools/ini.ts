import { TooCostly, Unreadable } from "../../../tree/budget.js";

export interface Option {
  readonly value: string;
  readonly line: number;
}

export type Section = ReadonlyMap<string, Option>;

const MAX_INTERPOLATED = 100_000;

/**
 * Reads the dialect of Python's `configparser`, whose indented continuation lines and `%(name)s` references
 * the INI libraries for JavaScript lack. Throws where Python would.
 */
export function parseIni(file: string, text: string): Map<string, Section> {
  const sections = new Map<string, Map<string, Option>>();
  let section: Map<string, Option> | undefined;
  let open: { key: string; indent: number } | undefined;
  for (const [i, raw] of text.split(/\r\n?|\n/).entries()) {
    const line = raw.trim();
    if (line === "" || line.startsWith("#") || line.startsWith(";")) continue;
    const indent = raw.search(/\S/);
    const earlier = open && indent > open.indent ? section?.get(open.key) : undefined;
    const header = /^\[(.+)\]/.exec(line)?.[1];
    const delimiter = line.search(/[=:]/);
    if (open && earlier) section?.set(open.key, { ...earlier, value: `${earlier.value}\n${line}` });
    else if (header !== undefined) {
      section = sections.get(header) ?? new Map();
      sections.set(header, section);
      open = undefined;
    } else if (section && delimiter > 0) {
      open = { key: line.slice(0, delimiter).trim(), indent };
      section.set(open.key, { value: line.slice(delimiter + 1).trim(), line: i + 1 });
    } else throw new Unreadable(`${file} cannot be parsed at line ${i + 1}`);
  }
  const defaults = sections.get("DEFAULT") ?? [];
  return new Map([...sections].map(([name, own]) => [name, interpolate(file, new Map([...defaults, ...own]))]));
}

function interpolate(file: string, section: Section): Section {
  let budget = MAX_INTERPOLATED;
  const expand = (value: string, depth: number): string =>
    value.replace(/%%|%\(([^)]{1,200})\)s/g, (whole, key: string | undefined) => {
      const other = key === undefined || depth > 10 ? undefined : section.get(key)?.value;
      budget -= 1 + (other?.length ?? 0);
      if (budget < 0) throw new TooCostly(`${file} expands to too much text`);
      return key === undefined ? "%" : other === undefined ? whole : expand(other, depth + 1);
    });
  return new Map([...section].map(([key, option]) => [key, { ...option, value: expand(option.value, 0) }]));
}
