import { nameOf, parentOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import { followCopy } from "../../effects/site.js";
import { ANY, absolute, isVague } from "../../effects/text.js";
import { languageByName } from "../../tree/language.js";
import { glob, isFile, isFolder } from "./disk.js";
import { asSeenByPython, holdsPackage, isAbsolute, join, type Spot, spotsOf } from "./paths.js";
import type { Run } from "./run.js";
import { flatten, type Namespace, type PythonValue, text, textsOf, type Values } from "./values.js";

/** Writing one of these changes what the backend ships. */
const SETTINGS = new Set(["MANIFEST.in", "setup.cfg", "pyproject.toml", "hatch.toml", ".gitignore", "SOURCES.txt"]);
const WILDCARD = /[*?[]/;
const ANY_MEDIA_TYPE = "*/*";

function unknownAt({ ledger }: Run, spot: Spot, why: Why): void {
  ledger.computedPath(spot.path, why, spot.anchored);
}

export function doubt(run: Run, spot: Spot, why: Why): void {
  unknownAt(run, spot, { ...why, rule: `${why.rule}, of a computed path` });
}

export function doubtPackage(run: Run, why: Why): void {
  run.ledger.computedPath(run.ledger.root, why);
}

/** The code reads these files or folders. Gives those that are known. */
export function read(run: Run, paths: Values, why: Why): string[] {
  const spots = textsOf(paths).flatMap((path) => spotsOf(run, path));
  run.spend(spots.length);
  for (const spot of spots) {
    if (spot.exact) run.ledger.installed(spot.path, why);
    else doubt(run, spot, why);
    noteScript(run, "read", spot, why);
  }
  return spots.filter((spot) => spot.exact).map((spot) => spot.path);
}

function noteScript(run: Run, side: "read" | "written", { path, exact }: Spot, why: Why): void {
  const { ledger, scripts } = run;
  if (!exact || !languageByName(path) || scripts[side].size === scripts[side].add(path).size) return;
  for (const other of side === "read" ? scripts.written : scripts.read) {
    const [source, destination] = side === "read" ? [path, other] : [other, path];
    followCopy(absolute(source), absolute(destination), { ledger, cwd: ledger.root, why });
  }
}

/** The code lists these folders, and may use anything that it finds. */
export function walk(run: Run, folders: Values, why: Why): void {
  for (const spot of textsOf(folders).flatMap((folder) => spotsOf(run, folder))) {
    if (spot.exact) unknownAt(run, spot, why);
    else doubt(run, spot, why);
  }
}

/** The code writes or removes these files. */
export function write(run: Run, paths: Values, why: Why): void {
  for (const { path, exact } of textsOf(paths).flatMap((written) => spotsOf(run, written))) {
    noteScript(run, "written", { path, exact }, why);
    if (exact && SETTINGS.has(nameOf(path))) doubtPackage(run, { ...why, rule: `changes ${nameOf(path)}` });
    if (exact && nameOf(path) === "__init__.py" && !isFile(run.ledger.tree, path)) {
      run.ledger.unknown(parentOf(path), { ...why, rule: "makes the folder a package" });
    }
  }
}

/** The code looks for a glob. Gives the paths that it may find. */
export function search(run: Run, pattern: string, why: Why): Values {
  const wildcard = pattern.search(WILDCARD);
  if (wildcard < 0 || isVague(pattern)) {
    const path = text(wildcard < 0 ? pattern : pattern.slice(0, wildcard) + ANY + pattern.slice(wildcard));
    walk(run, [path], why);
    return [path];
  }
  const cut = pattern.lastIndexOf("/", wildcard) + 1;
  const start = pattern.slice(0, cut);
  return spotsOf(run, start).flatMap((spot) => {
    const { path, exact } = spot;
    if (!exact || !holdsPackage(run, path)) {
      unknownAt(run, spot, why);
      return [text(start + ANY)];
    }
    run.spend(run.ledger.tree.paths.length / 20);
    const found = glob(run.ledger.tree, path, pattern.slice(cut), { dot: true, nocase: true });
    for (const match of found) run.ledger.unknown(match, why);
    return found.map((match) => text(join(start, asSeenByPython(match).slice(asSeenByPython(path).length + 1))));
  });
}

/** The values are handed to code that is not modelled, which may read or run what they name, or call them. */
export function handOver(run: Run, values: Values, why: Why): void {
  const held = flatten(values);
  run.spend(held.length);
  for (const value of held) {
    if (value.kind === "text") mention(run, value.text, why);
    else if (value.kind === "list") value.exact = false;
    else release(run, value);
  }
}

/** Code outside the tree may call this function, or this class's methods. */
export function release(run: Run, value: PythonValue): void {
  if (value.kind === "routine") run.escaped.set(value.node, value);
  if (value.kind === "namespace") offerMembers(run, value);
}

/** Code outside the tree may call whatever a module or a class holds, with a class's inherited methods. */
export function offerMembers(run: Run, holder: Namespace): void {
  const holders = new Set([holder]);
  for (const self of holders) {
    const family = new Set([self]);
    for (const { scope, bases } of family) {
      for (const base of bases) if (base.kind === "namespace") family.add(base);
      for (const member of [...scope.variables.values()].flat()) {
        run.spend(1);
        if (member.kind === "routine") run.callbacks.set(member.node, member.owner ? { ...member, self } : member);
        else if (member.kind === "namespace" && member.scope.parent) holders.add(member);
      }
    }
  }
}

/** A text that may be a path, a glob, a module's name or a command line. */
function mention(run: Run, value: string, why: Why): void {
  const words = /[\s=:]/.test(value) ? value.split(/[\s=:"']+/).filter((word) => /\w[./]\w/.test(word)) : [];
  run.spend(words.length);
  const searched = [value, ...words].flatMap((word) => /^-[IL](.+)/.exec(word)?.[1] ?? []);
  const dotted = /^\w+(\.\w+)+$/.test(value) ? value.replaceAll(".", "/") : undefined;
  for (const path of [value, ...words, ...searched, ...(dotted ? [dotted, `${dotted}.py`] : [])]) {
    if (path.startsWith(ANY)) mentionEnding(run, path, why);
    else if (isVague(path) ? looksLikePath(path) : path !== "") mentionPath(run, path, why);
  }
}

function looksLikePath(path: string): boolean {
  return isAbsolute(path) || path.slice(0, path.indexOf(ANY)).includes("/");
}

/** `base + "/docs/a.md"`, where the base is not known and may be the package. */
function mentionEnding(run: Run, path: string, why: Why): void {
  const ending = path.slice(ANY.length);
  if (/^\/[\w.]/.test(ending)) mention(run, ending.slice(1), why);
}

function mentionPath(run: Run, path: string, why: Why): void {
  const { ledger } = run;
  if (path === ANY_MEDIA_TYPE) return;
  if (WILDCARD.test(path) && /^[^\s()|+\\^$]*[^*?.][^\s()|+\\^$]*$/.test(path.slice(0, 300))) search(run, path, why);
  for (const spot of spotsOf(run, path)) {
    if (!spot.exact || isFolder(ledger.tree, spot.path)) unknownAt(run, spot, why);
    else for (const cwd of run.cwds) ledger.doubtful().follow(spot.path, why, { cwd, use: run.use });
  }
}
