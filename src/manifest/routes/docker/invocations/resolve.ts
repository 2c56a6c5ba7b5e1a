import { isWithin, joinPath, nameOf, parentOf, ROOT } from "../../../../artifact/paths.js";
import { TooCostly } from "../../../tree/budget.js";
import type { Tree } from "../../../tree/tree.js";
import type { Pair, Request } from "./request.js";

/** One way in which a Dockerfile is built. */
export interface Invocation {
  readonly file: string;
  /** The Dockerfile itself, when `file` only holds it. */
  readonly inline?: string;
  readonly context: string;
  /** The stage to stop at. It may be computed. */
  readonly target: string | undefined;
  readonly namedContexts: readonly NamedContext[];
  readonly arguments: readonly (readonly [name: string, value: string])[];
  readonly why: Request["why"];
}

/** A named context that lies in the tree. */
export interface NamedContext extends Place {
  readonly name: string;
}

export const COMPUTED = /[${]/;
const WORKING_FOLDER = /^(?:\$\{?PWD\}?|\$\{\{\s*github\.workspace\s*\}\})/;
const WITH_DEFAULT = /\$\{\w{1,100}:?-([^${}]{0,500})\}/g;
const NOT_LOCAL = /^(?:[a-z+-]+:|git@)/;
const MAX_COMBINATIONS = 5000;

/** `dockerfiles` are the files that a computed name can stand for. */
export function resolveRequest(tree: Tree, request: Request, dockerfiles: readonly string[]): Invocation[] {
  const { bases, contexts, targets, why } = request;
  const choices = [bases, contexts, targets, request.arguments, [...request.dockerfiles, ...(request.inline ?? [])]];
  if (choices.reduce((product, list) => product * list.length, 1) > MAX_COMBINATIONS)
    throw new TooCostly(`${why.file} asks for too many builds`);

  return bases.flatMap((base) => {
    const namedContexts = request.namedContexts.flatMap(([name, value = ""]) => {
      const place = placeOf(base, value);
      return place && name !== "" ? { ...place, name: name.toLowerCase() } : [];
    });
    const builds = contexts.flatMap((written) => {
      const context = placeOf(base, written);
      if (!context) return [];
      const from = request.dockerfileFrom === "base" ? { path: base, exact: true } : context;
      const files = request.dockerfiles.flatMap((name) =>
        name === undefined
          ? ["Dockerfile", "Containerfile"].flatMap((usual) => filesNamed(tree, context, usual, dockerfiles))
          : filesNamed(tree, from, name, dockerfiles),
      );
      return [
        // A computed context is taken to be the Dockerfile's folder, or the fixed part of its path.
        ...files.flatMap((file) =>
          [context.path, ...(context.exact ? [] : [parentOf(file)])].map((folder) => ({ file, context: folder })),
        ),
        ...(request.inline ?? []).map((inline) => ({ file: why.file, inline, context: context.path })),
      ];
    });
    return builds
      .filter(({ context }) => tree.realPath(context) !== undefined)
      .flatMap((build) => targets.map((target) => ({ ...build, target, namedContexts, why })))
      .flatMap((build) => request.arguments.map((pairs) => ({ ...build, arguments: literalsAmong(pairs) })));
  });
}

/** A computed argument is left at the Dockerfile's default. */
function literalsAmong(pairs: readonly Pair[]): Invocation["arguments"] {
  return pairs
    .map(([name, value = "$"]) => [name, value.replace(WITH_DEFAULT, "$1")] as const)
    .filter(([, value]) => !COMPUTED.test(value));
}

interface Place {
  readonly path: string;
  /** False when the rest is computed, and may be anything below `path`. */
  readonly exact: boolean;
}

function placeOf(base: string, written: string): Place | undefined {
  if (NOT_LOCAL.test(written)) return undefined;
  const text = written.replace(WORKING_FOLDER, ".").replace(WITH_DEFAULT, "$1");
  const cut = text.search(COMPUTED);
  const path = joinPath(base, cut < 0 ? text : parentOf(text.slice(0, cut)) || ROOT);
  return path === undefined ? undefined : { path, exact: cut < 0 };
}

function filesNamed(tree: Tree, from: Place, written: string, dockerfiles: readonly string[]): string[] {
  const place = placeOf(from.path, written);
  if (!place) return [];
  if (from.exact && place.exact) return tree.read(place.path, 0) ? [place.path] : [];
  const name = nameOf(written);
  const folder = from.exact ? place.path : from.path;
  return dockerfiles.filter((file) => isWithin(folder, file) && (COMPUTED.test(name) || nameOf(file) === name));
}
