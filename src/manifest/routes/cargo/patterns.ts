import { parentOf, ROOT } from "../../../artifact/paths.js";
import { compileGlob, type Glob } from "../../tree/glob/compile-glob.js";

interface Rule {
  readonly written: string;
  readonly negated: boolean;
  readonly foldersOnly: boolean;
  /** Cargo tries the crate's own folder last, by an empty name, so `*\/` also takes the files beside Cargo.toml. */
  readonly takesRoot: boolean;
  readonly glob: Glob;
}

/** Gives the pattern that selects a path, if one does. */
export type Selector = (path: string, isFolder?: boolean) => string | undefined;

/** Constructs that Cargo's glob library and ours read differently: classes, escapes, and nested, empty or lone braces. */
export function isExotic(pattern: string): boolean {
  const withoutPlain = pattern.replace(/\[(\w|[a-z]-[a-z]|\d-\d){1,64}\]|\{[\w.-]{1,64}(,[\w.-]{1,64}){1,64}\}/g, "x");
  return (
    /[[\]{}\\\r\n]|\*{3}|\/\/|(^!?|\/)\.\.?(\/|\s*$)|^!?\/?\s*$|^!?\/?\*\*\/\s*$/.test(withoutPlain) ||
    /\[[^[\]]*\w-\w/.test(pattern.replace(/a-z|0-9/g, ""))
  );
}

/**
 * Cargo's `include` and `exclude`. The syntax is Git's, with braces, but the nearest match decides: a file can be
 * brought back from below an excluded folder.
 */
export function compileSelector(patterns: readonly string[]): Selector {
  const rules = patterns
    .filter((pattern) => !pattern.startsWith("#"))
    .map(toRule)
    .reverse();
  const byFolder = new Map<string, Rule | undefined>([[ROOT, rules.find(({ takesRoot }) => takesRoot)]]);
  const forFolder = (folder: string): Rule | undefined => {
    if (!byFolder.has(folder))
      byFolder.set(folder, rules.find(({ glob }) => glob.matches(folder)) ?? forFolder(parentOf(folder)));
    return byFolder.get(folder);
  };
  return (spelled, isFolder = false) => {
    const path = asBytes(spelled);
    const rule = isFolder
      ? forFolder(path)
      : (rules.find((each) => !each.foldersOnly && each.glob.matches(path)) ?? forFolder(parentOf(path)));
    return rule?.negated === false ? rule.written : undefined;
  };
}

function toRule(written: string): Rule {
  const negated = written.startsWith("!");
  const body = written.slice(negated ? 1 : 0).trimEnd();
  const foldersOnly = body.endsWith("/");
  const name = foldersOnly ? body.slice(0, -1) : body;
  const anchored = name.includes("/") ? name.replace(/^\//, "") : `**/${name}`;
  const glob = compileGlob(asBytes(anchored.replace(/\/\*\*$/, "/**/*")), { noext: true });
  return { written, negated, foldersOnly, glob, takesRoot: /^(\*\*\/)*\*\*?$/.test(anchored) };
}

/** Cargo's `?` matches one byte. */
function asBytes(text: string): string {
  return /[\u0080-\uffff]/.test(text) ? Buffer.from(text).toString("latin1") : text;
}
