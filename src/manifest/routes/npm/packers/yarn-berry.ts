import { posix } from "node:path";
import { nameOf, relativeTo } from "../../../../artifact/paths.js";
import type { PackageJson } from "../../../languages/javascript/package-json.js";
import { objectOf, stringsIn } from "../../../tree/jsonc.js";
import type { Tree } from "../../../tree/tree.js";
import { filesField } from "./entry-points.js";
import { Packing } from "./packing.js";
import { Pattern } from "./pattern.js";
import { ignoreFileIn, ignoreFileLines } from "./rules.js";

const ALWAYS = /^\/(package\.json|(readme|licen[sc]e|changelog)(\.[^/]*)?)$/i;
const NEVER = /\/(\.github|\.git|\.hg|node_modules|\.npmignore|\.gitignore|\.DS_Store|\.yarnrc\.yml)$|^\/yarn\.lock$/i;

/** Whether a list keeps a path, or undefined when it has no say. Paths start with a slash. */
type List = (path: string) => boolean | undefined;

const SHUT: List = () => false;

/** At least what Yarn 2 and later pack. The first list with a say decides, the deepest ignore file first. */
export function packWithYarnBerry(tree: Tree, { root, fields }: PackageJson): Packing {
  const listed = filesField(fields);
  const { main, module, browser, bin } = { ...fields, ...objectOf(fields.publishConfig) };
  const entries = [...stringsIn([main, module, browser, bin]), ...Object.keys(objectOf(browser))];
  const accepted = listOf(
    [...entries.map((entry) => posix.resolve("/", entry.replaceAll("\\", "/"))), ...(listed ?? [])],
    "/",
    true,
  );
  const unlisted: List = (path) => (listed && path.lastIndexOf("/") === 0 ? false : undefined);
  const packing = new Packing(tree, root);

  const visit = (folder: string, outer: readonly List[]): void => {
    const place = folder === root ? "/" : `/${relativeTo(root, folder)}`;
    const file = listed && folder === root ? undefined : ignoreFileIn(tree, folder);
    const own =
      file === undefined
        ? []
        : [
            listOf(
              ignoreFileLines(tree, file).map(([line]) => line),
              place,
              false,
            ),
          ];
    const lists = folder === root || keeps(place, outer) ? [...own, ...outer] : [...outer, SHUT];
    for (const path of tree.children(folder)) {
      const inner = posix.join(place, nameOf(path));
      if (NEVER.test(inner)) continue;
      if (tree.children(path).length > 0) visit(path, lists);
      else if (keeps(inner, lists)) packing.pack(tree.indexOf(path));
    }
  };
  visit(root, [accepted, unlisted]);
  return packing;
}

function keeps(path: string, lists: readonly List[]): boolean {
  if (ALWAYS.test(path)) return true;
  for (const list of lists) {
    const verdict = list(path);
    if (verdict !== undefined) return verdict;
  }
  return true;
}

/** Within a list, a negation wins wherever it stands. */
function listOf(lines: readonly string[], folder: string, accepts: boolean): List {
  const rules = lines
    .map((line) => line.trim())
    .filter((line) => !/^(#|!?$)/.test(line))
    .map((line) => {
      const negated = line.startsWith("!");
      const text = line.slice(Number(negated));
      const isAnchored = text.includes("/");
      const whole = isAnchored ? posix.resolve(folder, text) : text;
      // In its glob library a leading `/**/` stands for at least one folder, `[id]` also matches its own text,
      // and `a/**` matches a itself.
      const glob =
        negated === accepts ? whole.replace(/^\/\*\*\//, "/*/**/") : whole.replace(/\[([\w.]+)\]/g, "{$&,?$1?}");
      const patterns = [...new Set([glob, glob.replace(/(?<=.)\/\*\*$/, "")])].map((each) => new Pattern(each));
      return { negated, isAnchored, whole, patterns };
    });
  return (path) => {
    const lowerCase = path.toLowerCase();
    const hits = rules.filter(({ isAnchored, whole, patterns }) => {
      const subject = isAnchored ? path : nameOf(path);
      return (
        subject === whole || patterns.some((pattern) => pattern.mayMatch(lowerCase) && pattern.glob.matches(subject))
      );
    });
    return hits.length === 0 ? undefined : hits.some(({ negated }) => negated) !== accepts;
  };
}
