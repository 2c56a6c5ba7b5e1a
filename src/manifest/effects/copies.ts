import { ancestorsOf, isWithin, nameOf, ROOT, relativeTo } from "../../artifact/paths.js";
import { remember } from "../tree/remember.js";
import type { Tree } from "../tree/tree.js";
import type { CopyRole } from "./effect.js";
import { isPattern, locate, splitAtWildcard } from "./locate.js";
import { AWAY, inTree, isVague, resolveValue } from "./text.js";

/** A copy, a move or a filter that build code makes. Both ends are values, which start from `cwd`. */
export interface Transfer {
  readonly source: string;
  readonly destination: string;
  readonly cwd: string;
}

/** Code takes whatever lies at a place, which a transfer may have put there. */
export interface CopyUse {
  readonly place: string;
  readonly role: CopyRole;
  readonly cwd: string;
}

/** A file of the tree, and a path at which its content is put. */
export interface Copy {
  readonly source: string;
  readonly place: string;
  /** The transfers that it went through. Each moves it once, or `cp -r a a/b` would never end. */
  readonly through: readonly Transfer[];
}

type Listener = (copy: Copy) => void;

const MOVE_COST = 10;

/** Where scripts land. Code is not read in the order in which it runs, so a copy and its use may come in either. */
export class Copies {
  readonly #tree: Tree;
  /** By a path less its extension, which an import may leave out or change. */
  readonly #byStem = new Map<string, Copy[]>();
  readonly #users = new Map<string, Listener[]>();
  /** By the copy's path, and by each folder above it. */
  readonly #within = new Map<string, Copy[]>();
  /** By the file or folder that is copied on. */
  readonly #movers = new Map<string, Listener[]>();
  readonly #known = new Set<string>();

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  /** Tells `onLanding` of each file that the transfer moves, now or when an earlier one is found. */
  add(transfer: Transfer, onLanding: Listener = () => {}): void {
    const tree = this.#tree;
    const { source, destination, cwd } = transfer;
    const target = resolveValue(cwd, destination);
    const [folder, isLoose] = folderOf(target);
    const move = (from: string, copy: Copy): void => {
      const through = [...copy.through, transfer];
      for (const place of landings(from, copy, folder, isLoose || isPattern(source)))
        this.#land({ source: copy.source, place, through }, onLanding);
    };

    // When the whole tree is taken, there is nothing left for its imports to reach.
    for (const from of locate(tree, source, cwd, cwd).paths.filter((path) => path !== ROOT)) {
      const real = tree.realPath(from) ?? from;
      if (tree.kind(real) !== "folder") move(from, { source: real, place: from, through: [] });
      else
        for (const file of tree.filesUnder(real))
          if (MAY_REFER.test(file)) move(real, { source: file, place: file, through: [] });
    }

    const value = resolveValue(cwd, source);
    const from = inTree(value) === undefined ? placeOf(value) : splitAtWildcard(inTree(value) as string)[0];
    if (from === ROOT) return;
    const name = isPattern(nameOf(value)) ? undefined : nameOf(value);
    // Loops make many transfers that differ only in what is not known of them.
    if (this.#known.size === this.#known.add(["move", from, name, folder, isLoose].join("\0")).size) return;
    const fits = ({ place }: Copy): boolean => name === undefined || `/${place}/`.includes(`/${name}/`);
    const moveOn: Listener = (copy) => void (fits(copy) && !copy.through.includes(transfer) && move(from, copy));
    const earlier = [...(this.#within.get(from) ?? [])];
    remember(this.#movers, from, () => []).push(moveOn);
    for (const copy of earlier) moveOn(copy);
  }

  /** Calls `use` for each copy that lands, or has landed, at a place. */
  whenAt(place: string, use: Listener): void {
    for (const key of stemsOf(place)) {
      remember(this.#users, key, () => []).push(use);
      for (const copy of this.#byStem.get(key) ?? []) use(copy);
    }
  }

  has(place: string): boolean {
    return stemsOf(place).some((key) => this.#byStem.has(key));
  }

  #land(copy: Copy, onLanding: Listener): void {
    const { source, place } = copy;
    this.#tree.spend(MOVE_COST + (place.length >> 2));
    if (source === place || this.#known.size === this.#known.add(`${source}\0${place}`).size) return;
    remember(this.#byStem, stemOf(place), () => []).push(copy);
    const holders = [place, ...ancestorsOf(place)];
    for (const path of holders) remember(this.#within, path, () => []).push(copy);
    const waiting = holders.flatMap((path) => this.#movers.get(path) ?? []);
    for (const listener of [onLanding, ...(this.#users.get(stemOf(place)) ?? []), ...waiting]) listener(copy);
  }
}

function stemsOf(place: string): string[] {
  const stem = stemOf(placeOf(place));
  return [stem, `${stem}/index`];
}

/** The part of a target that is known, and whether more follows. */
function folderOf(target: string): [folder: string, isLoose: boolean] {
  const known = inTree(target);
  return known !== undefined && isVague(known) ? [resolveValue(splitAtWildcard(known)[0], "."), true] : [target, false];
}

/** The target may be the copy or the folder that receives it, and tools differ in how much of a path they keep. */
function landings(from: string, { place, through }: Copy, folder: string, isLoose: boolean): string[] {
  const below = relativeTo(from, place);
  // A copy's copy keeps its name alone, or the endings would multiply at each move.
  const segments = through.length > 0 ? [nameOf(place)] : place.split("/");
  const endings =
    from === place || isLoose
      ? segments.map((_, index) => segments.slice(index).join("/"))
      : [`${nameOf(from)}/${below}`];
  return [...new Set([below, ...endings].map((ending) => placeOf(resolveValue(ROOT, `${folder}/${ending}`))))];
}

/** Outside the tree, a file is known by its name alone. */
function placeOf(value: string): string {
  const path = inTree(value);
  return path === undefined || isWithin(AWAY, path) ? `${AWAY}/${nameOf(value)}` : path;
}

/** An import may leave an extension out, or change it. */
export function stemOf(path: string): string {
  return path.replace(/(?<=[^/])\.\w+$/, "");
}

/** Code and settings, also as templates such as `main.js.in`. */
const MAY_REFER = /\.([cm]?[jt]sx?|vue|svelte|astro|html?|s?css|less|sh|bash|py|json)(\.\w+)?$|(^|\/)[^./]+$/;
