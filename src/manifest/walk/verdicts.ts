import { messageOf } from "../../domain/errors.js";
import { type Evidence, type ManifestFile, ROUTES, type RouteName } from "../../domain/manifest.js";
import type { Books } from "../effects/ledger.js";
import type { Found } from "../routes/route.js";
import { TWIN } from "../tree/places.js";
import { outsideEvidence } from "./outside.js";

const ROUTE_NAMES: ReadonlySet<string> = new Set(ROUTES);

/** Turns the marks into one status for each file. */
export function verdictsOf(books: Books, targets: readonly Found[]): ManifestFile[] {
  doubtTwins(books);
  doubtLinks(books);
  const { tree, marks } = books;
  const outside = outsideEvidence(targets);
  return tree.paths.map((path, index): ManifestFile => {
    const installed = marks.installed[index];
    if (installed) return installedFile(path, installed);
    const unknown = marks.unknown[index];
    if (unknown) return { path, status: "unknown", evidence: unknown };
    try {
      return { path, status: "outside", evidence: outside(path) };
    } catch (error) {
      return { path, status: "unknown", evidence: [{ route: "tree", rule: messageOf(error) }] };
    }
  });
}

function installedFile(path: string, evidence: Evidence[]): ManifestFile {
  const { route } = evidence[0] as Evidence;
  if (evidence.length > 1 || !ROUTE_NAMES.has(route)) return { path, status: "installed", evidence };
  return { path, status: "installed", evidence, onlyRoute: route as RouteName };
}

function doubtTwins({ tree, marks, twins }: Books): void {
  const author = { route: "twin" };
  for (const group of twins.groups()) {
    const marked = group.find((path) => marks.isMarked(tree.indexOf(path)));
    if (marked === undefined) continue;
    const why = { rule: TWIN, file: marked };
    for (const path of group) if (path !== marked) marks.markFile(tree.indexOf(path), "unknown", author, why);
  }
}

/** A scanner that reports a link or a pipe has read something else. */
function doubtLinks({ tree, marks }: Books): void {
  const author = { route: "link" };
  const doubt = (path: string, rule: string): void => marks.markFile(tree.indexOf(path), "unknown", author, { rule });
  for (const path of tree.specials) doubt(path, "is a pipe, socket or device");
  for (const link of tree.symlinks) {
    const real = tree.realPath(link);
    if (real === undefined) doubt(link, "is a link that loops, dangles or leaves the tree");
    else if (tree.kind(real) !== "folder" && marks.isMarked(tree.indexOf(real))) {
      doubt(link, `is a link to ${real}, which is not outside`);
    }
  }
}
