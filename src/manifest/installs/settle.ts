import type { Proof } from "../documents/published/index.js";
import { tracedIn } from "../documents/published/traces.js";
import { finishWalk } from "../walk/finish.js";
import type { Walk } from "../walk/walk.js";

/**
 * Lets published archives settle the doubts of the `full` walk. `rest` is the same install without its own package's
 * build and release, so its marks are those that no archive can speak to. It is given all other marks that stay.
 * Tells which files were in doubt and are now outside.
 */
export function settle(
  full: Walk,
  rest: Walk,
  proofs: readonly Proof[],
  hasRole: (path: string) => boolean,
): Set<number> {
  const { paths } = full.tree;
  const needsRole = proofs.some(({ generated }) => generated.paths.length > 0);
  const marked = [...paths.keys()].filter((index) => full.marks.answerAt(index) !== undefined);
  const pathOf = (index: number): string => paths[index] as string;
  const mayGo = (index: number): boolean =>
    !full.marks.isInstalled(index) &&
    rest.marks.answerAt(index) === undefined &&
    !proofs.some(({ holds }) => holds.has(pathOf(index))) &&
    (!needsRole || hasRole(pathOf(index)));
  const settled = new Set(marked.filter(mayGo));
  const others = marked.filter((index) => !settled.has(index)).map(pathOf);
  for (const { generated, root } of settled.size > 0 ? proofs : [])
    for (const path of tracedIn(generated, full.tree, root, [...settled].map(pathOf), others))
      settled.delete(full.tree.indexOf(path));

  for (const index of marked.filter((each) => !settled.has(each)))
    rest.marks.mark(
      index,
      index + 1,
      full.marks.isInstalled(index) ? "installed" : "unknown",
      () => full.marks.answerAt(index) as number,
    );
  finishWalk(rest);
  return new Set([...settled].filter((index) => rest.marks.answerAt(index) === undefined));
}
