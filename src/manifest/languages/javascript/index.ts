import { childOf, parentOf } from "../../../artifact/paths.js";
import type { ReferenceFinder } from "../../effects/effect.js";
import { followEnvironmentFile } from "../../effects/handed.js";
import { locate } from "../../effects/locate.js";
import { doubt, giveUp, reachPath, type Site, WEB_SOURCE } from "../../effects/site.js";
import { lineCounter } from "../../tree/lines.js";
import { perFile } from "../../tree/tree.js";
import { followExports, followRunning, type SiteAt } from "./analysis/run.js";
import { loadModule, type Module, moduleOf } from "./analysis/values.js";
import { type Import, importsIn, importsOf } from "./imports.js";
import { quotedPaths } from "./markup.js";
import { compiledIn, reachModule } from "./reach-module.js";
import { skim } from "./skim.js";

const MARKUP = /\.(vue|svelte|astro|mdx|html?|[sp]?css|sass|less|styl)$/i;
/** These compile, or write declarations for, all that tsconfig.json includes, whether it is imported or not. */
const TYPESCRIPT_PLUGIN =
  /^(typescript|ts-morph|gulp-typescript|@rollup\/plugin-typescript|rollup-plugin-(typescript2|ts)|(vite-plugin|unplugin)-dts(\/\w+)?)$/;
/** A macro such as `raw.macro`, or a comment that asks for it, runs code while the file is compiled. */
const RUN_BY_BABEL = /\.macro["']|\/[/*] ?@?(preval|codegen)\b/;

/** What a compiler takes from a file. Only this is kept, as syntax trees are large. */
const compilerView = perFile((tree, path) => {
  const text = tree.textIfAny(path);
  tree.spend(text.length >> 3);
  const parsed = MARKUP.test(path) ? undefined : importsIn(path, text);
  const lineAt = lineCounter(text);
  const imports = (parsed ?? quotedPaths(text)).map((each) => ({ ...each, line: lineAt(each.offset) }));
  return { imports, isParsed: parsed !== undefined, isRunByBabel: RUN_BY_BABEL.test(text) };
});

export const findJavaScriptReferences: ReferenceFinder = ({ path, cwd, use, why: from, isBrief }, ledger) => {
  const { tree } = ledger;
  const siteAt = (line: number, rule: string): Site => ({ ledger, cwd, why: { rule, file: path, line, from } });
  if (use === "run" && !MARKUP.test(path) && !/\.d\.[cm]?ts$/.test(path)) {
    if (!isBrief || !skim(path, compilerView(tree, path).imports, siteAt))
      followModuleAt(path, path, "script", { ledger, cwd, why: from });
    return;
  }
  const home = use === "compile" ? compiledIn(path, { ledger, cwd, why: from }) : undefined;
  if (home && (home.cwd !== cwd || home.ledger.root !== ledger.root)) {
    reachPath(path, use, home);
    if (WEB_SOURCE.test(path)) return;
  }
  const { imports, isParsed, isRunByBabel } = compilerView(tree, path);
  for (const { specifier, rule, line, runs } of imports) {
    const site = isParsed ? siteAt(line, rule) : doubt(siteAt(line, rule));
    reachModule(specifier, parentOf(path), runs || (use === "run" && MARKUP.test(path)) ? "run" : "compile", site);
  }
  if (isRunByBabel) reachPath(path, "run", doubt(siteAt(1, "Babel runs it")));
};

/** Follows a file that a tool loads for its settings. */
export function followSettings(path: string, site: Site): void {
  const { tree } = site.ledger;
  reachPath(path, "run", site);
  const real = tree.realPath(path) ?? path;
  const module = loadModule(tree, real);
  if (module) followExports(module, sitesIn(real, tree.textIfAny(real), site));
}

/** Follows the imports of a source as if it lay in another folder. */
export function followImportsFrom(path: string, folder: string, site: Site): void {
  const { tree } = site.ledger;
  // A folder that the tree lacks holds only other copies, which are followed as they land.
  const leavesFolder = ({ specifier }: Import): boolean => !specifier.startsWith("./") || specifier.includes("..");
  const { imports } = compilerView(tree, path);
  for (const { specifier, rule, line, runs } of tree.kind(folder) ? imports : imports.filter(leavesFolder))
    reachModule(specifier, folder, runs ? "run" : "compile", {
      ...site,
      why: { rule, file: path, line, from: site.why },
    });
}

/** Follows a script, or a tool's settings, as if it were run at another path. */
export function followModuleAt(path: string, place: string, role: "script" | "configuration", site: Site): void {
  const { tree } = site.ledger;
  const text = tree.textIfAny(path);
  const scopes = loadModule(tree, path)?.scopes;
  if (!scopes) {
    site.ledger.gaveUp("unreadable", { rule: "could not be parsed", file: path, from: site.why });
    return;
  }
  followModule({ path: place, scopes }, text, sitesIn(path, text, site));
  if (role === "configuration") followExports({ path: place, scopes }, sitesIn(path, text, site));
}

function sitesIn(file: string, text: string, { ledger, cwd, why }: Site): SiteAt {
  const lineAt = lineCounter(text);
  return (offset, rule = "runs") => ({ ledger, cwd, why: { rule, file, line: lineAt(offset), from: why } });
}

/** Follows code that has no file, as in `node -e`. */
export function followJavaScriptCode(code: string, site: Site): void {
  site.ledger.tree.spend(code.length);
  const module = moduleOf(childOf(site.cwd, "[eval]"), code);
  if (module) followModule(module, code, () => site);
  else giveUp(site, "unreadable", "runs code that could not be parsed");
}

function followModule(module: Module, text: string, siteAt: SiteAt): void {
  const [program] = module.scopes.nodes;
  const imports = program?.type === "Program" ? importsOf(program, text) : [];
  for (const { specifier, rule, offset } of imports) {
    const site = siteAt(offset, rule);
    // In code that runs, a URL is one more path, and what is done with it decides.
    if (rule !== "new URL") reachModule(specifier, parentOf(module.path), "run", site);
    if (/^dotenv(\/|$)/.test(specifier)) followEnvironmentFile(".env", site);
    if (TYPESCRIPT_PLUGIN.test(specifier)) mayCompileProjects(text, site);
  }
  // What it imports may be called after it has entered another folder.
  for (const cwd of followRunning(module, siteAt).slice(1))
    for (const { specifier, rule, offset } of imports.filter((each) => each.rule !== "new URL"))
      reachModule(specifier, parentOf(module.path), "run", doubt({ ...siteAt(offset, rule), cwd }));
}

/** Follows the imports of text that is written to a source file. */
export function followWrittenImports(path: string, text: string, site: Site): void {
  for (const { specifier } of quotedPaths(text)) reachModule(specifier, parentOf(path), "compile", site);
}

/** A TypeScript plugin may compile all that tsconfig.json includes, or another project that its settings name. */
export function mayCompileProjects(settings: string, site: Site): void {
  const named = new Set(settings.match(/[\w./-]{0,200}tsconfig[\w.-]{0,99}\.json/g));
  const projects = [...named].filter(
    (value) => locate(site.ledger.tree, value, site.cwd, site.ledger.root).paths.length > 0,
  );
  for (const args of [[], ...projects.map((value) => ["-p", value])]) {
    site.ledger.doubtful().spawn(["tsc", "--noEmit", "false", ...args], site.cwd, site.why);
  }
}
