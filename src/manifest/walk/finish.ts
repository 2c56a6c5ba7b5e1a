import type { Why } from "../effects/effect.js";
import { reach } from "../effects/site.js";
import { ANY } from "../effects/text.js";
import { TWIN } from "../tree/places.js";
import { perTree } from "../tree/tree.js";
import { followNativeBuilds } from "./native-builds.js";
import type { Walk } from "./walk.js";

/** Adds the doubt that only shows once all of an install's code has been followed. */
export function finishWalk(walk: Walk): void {
  walk.guard(() => {
    doubtUnknownVariables(walk);
    followNativeBuilds(walk);
    if (walk.marks.isFull) return;
    doubtTwins(walk);
    doubtLinks(walk);
  });
}

/** A variable's name says nothing of its use, so one of unknown value counts once any code takes a path from outside. */
function doubtUnknownVariables(walk: Walk): void {
  const isUsed = walk.facts.get("takes a path from its caller")?.some(({ context }) => context.phase === "install");
  for (const { author, caller, context } of isUsed ? (walk.facts.get("sets an unknown variable") ?? []) : []) {
    if (context.phase !== "install" || caller === undefined) continue;
    const from = walk.analysis.evidence.answerOf("unknown", author, caller, "computed_path");
    walk.run(
      author,
      context.root,
      "unknown variable",
      (ledger, why) => reach(ANY, "compile", { ledger, why, cwd: ledger.root }),
      from,
    );
  }
}

function doubtAt({ marks, analysis: { evidence } }: Walk, index: number, route: string, why: Why): void {
  marks.mark(index, index + 1, "unknown", () =>
    evidence.answerOf("unknown", { route }, evidence.stepOf(why), "spelling"),
  );
}

const twinsOf = perTree<number[][], []>((tree) =>
  [...tree.twins.groups()].map((group) => group.map((path) => tree.indexOf(path))),
);

function doubtTwins(walk: Walk): void {
  for (const group of twinsOf(walk.tree)) {
    const marked = group.find((index) => walk.marks.answerAt(index) !== undefined);
    if (marked === undefined) continue;
    for (const index of group) doubtAt(walk, index, "twin", { rule: TWIN, file: walk.tree.paths[marked] });
  }
}

/** Where each link leads, if anywhere. */
const linksOf = perTree<{ index: number; real: string | undefined; target: number }[], []>((tree) =>
  tree.symlinks.map((link) => {
    const real = tree.realPath(link);
    return { index: tree.indexOf(link), real, target: real === undefined ? -1 : tree.indexOf(real) };
  }),
);

/** A scanner that reports a link or a pipe has read something else. */
function doubtLinks(walk: Walk): void {
  const { tree, marks } = walk;
  for (const path of tree.specials) doubtAt(walk, tree.indexOf(path), "link", { rule: "is a pipe, socket or device" });
  for (const { index, real, target } of linksOf(tree)) {
    if (real === undefined) doubtAt(walk, index, "link", { rule: "is a link that loops, dangles or leaves the tree" });
    else if (marks.answerAt(target) !== undefined)
      doubtAt(walk, index, "link", { rule: `is a link to ${real}, which is not outside` });
  }
}
