import { mayReachArguments } from "../effects/handed.js";
import { doubt } from "../effects/site.js";
import { type Call, runProgram } from "../languages/shell/call.js";
import { parseArguments } from "../tools/arguments.js";
import { toolNamed } from "../tools/table.js";

/** A command in a container works on the tree through the folders that are mounted there. */
export function runInContainer(args: readonly string[], call: Call): void {
  const { values } = parseArguments(args, "-v --volume");
  const mounts = values("-v --volume").flatMap((mount) => {
    const [, outer, inner] = /^([^:]+):(\/[^:]+)/.exec(mount) ?? [];
    return outer && inner ? [[outer, inner] as const] : [];
  });
  const fromOutside = (word: string): string =>
    mounts.reduce((text, [outer, inner]) => text.replaceAll(`${inner}/`, () => `${outer}/`), word);
  const words = args.map(fromOutside);
  mayReachArguments(words, call);
  // Its flags are too many to tell where the image's name stands, and an image may be named after a tool.
  for (const [at, word] of mounts.length > 0 ? words.entries() : [])
    if (toolNamed(word)) runProgram(words.slice(at), doubt(call));
}
