import { parseEnv } from "node:util";
import { pathsInWord } from "../tools/arguments.js";
import { locate } from "./locate.js";
import { because, doubt, reach, type Site, useOfHandedPath } from "./site.js";
import { ANY, SUPPLIED, unanchored } from "./text.js";

/** For a program that may do anything with the paths that it is given. */
export function mayReachArguments(args: readonly string[], site: Site): void {
  for (const value of args.flatMap(pathsInWord)) reach(value, useOfHandedPath(value), doubt(site));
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
