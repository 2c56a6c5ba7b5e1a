import { parseEnv } from "node:util";
import { pathsInWord } from "../tools/arguments.js";
import { isPattern, locate } from "./locate.js";
import { because, doubt, reach, type Site, useOfHandedPath } from "./site.js";
import { ANY, SUPPLIED, unanchored } from "./text.js";
import { findMentions } from "./unread-code.js";

/** For a program that may do anything with the paths that it is given. */
export function mayReachArguments(args: readonly string[], site: Site): void {
  for (const value of args.flatMap(pathsInWord)) reach(value, useOfHandedPath(value), doubt(site));
}

/** For files that tell a program what to do, such as its settings. A word with a dot or a slash may be a path. */
export function mayReadWhatIsNamed(values: readonly string[], { ledger, cwd, why }: Site): void {
  const { tree, root } = ledger;
  for (const path of values.flatMap((value) => (isPattern(value) ? [] : locate(tree, value, cwd, root).paths)))
    ledger
      .doubtful()
      .share(["named in", path, cwd], why, (inner, from) =>
        findMentions({ path, text: tree.textIfAny(path), cwd, why: from }, inner, /\w[./]\w|\.\/\w/),
      );
}

/** A path in the environment is handed to every program that is started, whatever the variable is called. */
export function noteVariable(name: string, values: readonly string[], outer: Site): void {
  const site = doubt(because(outer, `sets ${name}`));
  // Programs and start-up files run; of a search path only the folder's own files can.
  const runs = /^(PATH|NODE_OPTIONS|BASH_ENV)$/.test(name);
  for (const value of values.flatMap((text) => text.split(/\s+/)).flatMap(pathsInWord)) {
    // Of a folder on a module path, only what is imported is used.
    const handed = /^(PYTHON|NODE_)PATH$/.test(name) ? unanchored(value) : value;
    if (value === ANY && !runs) site.ledger.fact("sets an unknown variable", site.why);
    // What is only passed on was marked by whoever supplied it, and no program expands a lone star.
    else if (value !== SUPPLIED && value !== "*")
      reach(name === "PATH" ? `${value}/*` : handed, runs ? "run" : useOfHandedPath(value), site);
  }
}

/** The paths in a file such as `.env` are handed to the program that loads it. */
export function followEnvironmentFile(value: string, site: Site): void {
  const { tree, root } = site.ledger;
  for (const file of locate(tree, value, site.cwd, root).paths) {
    const inner = { ...site, why: { rule: "environment", file, from: site.why } };
    for (const [name, text = ""] of Object.entries(parseEnv(tree.textIfAny(file)))) noteVariable(name, [text], inner);
  }
}
