import type { FileTree } from "../../../artifact/file-tree.js";
import { childOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { messageOf } from "../../../domain/errors.js";
import type { Step } from "../../../domain/manifest.js";
import { nearestBuilder } from "../../dependencies.js";
import type { Found, Ledger, Package, Route } from "../../route.js";
import { type Reading, readingsOf } from "./readings.js";

export const dockerRoute: Route = {
  name: "docker",
  discover: (tree, _folders, earlier) =>
    [...tree.named("Dockerfile"), ...tree.named("Containerfile")].map((file) => image(tree, file, earlier)),
};

function image(tree: FileTree, file: string, earlier: readonly Found[]): Package {
  const root = parentOf(file);
  const unused: Step = { rule: "neither copies it into the last stage nor runs it", file };
  let outcome: Reading[] | Error | undefined;
  // Most Dockerfiles of a tree are left out, and are never read.
  const readings = (): Reading[] | Error => {
    try {
      outcome ??= readingsOf(tree, file);
    } catch (error) {
      outcome = new Error(messageOf(error));
    }
    return outcome;
  };
  const builder = (): string | undefined => nearestBuilder(earlier, root);
  return {
    root,
    unpublishable: false,
    hosted: true,
    get dependencies(): string[] {
      const all = readings();
      const isPrebuilt = Array.isArray(all) && all.some(({ build, fitsBest }) => fitsBest && build.missing.length > 0);
      return isPrebuilt ? [builder() ?? []].flat() : [];
    },
    install(ledger) {
      const all = readings();
      ledger.installed(file, { rule: "is run to build the image", file });
      // Its context can be any folder above it.
      if (all instanceof Error) ledger.unknown(ROOT, { rule: `could not be followed: ${all.message}`, file });
      else for (const reading of all) mark(reading, builder() !== undefined, reading.sure ? ledger : ledger.doubtful());
    },
    leavesOut(path) {
      const all = readings();
      return (Array.isArray(all) ? all[0]?.excludedBy(path) : undefined) ?? unused;
    },
  };
}

function mark({ build, context, fitsBest }: Reading, hasBuilder: boolean, ledger: Ledger): void {
  build.mark(ledger);
  for (const { path, why } of build.missing) {
    if (ledger.tree.kind(childOf(context, path))) continue;
    // It may be spelt in another letter case, or be made from anything before the build.
    ledger.unknown(childOf(context, path), why);
    if (fitsBest && !hasBuilder)
      ledger.unknown(context, { ...why, rule: `${why.rule} takes ${path}, which the tree does not hold` });
  }
}
