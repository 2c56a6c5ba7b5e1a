import { posix } from "node:path";
import { ancestorsOf, joinPath, parentOf, ROOT } from "../../../artifact/paths.js";
import { ANY, absolute, SUPPLIED, TOP } from "../../effects/text.js";

/** The absolute path of Cargo's `OUT_DIR`. */
export const OUT = "/\uE006";

const WILDCARD = /[\uE000-\uE002\uE006*?[{]/;
const MAX_TEXT = 4096;
/** Cargo sets these to names, and not to paths. */
const NAME_VARIABLE = /^(TARGET|HOST|PROFILE|OPT_LEVEL|DEBUG|CARGO_(CFG|PKG|FEATURE|CRATE|BIN)_\w+)$/;

/** The values that environment variables may have. */
export type Environment = ReadonlyMap<string, readonly string[]>;

export function variableOf(environment: Environment, name: string): readonly string[] {
  return environment.get(name) ?? [name === "OUT_DIR" ? OUT : NAME_VARIABLE.test(name) ? ANY : SUPPLIED];
}

export function concatText(left: string, right: string): string {
  const text = left.endsWith(ANY) && right === ANY ? left : left + right;
  return text.length > MAX_TEXT ? text.slice(0, MAX_TEXT) + ANY : text;
}

/** As `Path::join`: an absolute path replaces the base. */
export function joinText(base: string, next: string): string {
  return base === "" || next.startsWith("/") ? next : concatText(base, `/${next}`);
}

export type Location =
  /** In the tree. With `open`, anything below `path`. */
  | { readonly kind: "tree"; readonly path: string; readonly open: boolean }
  /** Below a base that is not known. `guessed` when the base may well be in the tree. */
  | { readonly kind: "adrift"; readonly ending: string; readonly guessed: boolean };

/** Undefined for a place that is known to be outside the tree. */
export function whereIs(spelled: string, cwd: string): Location | undefined {
  const text = spelled.replaceAll("\\", "/");
  if (text.startsWith(OUT) && !posix.normalize(`.${text.slice(OUT.length)}`).startsWith("..")) return undefined;
  if (!text.startsWith(TOP) && /^[/\uE001\uE002]/.test(text)) {
    const ending = fixedPart(text.replace(/^[/\uE000-\uE002\uE006]+(\.{1,2}(\/|$))*/, ""));
    return { kind: "adrift", ending, guessed: text.startsWith(ANY) || text.startsWith(OUT) };
  }
  const [base, relative] = text.startsWith(TOP) ? [ROOT, `./${text.slice(TOP.length)}`] : [cwd, text];
  const path = joinPath(base, fixedPart(relative));
  return path === undefined ? undefined : { kind: "tree", path, open: WILDCARD.test(relative) };
}

/** The whole of a plain path, else the folder before its first wildcard, less one level for each `..` after it. */
function fixedPart(text: string): string {
  const wildcard = text.search(WILDCARD);
  if (wildcard < 0) return text;
  const climbs = text
    .slice(wildcard)
    .split("/")
    .filter((name) => name === "..").length;
  return parentOf(text.slice(0, wildcard)) + "/..".repeat(Math.max(climbs - 1, 0));
}

/** The text itself and every folder above it, nearest first. */
export function ancestorTexts(text: string, cwd: string): string[] {
  const location = whereIs(text, cwd);
  if (location?.kind !== "tree") return [text, text.startsWith(SUPPLIED) ? SUPPLIED : ANY];
  const above = [...(location.open ? [location.path] : []), ...ancestorsOf(location.path)];
  return [text, ...above.map(absolute), SUPPLIED];
}

export function parentTexts(text: string, cwd: string): string[] {
  const location = whereIs(text, cwd);
  // What a wildcard stands for may lie at any depth.
  return ancestorTexts(text, cwd).slice(location?.kind === "tree" && location.open ? 0 : 1, 2);
}
