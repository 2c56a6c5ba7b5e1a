import { posix } from "node:path";
import { isWithin, joinPath, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { CALLER } from "../../effects/effect.js";
import {
  ANY,
  changedSomehow,
  isAnchored,
  isVague,
  OWN_TEXT,
  ownLocation,
  SUPPLIED,
  TOP,
  unanchored,
} from "../../effects/text.js";
import { listFolder } from "./disk.js";
import type { Run } from "./run.js";

/** Stand for the folders above the tree, and for the tree's own, whose names are not known. */
const ABOVE = "/\u0002";
const TREE = "\u0001";
const ANCHOR = `${ABOVE.repeat(8)}/${TREE}`;

/** Comes before the anchor in a path that a launched server derives from `__file__`. */
const OWN = "/\u0006";

/** Where a path leads: exactly there, or somewhere below. */
export interface Spot {
  readonly path: string;
  readonly exact: boolean;
  readonly anchored?: boolean;
}

/** A path of the tree, as the running code would see it. */
export function asSeenByPython(path: string): string {
  return path === ROOT ? ANCHOR : `${ANCHOR}/${path}`;
}

export function ownFile(run: Run, path: string): string {
  return (run.ledger.isLaunched ? OWN : "") + asSeenByPython(path);
}

export function isAbsolute(path: string): boolean {
  return path.startsWith("/") || path.startsWith(SUPPLIED) || /^(~|[A-Za-z]:[\\/])/.test(path);
}

/** `os.path.join`. */
export function join(left: string, right: string): string {
  if (left === "" || right.startsWith("/")) return right;
  return left.endsWith("/") ? left + right : `${left}/${right}`;
}

export function absolutes(run: Run, path: string): string[] {
  if (isAbsolute(path) || path.startsWith(ANY)) return [normalise(path)];
  return [...run.cwds].map((cwd) => normalise(join(asSeenByPython(cwd), path)));
}

/** As `pathlib` writes it. A `..` cannot cancel a hole. */
export function normalise(path: string): string {
  const tidy = isVague(path) ? path : posix.normalize(path);
  return tidy.length > 1 && tidy.endsWith("/") ? tidy.slice(0, -1) : tidy;
}

/** A hole in the last segment may hold slashes. */
export function dirnames(path: string): string[] {
  const slash = path.lastIndexOf("/");
  const folder = slash < 0 ? "" : path.slice(0, slash) || "/";
  return isVague(path.slice(slash + 1)) ? [join(folder, ANY)] : [folder];
}

export function basename(path: string): string {
  const name = nameOf(path);
  return isVague(name) ? ANY : name;
}

export function spotsOf(run: Run, path: string): Spot[] {
  if (isAnchored(path)) return spotsOf(run, unanchored(path)).map((spot) => ({ ...spot, anchored: true }));
  if (path.includes(OWN)) return spotsOf(run, path.replaceAll(OWN, "")).map((spot) => ({ ...spot, anchored: true }));
  // What is supplied has been marked, but not its neighbours, as in `argument + ".md"`.
  const extended = path.startsWith(SUPPLIED) && /^[\w.-]/.test(path.slice(SUPPLIED.length));
  if (path.startsWith(SUPPLIED)) run.ledger.fact("takes a path from its caller", CALLER);
  if (path.startsWith(ANY) || extended) {
    // A known name can be looked for everywhere.
    const namesakes = path.includes("/") ? run.ledger.tree.named(nameOf(path)) : [];
    return [run.ledger.root, ...namesakes].map((each) => ({ path: each, exact: false }));
  }
  const named = path.includes(ANCHOR) ? path : path.replaceAll(TREE, ANY);
  const portable = named.replaceAll("\\", "/");
  // The environment may well name the package, as `$GITHUB_WORKSPACE` does.
  const below = portable.startsWith(`${SUPPLIED}/`) ? portable.slice(SUPPLIED.length + 1) : ANY;
  if (!isVague(below.charAt(0))) return spotsOf(run, below).map((spot) => ({ ...spot, exact: false }));
  const anchored = isAbsolute(portable) ? [portable] : [...run.cwds].map((cwd) => join(asSeenByPython(cwd), portable));
  return anchored.flatMap((full) => (isVague(full) ? spotsWithHole(run, full) : spotAt(normalise(full))));
}

function spotAt(path: string): Spot[] {
  if (isWithin(ANCHOR, path)) return [{ path: path.slice(ANCHOR.length + 1) || ROOT, exact: true }];
  if (!path.startsWith(ABOVE)) return [];
  // A path that leaves the tree comes back in if it names the tree's own folder.
  const [, ...below] = path.replaceAll(ABOVE, "").split("/").slice(1);
  return [{ path: below.join("/") || ROOT, exact: false }];
}

function spotsWithHole(run: Run, path: string): Spot[] {
  const [known = "", ...rest] = path.replaceAll(SUPPLIED, ANY).split(ANY);
  const slash = known.lastIndexOf("/");
  const climbs = rest
    .join("")
    .split("/")
    .filter((segment) => segment === "..");
  const [spot] = slash < 0 ? [] : spotAt(normalise([known.slice(0, slash), ...climbs].join("/")));
  if (!spot) return [];
  const start = known.slice(slash + 1);
  if (climbs.length > 0 || /^\.{0,2}$/.test(start) || !holdsPackage(run, spot.path)) return [{ ...spot, exact: false }];
  return listFolder(run.ledger.tree, spot.path)
    .filter((child) => nameOf(child).toLowerCase().startsWith(start.toLowerCase()))
    .map((child) => ({ path: child, exact: false }));
}

/** Such a folder is too wide to give up on when anything narrower can be shown. */
export function holdsPackage(run: Run, folder: string): boolean {
  return isWithin(folder, run.ledger.root);
}

/** How a process in `cwd` would name the paths of the tree that a text holds. */
export function relativeText(value: string, cwd: string): string {
  let up = ROOT;
  for (let folder = cwd; folder !== ROOT; folder = parentOf(folder)) up = up === ROOT ? ".." : `${up}/..`;
  const own = isWithin(asSeenByPython(cwd), value) ? `.${value.slice(asSeenByPython(cwd).length)}` : value;
  return own.replaceAll(OWN, "").replaceAll(ANCHOR, up);
}

/** The same text, with the tree's place spelt as the shell finder spells it. */
export function forShell(value: string): string {
  return value
    .replaceAll(OWN + ANCHOR, ownLocation(ROOT, true))
    .replaceAll(OWN, "")
    .replaceAll(ANCHOR, TOP)
    .replaceAll(ABOVE, ANY)
    .replaceAll(TREE, ANY);
}

/** The path in the tree that a setting relative to `root` names. */
export function treePath(root: string, path: string): string | undefined {
  return joinPath(root, relativeText(path, root).replaceAll("\\", "/"));
}

/** What is made of a text in a way that is not modelled. A path from the code's own location stays one. */
export function changedText(value: string): string {
  return value.includes(OWN) || changedSomehow(value) === OWN_TEXT ? OWN_TEXT : ANY;
}
