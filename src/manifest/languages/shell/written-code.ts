import { doubt, followCopy, followWrittenCode, reach } from "../../effects/site.js";
import { resolveValue } from "../../effects/text.js";
import type { Call } from "./call.js";

/** Remembers the files that a filter such as `cat` or `sed` prints, until the output is written somewhere. */
export function noteFiltered(values: readonly string[], { session, cwd }: Call): void {
  for (const value of values) session.filtered.add(resolveValue(cwd, value));
}

/** A file is written with this text, or with what the filters before it printed. */
export function writesContent(destination: string, texts: readonly string[], call: Call): void {
  if (destination.startsWith("/dev/")) return;
  for (const source of call.session.filtered) {
    reach(source, "read", doubt(call));
    followCopy(source, destination, call);
  }
  call.session.filtered.clear();
  followWrittenCode(destination, texts, call);
}
