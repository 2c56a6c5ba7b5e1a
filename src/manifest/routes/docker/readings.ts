import { ancestorsOf, childOf, nameOf, parentOf, ROOT, relativeTo } from "../../../artifact/paths.js";
import { Unreadable } from "../../tree/budget.js";
import type { Tree } from "../../tree/tree.js";
import { Build } from "./build.js";
import { type ContextFilter, contextFilter, contextsOf } from "./context.js";
import { Selector } from "./image.js";
import { type Dockerfile, parseDockerfile } from "./instructions.js";
import type { NamedContext } from "./invocations/resolve.js";

const MAX_DOCKERFILE_LENGTH = 256 * 1024;
const STANDARD_SYNTAX = /^(?:docker\.io\/)?docker\/dockerfile\b/;
/** Files in which a `docker build` line or a compose service chooses a Dockerfile's context. */
const INVOKERS =
  /^(?:\.github\/workflows\/[^/]+|[^/]*(?:compose|bake|smithery|readme)[^/]*|makefile|justfile|package\.json)$/i;
const CLIMBS = /(?:context:|docker (?:buildx )?build\b.{0,200}?)[\s"']\.\./;

export interface Reading {
  readonly context: string;
  readonly build: Build;
  readonly excludedBy: ContextFilter;
  /** False for a context that the Dockerfile could be built with, though another fits too. */
  readonly sure: boolean;
  /** No other context holds more of the sources. */
  readonly fitsBest: boolean;
}

export function readDockerfile(text: string | undefined): Dockerfile {
  if (text === undefined || text.length > MAX_DOCKERFILE_LENGTH) throw new Unreadable("it is unreadable or too large");
  const dockerfile = parseDockerfile(text);
  if (dockerfile.syntax !== undefined && !STANDARD_SYNTAX.test(dockerfile.syntax)) {
    throw new Unreadable("its syntax line names a front end that is not modelled");
  }
  return dockerfile;
}

/** A Dockerfile does not say what its context is. Its own folder always counts, and so may a folder above. */
export function readingsOf(tree: Tree, file: string, named: readonly NamedContext[]): Reading[] {
  const text = tree.text(file);
  const dockerfile = readDockerfile(text);
  const selector = new Selector(tree);
  const read = (context: string, sure: boolean): Omit<Reading, "fitsBest"> => {
    const excludedBy = contextFilter(tree, file, context);
    const contexts = contextsOf(tree, context, excludedBy, named);
    return { context, sure, excludedBy, build: new Build(file, dockerfile, contexts, selector) };
  };

  const [own = ROOT, ...above] = ancestorsOf(file);
  const nearest = read(own, true);
  const wider = above.flatMap((context) => {
    if (nearest.build.missing.some(({ path }) => tree.kind(childOf(context, path)))) return read(context, true);
    return isBuiltFrom(tree, file, text ?? "", context) ? read(context, false) : [];
  });
  // Sources that another context holds are not made before the build.
  const fewest = Math.min(...[nearest, ...wider].map(({ build }) => build.missing.length));
  return [nearest, ...wider].map((reading) => ({ ...reading, fitsBest: reading.build.missing.length === fewest }));
}

/** Whether the Dockerfile, or a file that builds it, spells its folder as seen from `context`. */
function isBuiltFrom(tree: Tree, file: string, text: string, context: string): boolean {
  const folder = relativeTo(context, parentOf(file));
  const paths = text.split(/[\s"'=,]+/).map((word) => `/${word}/`);
  if (folder.includes("/") ? paths.some((path) => path.includes(`/${folder}/`)) : text.includes(`cd ${folder}`))
    return true;
  const invokers = [...tree.children(context), ...tree.children(childOf(context, ".github/workflows"))];
  return (
    invokers.some(
      (path) => INVOKERS.test(relativeTo(context, path)) && tree.text(path)?.includes(relativeTo(context, file)),
    ) || tree.children(parentOf(file)).some((path) => INVOKERS.test(nameOf(path)) && CLIMBS.test(tree.textIfAny(path)))
  );
}
