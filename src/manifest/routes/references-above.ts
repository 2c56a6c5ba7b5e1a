import { ancestorsOf, childOf, isWithin, nameOf, parentOf, ROOT, relativeTo } from "../../artifact/paths.js";
import type { Ledger } from "../effects/ledger.js";
import { isTestFile } from "../effects/site.js";
import { languageOf } from "../tree/language.js";
import { lineCounter } from "../tree/lines.js";
import { isReadme } from "../tree/readmes.js";
import { pathsNamed, takePaths } from "./named-paths.js";

const PAGE = /\.(?:mdx?|txt)$/i;
const TELLS_WHAT_TO_RUN = /\.mdx?$|(?:hooks|mcp|plugin)\.json$/i;
/** `../a`, or a path from a variable for a folder around it, as in `${CLAUDE_PLUGIN_ROOT}/a`. */
const WAY_OUT = /(?:(?<![\w./])(?:\.\.\/){1,20}|(?:\$\{?\w{0,40}(?:ROOT|DIR)\}?|\{baseDir\})\/)[\w.@*/-]{1,300}/g;
/** How a script gets above its own folder. */
const CLIMBS = /["'/]\.\.["'/]|\.parent\.parent|\.parents\[|dirname\W{1,3}(?:[\w.]{0,9}dirname|\$\(dirname)/;

/**
 * A skill or a plugin that is linked or loaded from a clone can use what lies above its folder: what its pages tell
 * the agent to read, what those pages do in turn, and what its scripts read, but for tests that no page names.
 */
export function doubtReferencesAbove(root: string, outer: Ledger): void {
  if (root === ROOT) return;
  const { tree } = outer;
  const ledger = outer.rootedAt(ROOT).doubtful("named");
  const files = new Set(tree.filesUnder(root));
  const settings = [...files].filter((file) => TELLS_WHAT_TO_RUN.test(file) && !isReadme(file));
  const isOwnTest = (file: string): boolean =>
    isTestFile(relativeTo(root, file), ledger) &&
    !settings.some((each) => {
      tree.spend(tree.textIfAny(each).length >> 9);
      return tree.textIfAny(each).includes(nameOf(file));
    });
  const homeOf = (file: string): string =>
    ancestorsOf(file).find((folder) => folder === root || tree.kind(childOf(folder, "SKILL.md"))) ?? root;
  for (const file of files) {
    const isPage = PAGE.test(file);
    // A README is for people, and links to all of the project.
    if (isReadme(file) || !(isPage || languageOf(tree, file))) continue;
    const text = tree.textIfAny(file);
    tree.spend(text.length >> 6);
    if (!isPage && CLIMBS.test(text) && !isOwnTest(file))
      ledger.launched().follow(file, { rule: "may climb out of its folder", file }, { cwd: homeOf(file) });
    const lineAt = lineCounter(text);
    for (const { 0: written, index } of isPage ? text.matchAll(WAY_OUT) : []) {
      const bases = [parentOf(file), root, ...(written.startsWith(".") ? [] : ancestorsOf(root))];
      const found = pathsNamed(tree, written.replace("{baseDir}", "$DIR").replace(/(?<=\w)\.+$/, ""), bases);
      // A variable most likely stands for the nearest folder that has the path.
      const paths = (written.startsWith(".") ? found : found.slice(0, written.includes("*") ? undefined : 1)).filter(
        (path) => !isWithin(root, path) && !isWithin(path, root),
      );
      takePaths(paths, { rule: "names a path above its own folder", file, line: lineAt(index) }, ledger);
      for (const path of paths) if (PAGE.test(path)) files.add(path);
    }
  }
}
