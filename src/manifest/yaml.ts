import { parse } from "yaml";

/** Undefined when the text is no YAML. A repeated key's last value wins. */
export function readYaml(text: string): unknown {
  try {
    return parse(text, { logLevel: "error", uniqueKeys: false });
  } catch {
    return undefined;
  }
}
