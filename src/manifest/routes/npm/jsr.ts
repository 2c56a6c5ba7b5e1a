import { ancestorsOf, childOf, isWithin, joinPath, parentOf, relativeTo } from "../../../artifact/paths.js";
import { matchGlob, splitAtWildcard } from "../../effects/locate.js";
import { compileGlob } from "../../tree/glob/compile-glob.js";
import { objectOf, readJsonc, stringsIn } from "../../tree/jsonc.js";
import type { Tree } from "../../tree/tree.js";

/** Deno takes brackets and braces as they are written, and other matchers do not. */
const SPECIAL = /[[\]{}()\\]/;
const WILDCARD = /[*?]/;

/** All that JSR may publish for a jsr.json or deno.json. Ignore files only take from it, so they are not read. */
export function publishableToJsr(tree: Tree, file: string): readonly string[] {
  const root = parentOf(file);
  const config = readJsonc(tree, file);
  if (!config) return [root];
  const { include = ["."], exclude } = objectOf(config.publish);
  const wanted = stringsIn(include).filter((pattern) => !pattern.startsWith("!"));
  // What the tree lacks is built first, from sources that cannot be told.
  const isMissing = (pattern: string): boolean => {
    const path = joinPath(root, splitAtWildcard(pattern)[0] || ".");
    return path === undefined || (tree.realPath(path) === undefined && !/\.(md|jsonc?|txt)$|^[A-Z]+$/.test(pattern));
  };
  if (wanted.some((pattern) => SPECIAL.test(pattern) || isMissing(pattern))) return [root];

  const isExcluded = exclusionTest(root, stringsIn([config.exclude, exclude]));
  const published = wanted.flatMap((pattern) =>
    matchGlob(tree, pattern, { from: root }).flatMap((match) => {
      const files = tree.kind(match) === "folder" ? tree.filesUnder(match) : [match];
      // Some versions let a path that is included by name win.
      return !WILDCARD.test(pattern) && isExcluded(match) ? files : files.filter((path) => !isExcluded(path));
    }),
  );
  return [file, childOf(root, "LICENSE"), ...published];
}

function exclusionTest(root: string, patterns: readonly string[]): (path: string) => boolean {
  const written = (pattern: string): string => pattern.replace(/^!?(\.\/)?|\/$/g, "");
  const globs = patterns
    .filter((pattern) => !pattern.startsWith("!") && !SPECIAL.test(pattern))
    .map((pattern) => compileGlob(written(pattern), { dot: false }));
  const restored = patterns
    .filter((pattern) => pattern.startsWith("!"))
    .map((pattern) => (splitAtWildcard(written(pattern))[0] || ".").toLowerCase());
  return (path) => {
    if (path === root || !isWithin(root, path)) return false;
    const relative = relativeTo(root, path);
    if (restored.some((start) => isWithin(start, relative.toLowerCase()))) return false;
    const holders = [relative, ...ancestorsOf(relative).slice(0, -1)];
    return holders.some((holder) => globs.some((glob) => glob.matches(holder)));
  };
}
