import { childOf, nameOf, relativeTo } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import type { Tree } from "../../tree/tree.js";
import type { Inputs } from "./build.js";
import { compileDockerignore } from "./dockerignore.js";
import type { Placed } from "./image.js";
import type { NamedContext } from "./invocations/resolve.js";

/** The rule that keeps a file of the tree from being sent to the build, whichever tool builds it. */
export type ContextFilter = (path: string) => Step | undefined;

/** `<Dockerfile>.dockerignore` replaces the context's own, and Podman prefers `.containerignore`. */
export function contextFilter(tree: Tree, dockerfile: string, context: string): ContextFilter {
  const firstOf = (files: string[]): string | undefined => files.find((file) => tree.realPath(file) !== undefined);
  const specific = `${dockerfile}.dockerignore`;
  const general = childOf(context, ".dockerignore");
  const podman = firstOf([`${dockerfile}.containerignore`, specific, childOf(context, ".containerignore"), general]);
  const docker = nameOf(dockerfile) === "Containerfile" ? podman : firstOf([specific, general]);
  if (docker === undefined || podman === undefined) return () => undefined;

  const first = compileDockerignore(docker, tree.textIfAny(docker));
  const second = podman === docker ? undefined : compileDockerignore(podman, tree.textIfAny(podman));
  return (path) => {
    const relative = relativeTo(context, path);
    return second && !second(relative) ? undefined : first(relative);
  };
}

/** The ignore files of named contexts are not heeded, which can only add files. */
export function contextsOf(
  tree: Tree,
  folder: string,
  excludedBy: ContextFilter,
  named: readonly NamedContext[],
): Inputs {
  const why = { rule: "is sent to the build" };
  const sentFrom = (top: string): Placed[] => {
    const real = tree.realPath(top) ?? top;
    return tree.filesUnder(real).map((file) => ({ file, at: relativeTo(real, file), why }));
  };
  return {
    main: sentFrom(folder).filter(({ at }) => !excludedBy(childOf(folder, at))),
    named(name) {
      const folders = new Set(named.flatMap((each) => (each.name === name ? each.path : [])));
      return folders.size > 0 ? [...folders].flatMap(sentFrom) : undefined;
    },
  };
}
