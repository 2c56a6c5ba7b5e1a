import { parse } from "yaml";

/** Undefined when the text is no YAML, or its aliases multiply or hold themselves. A repeated key's last value wins. */
export function readYaml(text: string): unknown {
  try {
    const value: unknown = parse(text, { logLevel: "error", uniqueKeys: false, merge: true });
    // Throws on a cycle, which no walk of the value would come back from.
    JSON.stringify(value);
    return value;
  } catch {
    return undefined;
  }
}
