import { ancestorsOf, childOf, isWithin, nameOf, parentOf } from "../../../../artifact/paths.js";
import { isPattern, matchGlob } from "../../../effects/locate.js";
import type { PackageJson } from "../../../languages/javascript/package-json.js";
import { expandBraces } from "../../../tree/glob/compile-glob.js";
import { type JsonObject, objectOf } from "../../../tree/jsonc.js";
import type { Tree } from "../../../tree/tree.js";
import { binPaths, filesField } from "./entry-points.js";
import { Packing } from "./packing.js";
import { builtInRules, compileRules, ignoreFileLines, ignoreRulesIn, JUNK, type Rule, type RuleList } from "./rules.js";
import { below, type Dialect, decide, enterFolder, type Level, walkFolder } from "./walk.js";

const DOCUMENTS = "@(readme|copying|license|licence){,.*[^~$]}";
const ALWAYS_KEPT = /^(readme|copying|licen[sc]e)(\..*[^~$])?$/i;
const STEP = { rule: "pnpm packs it" };

let builtIn: { junk: RuleList; never: RuleList } | undefined;

/** What `pnpm pack` takes. It uses the walker of npm 8, which expands `files` as globs. */
export function packWithPnpm(tree: Tree, { root, fields }: PackageJson): Packing {
  builtIn ??= {
    junk: compileRules(builtInRules([...JUNK, "/package-lock.json", "/yarn.lock", "/pnpm-lock.yaml"])),
    never: compileRules(builtInRules(["/node_modules", "/.git"])),
  };
  const { junk, never } = builtIn;

  const dialect: Dialect = { listsIn: (folder) => ignoreRulesIn(tree, folder), isModern: false, keeps: ALWAYS_KEPT };
  const packing = new Packing(tree, root);
  const needed = neededFiles({ ...fields, ...objectOf(fields.publishConfig) });
  const entries = filesField(fields);
  if (entries) packListed(packing, [...entries, ...needed, DOCUMENTS], junk, dialect);
  else {
    const forced = compileRules(needed.map((entry) => [`!${entry}`, STEP]));
    walkFolder(
      packing,
      root,
      [{ relative: below(root), lists: [junk, ...ignoreRulesIn(tree, root), forced, never], overrules: true }],
      dialect,
    );
  }
  return packing;
}

function neededFiles(fields: JsonObject): string[] {
  const entries = [fields.browser, fields.main, ...binPaths(fields)].flatMap((entry) => (entry ? `/${entry}` : []));
  return [...entries, "/package.json", "/npm-shrinkwrap.json", "!/package-lock.json"];
}

function packListed(packing: Packing, entries: readonly string[], junkRules: RuleList, dialect: Dialect): void {
  const { tree, root } = packing;
  const { listed, negated } = expandEntries(packing, entries);
  const relative = below(root);
  // The root's ignore file only counts when a glob happens to list it.
  const ignoreFile = [".npmignore", ".gitignore"].map((name) => childOf(root, name)).find((path) => listed.has(path));
  const lists = [
    junkRules,
    literalRules([...listed].map(relative), true),
    literalRules([...negated].map(relative), false),
    ...(ignoreFile === undefined ? [] : [compileRules(ignoreFileLines(tree, ignoreFile))]),
  ];
  const top: Level = { relative, lists, overrules: true };
  for (const path of listed) {
    const entry = relative(path);
    if (/^node_modules(\/|$)|^package-lock\.json$|\*/.test(entry)) continue;
    const kind = tree.kind(path);
    // The root's rules see what is below a listed folder as if that folder lay at the root.
    if (kind === "folder") enterFolder(packing, path, [top], dialect, { ...top, relative: below(parentOf(path)) });
    else if (
      kind === "file" &&
      (/^(package|npm-shrinkwrap)\.json$/.test(entry) || decide(path, [top], dialect).included)
    )
      packing.pack(tree.indexOf(path));
  }
}

function expandEntries(packing: Packing, entries: readonly string[]): { listed: Set<string>; negated: Set<string> } {
  const { tree, root } = packing;
  const listed = new Set<string>();
  const negated = new Set<string>();
  for (const entry of new Set(entries)) {
    const bare = entry.replace(/^!+/, "");
    const negates = (entry.length - bare.length) % 2 === 1;
    const pattern = bare.replace(/^\.?\/+/, "").replaceAll("\\", "/");
    const isPlain = !/(^|\/)\.\.?(\/|$)|\/\//.test(pattern);
    for (const path of pattern === "" ? [] : expand(tree, root, pattern)) {
      const real = tree.realPath(path) ?? path;
      const throughLink =
        tree.kind(path) === undefined || (real !== path && isPattern(pattern) && tree.kind(real) === "folder");
      if (negates) {
        if (!isPlain || tree.kind(path) === undefined) continue;
        listed.delete(path);
        negated.add(path);
      } else if (throughLink || !isWithin(root, path) || path === root) packing.extras.push(path);
      else {
        listed.add(path);
        negated.delete(path);
        // A spelling such as ./a.js is beyond the reach of the negations.
        if (!isPlain) packing.extras.push(path);
      }
    }
  }
  return { listed, negated };
}

function expand(tree: Tree, root: string, pattern: string): string[] {
  const bare = pattern.replace(/(?<!\/)\/+$/, "");
  const folders = (paths: string[]): string[] => paths.filter((path) => tree.kind(path) === "folder");
  const found = matchGlob(tree, bare, { from: root });
  // `lib/**` matches lib itself too.
  const bases = expandBraces(bare).flatMap((each) =>
    each.endsWith("/**") ? folders(matchGlob(tree, each.slice(0, -3), { from: root })) : [],
  );
  return [...bases, ...(bare === pattern ? found : folders(found))];
}

/** pnpm makes a rule of each path that it found. Looking them up in a set gives the same answers, fast. */
function literalRules(paths: readonly string[], includes: boolean): RuleList {
  const lowerCased = paths
    .filter((path) => includes || !/[[{(?\\]|^[!#\s]|\s$/.test(path))
    .map((path) => path.toLowerCase());
  const whole = new Set(lowerCased);
  const names = new Set(lowerCased.map(nameOf));
  const folders = new Set(
    includes ? [...new Set(lowerCased.map(parentOf))].flatMap((folder) => [folder, ...ancestorsOf(folder)]) : [],
  );
  const rule: Rule = {
    includes,
    step: STEP,
    matches: ({ lowerCase, entering }) =>
      whole.has(lowerCase) || whole.has(nameOf(lowerCase)) || (entering && folders.has(lowerCase)),
  };
  return { rules: [rule], clues: "", concerns: (name) => names.has(name.toLowerCase()) };
}
