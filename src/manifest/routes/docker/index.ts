import { childOf, joinPath, parentOf, ROOT } from "../../../artifact/paths.js";
import { messageOf } from "../../../domain/errors.js";
import type { Step } from "../../../domain/manifest.js";
import { readYaml } from "../../languages/javascript/workspaces.js";
import { causeOf, type Measured } from "../../tree/budget.js";
import { textOf } from "../../tree/json.js";
import { objectOf } from "../../tree/jsonc.js";
import { realKind } from "../../tree/real-kind.js";
import type { Tree } from "../../tree/tree.js";
import { nearestBuilder } from "../dependencies.js";
import type { Found, Package, Route } from "../route.js";
import { findInvocations } from "./invocations/index.js";
import type { NamedContext } from "./invocations/resolve.js";
import { invokedImages, namedContextsOf } from "./invoked-images.js";
import { doubtOwnClone, markReading } from "./marking.js";
import { type Reading, readingsOf } from "./readings.js";

export const dockerRoute: Route = {
  name: "docker",
  discover(tree, folders, earlier) {
    const hosts = new Set([ROOT, ...earlier.map(({ pkg }) => pkg.root)]);
    const invocations = findInvocations(tree, folders, hosts);
    const imageOf = (file: string, root: string): Package =>
      image(tree, file, root, earlier, namedContextsOf(file, invocations));
    return [
      ...[...tree.named("Dockerfile"), ...tree.named("Containerfile")].map((file) => imageOf(file, parentOf(file))),
      ...tree
        .named("smithery.yaml")
        .flatMap((config) => chosenBy(tree, config).map((file) => imageOf(file, parentOf(config)))),
      ...invokedImages(tree, invocations, earlier),
    ];
  },
};

/** Smithery builds the image that it runs from the file that its configuration names. */
function chosenBy(tree: Tree, config: string): string[] {
  const root = parentOf(config);
  const named = textOf(objectOf(readYaml(tree, config)?.build).dockerfile);
  const file = named === undefined ? undefined : joinPath(root, named);
  return file === undefined || file === childOf(root, "Dockerfile") || realKind(tree, file) !== "file" ? [] : [file];
}

function image(
  tree: Tree,
  file: string,
  root: string,
  earlier: readonly Found[],
  named: readonly NamedContext[],
): Package {
  const unused: Step = { rule: "neither copies it into the last stage nor runs it", file };
  let outcome: Measured<Reading[]> | undefined;
  // Most Dockerfiles of a tree are left out, and are never read.
  const readings = (): Measured<Reading[]> => {
    outcome ??= tree.meter.measure(() => readingsOf(tree, file, named));
    return outcome;
  };
  const builder = (): string | undefined => nearestBuilder(earlier, root);
  return {
    root,
    unpublishable: false,
    hosted: true,
    get dependencies(): string[] {
      const isPrebuilt = readings().value?.some(({ build, fitsBest }) => fitsBest && build.missing.length > 0);
      return isPrebuilt ? [builder() ?? []].flat() : [];
    },
    install(ledger) {
      const { value: all = [], failure } = readings();
      ledger.installed(file, { rule: "is run to build the image", file });
      doubtOwnClone(file, ledger);
      // Its context can be any folder above it.
      if (failure)
        ledger.gaveUp(causeOf(failure.error), { rule: `could not be followed: ${messageOf(failure.error)}`, file });
      for (const reading of all)
        markReading(reading, builder() !== undefined, reading.sure ? ledger : ledger.doubtful());
    },
    leavesOut: (path) => readings().value?.[0]?.excludedBy(path) ?? unused,
  };
}
