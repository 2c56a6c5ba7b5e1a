import { ancestorsOf, isWithin, nameOf, ROOT, relativeTo } from "../../artifact/paths.js";
import { perTree } from "../tree/per-tree.js";
import { remember } from "../tree/remember.js";
import { firstTime } from "./first-time.js";
import { isPattern, locate, splitAtWildcard } from "./locate.js";
import type { Site } from "./site.js";
import { AWAY, inTree, isVague, resolveValue } from "./text.js";

/** A file of the tree, and a path at which build code puts its content. */
export interface Copy {
  readonly source: string;
  readonly place: string;
  readonly site: Site;
  /** How many earlier copies it was made through. */
  readonly hops: number;
}

type Listener = (copy: Copy) => void;

/** Scripts are not read in the order in which they run, so a copy and its use may be found in either order. */
interface Register {
  /** By a path less its extension, which an import may leave out or change. */
  readonly copies: Map<string, Copy[]>;
  readonly users: Map<string, Listener[]>;
  /** By the file or folder that is copied on. */
  readonly movers: Map<string, Listener[]>;
  /** By the copy's path, and by each folder above it. */
  readonly within: Map<string, Copy[]>;
  readonly landed: Set<string>;
  moves: number;
}

/** Code and settings, also as templates such as `main.js.in`. */
const MAY_REFER = /\.([cm]?[jt]sx?|vue|svelte|astro|html?|s?css|less|sh|bash|py|json)(\.\w+)?$|(^|\/)[^./]+$/;
const MAX_HOPS = 3;
const MAX_COPIES = 50_000;
/** Most moves lead to a copy that is known already, so they need a bound of their own. */
const MAX_MOVES = 200_000;

const registerOf = perTree<Register, []>(() => ({
  copies: new Map(),
  users: new Map(),
  movers: new Map(),
  within: new Map(),
  landed: new Set(),
  moves: 0,
}));

/** Records where the files that `source` names may land, and tells `onLanding` of each. */
export function noteCopy(source: string, destination: string, site: Site, onLanding: Listener): void {
  // Loops and functions come to one copy again and again.
  if (!firstTime(site.ledger, "copy", site.cwd, source, destination)) return;
  const { tree, root } = site.ledger;
  const register = registerOf(tree);
  const target = resolveValue(site.cwd, destination);
  const move = (from: string, file: string, original: string, hops: number): void => {
    if (register.landed.size >= MAX_COPIES || ++register.moves > MAX_MOVES) {
      site.ledger.unknown(ROOT, { ...site.why, rule: "copies too many scripts to follow" });
      return;
    }
    for (const place of landings(from, file, target, isPattern(source)))
      land({ source: original, place, site, hops }, onLanding);
  };
  // When the whole tree is taken, there is nothing left for its imports to reach.
  for (const from of locate(tree, source, site.cwd, root).paths.filter((path) => path !== ROOT)) {
    const real = tree.realPath(from) ?? from;
    if (tree.kind(real) !== "folder") move(from, from, real, 0);
    else for (const file of tree.filesUnder(real)) if (MAY_REFER.test(file)) move(real, file, file, 0);
  }

  const value = resolveValue(site.cwd, source);
  const from = inTree(value) === undefined ? placeOf(value) : splitAtWildcard(inTree(value) as string)[0];
  if (from === ROOT) return;
  const moveOn: Listener = (copy) => {
    if (copy.hops < MAX_HOPS && copy.site !== site) move(from, copy.place, copy.source, copy.hops + 1);
  };
  const earlier = [...(register.within.get(from) ?? [])];
  remember(register.movers, from, () => []).push(moveOn);
  for (const copy of earlier) moveOn(copy);
}

/** Calls `use` for each copy that lands, or has landed, where a value points. Tells whether one has. */
export function whenCopiedTo(value: string, { ledger, cwd }: Site, use: Listener): boolean {
  const { copies, users } = registerOf(ledger.tree);
  const stem = stemOf(placeOf(resolveValue(cwd, value)));
  const keys = [stem, `${stem}/index`];
  const found = keys.flatMap((key) => copies.get(key) ?? []);
  for (const key of keys) remember(users, key, () => []).push(use);
  for (const copy of found) use(copy);
  return found.length > 0;
}

function land(copy: Copy, onLanding: Listener): void {
  const { source, place, site } = copy;
  const { copies, users, movers, within, landed } = registerOf(site.ledger.tree);
  const id = [source, place, site.ledger.root].join("\0");
  if (source === place || landed.has(id)) return;
  landed.add(id);
  remember(copies, stemOf(place), () => []).push(copy);
  const holders = [place, ...ancestorsOf(place)];
  for (const path of holders) remember(within, path, () => []).push(copy);
  const waiting = holders.flatMap((path) => movers.get(path) ?? []);
  for (const listener of [onLanding, ...(users.get(stemOf(place)) ?? []), ...waiting]) listener(copy);
}

/** The target may be the copy or the folder that receives it, and tools differ in how much of a path they keep. */
function landings(from: string, file: string, target: string, isGlob: boolean): string[] {
  const known = inTree(target);
  const isLoose = known !== undefined && isVague(known);
  const folder = isLoose ? resolveValue(splitAtWildcard(known)[0], ".") : target;
  const below = relativeTo(from, file);
  const segments = file.split("/");
  const endings =
    from === file || isGlob || isLoose
      ? segments.map((_, index) => segments.slice(index).join("/"))
      : [`${nameOf(from)}/${below}`];
  return [...new Set([below, ...endings].map((ending) => placeOf(resolveValue(ROOT, `${folder}/${ending}`))))];
}

/** Outside the tree, a file is known by its name alone. */
function placeOf(value: string): string {
  const path = inTree(value);
  return path === undefined || isWithin(AWAY, path) ? `${AWAY}/${nameOf(value)}` : path;
}

function stemOf(path: string): string {
  return path.replace(/(?<=[^/])\.\w+$/, "");
}
