import { joinPath, nameOf, ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { findMentions } from "../../effects/unread-code.js";
import { lineCounter } from "../../tree/lines.js";
import type { Repository } from "../../tree/repository.js";
import { COMPUTED, type RawAddress, rawAddressesIn } from "./addresses.js";

/** Prose, and code at large, are full of words such as "test" that happen to name a folder. */
export const HAS_FOLDER = /\w\/\w/;
const PAGE = /\.(?:md|mdx|markdown|rst|adoc|html?)$|\bMETADATA$|\bPKG-INFO$/i;
const PICTURE = /\.(?:png|jpe?g|gif|svg|webp|ico)$/i;

/**
 * Marks the files of the tree that one file fetches from the repository's host.
 * Gives the place of an address that stops short of a file, to which other code may add the path.
 */
export function followFetches(
  file: string,
  text: string,
  from: Why | undefined,
  repository: Repository,
  ledger: Ledger,
): Why | undefined {
  const lineAt = lineCounter(text);
  let namesRepository: boolean | undefined;
  let base: Why | undefined;
  for (const address of rawAddressesIn(text)) {
    const { owner, name, rest } = address;
    if (PAGE.test(file) && PICTURE.test(rest.at(-1) ?? "")) continue;
    const why = { rule: "fetches it by the repository's raw URL", file, line: lineAt(address.offset), from };

    const isLiteral = name !== "" && !COMPUTED.test(owner + name);
    if (!isLiteral) namesRepository ??= repository.isNamedIn(text);
    const kinship = isLiteral ? repository.kinshipOf(owner, name) : namesRepository ? "own" : "maybe";
    if (kinship === "other") continue;
    // With no repository declared, a file of the same path is the best sign there is.
    const isSure = kinship === "own" || (isLiteral && !repository.isDeclared);
    if (followNamed(address, isLiteral, why, isSure ? ledger : ledger.doubtful())) continue;

    const path = rest.slice(address.hasRef ? 1 : 0);
    if (isLiteral && kinship === "own" && COMPUTED.test(path[0] ?? "") && !PAGE.test(file)) {
      ledger.unknown(ROOT, { ...why, rule: "fetches a computed path by the repository's raw URL" });
    } else if (
      (isSure || (name === "" && !repository.isDeclared)) &&
      (path.length === 0 || COMPUTED.test(path.at(-1) ?? ""))
    )
      base ??= why;
  }
  // There such an address is the base of the readme's pictures on the index, and no code adds a path to it.
  if (nameOf(file) === "pyproject.toml") return undefined;
  const only = PAGE.test(file) ? HAS_FOLDER : undefined;
  if (base) findMentions({ path: file, text, why: base, cwd: ROOT }, ledger.atRuntime(), only, [ROOT]);
  return PAGE.test(file) ? undefined : base;
}

/** A branch's name can hold slashes, so the path is the longest ending that the tree has. */
function followNamed({ rest, hasRef }: RawAddress, isLiteral: boolean, why: Why, ledger: Ledger): boolean {
  const { tree } = ledger;
  // One variable can stand for both owner and name, which moves the rest forward.
  for (let start = hasRef && isLiteral ? 1 : 0; start < rest.length; start++) {
    const computed = rest.findIndex((segment, index) => index >= start && COMPUTED.test(segment));
    const path = joinPath(ROOT, rest.slice(start, computed < 0 ? undefined : computed).join("/"));
    const real = path === undefined || path === ROOT ? undefined : tree.realPath(path);
    // A path that names nothing can still have a twin.
    if (path !== undefined && path !== ROOT && real === undefined) ledger.unknown(path, why);
    if (path === undefined || real === undefined) continue;
    if (tree.kind(real) === "folder")
      ledger.unknown(path, { ...why, rule: "fetches from it by the repository's raw URL" });
    else ledger.atRuntime().follow(path, why);
    return true;
  }
  return false;
}
