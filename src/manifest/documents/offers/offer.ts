import type { Step } from "../../../domain/manifest.js";
import type { Found } from "../../routes/route.js";
import { sideFolderAbove, whyAside } from "../../tree/side-folders.js";
import type { Tree } from "../../tree/tree.js";

/** A place that offers packages of the tree to users. */
export interface Offer {
  readonly packages: readonly Found[];
  readonly why: Step;
  /** Set when it only says how to get what is an install anyway. */
  readonly labelsOnly?: boolean;
  /** Set for the artifact's own server.json. */
  readonly isListed?: boolean;
  readonly command?: string | undefined;
  readonly image?: string | undefined;
}

/** The packages of a route that go by a name. A fixture or a sample may borrow the name of the real one. */
export function packagesNamed(tree: Tree, all: readonly Found[], route: string, name: string): Found[] {
  const plain = (text: string): string => (route === "python" ? text.replace(/[-_.]+/g, "-") : text).toLowerCase();
  const named = all.filter(({ route: own, pkg }) => {
    if (own !== route || pkg.name === undefined) return false;
    return plain(pkg.name) === plain(name) || (route === "go" && name.startsWith(`${pkg.name}/`));
  });
  const real = named.filter(({ pkg }) => !pkg.unpublishable && !whyAside(tree.folders, pkg.root, false));
  // Of Go modules that hold each other's paths, the innermost is meant.
  if (route === "go") return named.toSorted((a, b) => b.pkg.root.length - a.pkg.root.length).slice(0, 1);
  return real.length > 0 ? real : named;
}

export function isInTests({ folders }: Tree, file: string): boolean {
  return folders.tests.includes(sideFolderAbove(folders, file) ?? "") || file.includes("node_modules/");
}

/** An image's name without its tag or digest. Undefined when it is computed. */
export function imageName(reference: string): string | undefined {
  const name = reference.replace(/@.*|:[^/]*$/, "").toLowerCase();
  return /^[a-z\d][\w.:/-]*$/.test(name) ? name : undefined;
}
