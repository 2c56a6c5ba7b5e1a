import { isWithin, parentOf, ROOT } from "../../artifact/paths.js";
import type { Why } from "../effects/effect.js";
import type { Ledger } from "../effects/ledger.js";
import { locate } from "../effects/locate.js";
import { ANY } from "../effects/text.js";
import { realKind } from "../tree/real-kind.js";
import { sideFolderAbove } from "../tree/side-folders.js";
import type { Tree } from "../tree/tree.js";

// For settings that are read as data. A value counts for whatever it could name.

/** `{{ .Os }}`, `${name}`, `$(Name)`, `%{name}`, `#{name}` and `$name`. */
const VARIABLE = /\$?\{\{[^{}]{0,200}\}\}|[$%#]\{[^{}]{0,200}\}|[$@%]\([^()]{0,200}\)|\$\w+/g;
const PATH_LIKE = /^[^\n"<>|^]{1,300}$/;
const WORD = /[\p{L}\p{M}\p{N}_.@+*?/\\\uE000\uE001-]+/gu;

/** What a path or a glob names from any of `bases`. A variable may be one of them at its start, and anything later. */
export function pathsNamed(tree: Tree, value: string, bases: readonly string[]): string[] {
  const spelled = value.trim().replaceAll("\\", "/").replace(VARIABLE, ANY);
  const rest = spelled.replace(/^\uE001+\/*/, "").replace(/\uE001.*/s, "*");
  if (!PATH_LIKE.test(rest) || (spelled.startsWith(ANY) && !/[\p{L}\p{N}]/u.test(rest))) return [];
  const patterns = /^\uE001+[^/.]/.test(spelled) ? [rest, `*${rest}`] : [rest];
  return [...new Set(bases.flatMap((base) => patterns.flatMap((pattern) => locate(tree, pattern, base, base).paths)))];
}

/** A script among them may be run. It is no build code of a package, so a tool in it doubts only what it is handed. */
export function takePaths(paths: readonly string[], why: Why, ledger: Ledger): void {
  for (const path of paths) {
    if (realKind(ledger.tree, path) === "file") ledger.launched().follow(path, why);
    else {
      ledger.installed(path, why);
      ledger.tree.spend(ledger.tree.named("package.json").length);
      // A front end in the folder may be built on the way, from files outside it. Nothing lies outside the root.
      for (const manifest of path === ROOT ? [] : ledger.tree.named("package.json"))
        if (isWithin(path, manifest) && !sideFolderAbove(ledger.folders, manifest))
          ledger.doubtful().rootedAt(parentOf(manifest)).spawn("npm run build", parentOf(manifest), why);
    }
  }
}

/** What the words of a text name. A word for one of `bases` itself, or a lone star, is too common to mean all of it. */
export function pathsInText(tree: Tree, text: string, bases: readonly string[]): string[] {
  tree.spend(text.length >> 3);
  return [...new Set(text.replace(VARIABLE, ANY).match(WORD))]
    .filter((word) => /[\p{L}\p{N}]/u.test(word))
    .flatMap((word) => pathsNamed(tree, word, bases))
    .filter((path) => !bases.some((base) => isWithin(path, base)));
}
