import type { Step } from "../../../../domain/manifest.js";

export type Pair = readonly [name: string, value: string | undefined];

/** A build that a file of the tree asks for, with its values as they are written. Every combination may be built. */
export interface Request {
  /** The folders that its paths may start from. */
  readonly bases: readonly string[];
  readonly contexts: readonly string[];
  /** Undefined stands for the context's own Dockerfile. */
  readonly dockerfiles: readonly (string | undefined)[];
  /** A command line finds its Dockerfile from the working folder. Compose and Bake find it from the context. */
  readonly dockerfileFrom: "base" | "context";
  /** Dockerfiles that are written into the request. */
  readonly inline?: readonly string[];
  /** Undefined stands for the last stage. */
  readonly targets: readonly (string | undefined)[];
  readonly namedContexts: readonly Pair[];
  /** Each list is one choice of build arguments. */
  readonly arguments: readonly (readonly Pair[])[];
  readonly why: Step & { readonly file: string };
}

const DEVELOPMENT =
  /(?:^|[/._-])(?:test(?:s|ing)?|e2e|integration|ci|dev(?:el(?:opment)?|container)?|debug|lint|bench|fuzz|coverage)(?:$|[/._-])/i;

/** Whether the name of a file or a stage says that it serves work on the project. */
export function isForDevelopment(name: string | undefined): boolean {
  return DEVELOPMENT.test(name ?? "");
}
