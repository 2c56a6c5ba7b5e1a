import { nameOf, parentOf } from "../../../../artifact/paths.js";
import { messageOf } from "../../../../domain/errors.js";
import type { DoubtCause, FolderNames } from "../../../../domain/manifest.js";
import { causeOf, TooCostly } from "../../../tree/budget.js";
import { maintainerSections } from "../../../tree/readme-sections.js";
import { isReadme } from "../../../tree/readmes.js";
import { remember } from "../../../tree/remember.js";
import { sideFolderAbove } from "../../../tree/side-folders.js";
import type { Tree } from "../../../tree/tree.js";
import { bakeRequests } from "./bake.js";
import { commandRequests } from "./command-lines.js";
import { composeRequests } from "./compose.js";
import { namedRequests, SETTINGS } from "./other-builders.js";
import { isForDevelopment, type Request } from "./request.js";
import { type Invocation, resolveRequest } from "./resolve.js";
import { workflowRequests } from "./workflows.js";

const OF_INTEREST =
  /docker|container|compose|bake|read[_-]?me|makefile|justfile|package\.json|\.sh$|^\.git(?:hub|lab)/i;
const DOCKERFILE = /(?:^|[/.])(?:docker|container)file(?:[._-](?!.*ignore$)[^/]*)?$/i;
const COMPOSE = /(?:^|\/)(?:docker-|podman-)?compose(?:[._-][^/]*)?\.ya?ml$/;
const BAKE = /(?:^|\/)(?:[^/]*bake[^/]*\.hcl|docker-bake[^/]*\.json)$/;
const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$|^\.gitlab-ci\.yml$/;
const TASKS = /(?:^|\/)(?:(?:gnu)?makefile|justfile|package\.json)$|\.sh$/i;
const MAX_BUILDS = 10_000;

type Failure = Request["why"] & { readonly cause: DoubtCause };

export interface Invocations {
  readonly builds: readonly Invocation[];
  /** Files that ask for builds and could not be understood. */
  readonly failures: readonly Failure[];
}

/** The builds that the tree's compose files, Bake files, workflows, READMEs and task files ask for. */
export function findInvocations(tree: Tree, folders: FolderNames, hosts: ReadonlySet<string>): Invocations {
  const paths = tree.paths.filter((path) => OF_INTEREST.test(path) && !path.includes("node_modules/"));
  const isForUsers = (path: string): boolean => !sideFolderAbove(folders, path) && !isForDevelopment(path);
  const dockerfiles = paths.filter((path) => DOCKERFILE.test(path) && isForUsers(path));
  const builds: Invocation[] = [];
  const failures: Failure[] = [];
  let spent = 0;
  const add = (file: string, requests: () => Request[], keeps = (_: Invocation): boolean => true): void => {
    try {
      for (const request of requests()) {
        if (++spent + builds.length > MAX_BUILDS) throw new TooCostly("the tree asks for too many builds");
        for (const build of resolveRequest(tree, request, dockerfiles)) if (keeps(build)) builds.push(build);
      }
    } catch (error) {
      failures.push({ rule: `could not be followed: ${messageOf(error)}`, file, cause: causeOf(error) });
    }
  };
  const isProduct = ({ file, target }: Invocation): boolean => isForUsers(file) && !isForDevelopment(target);
  const isNoExample = ({ file }: Invocation): boolean => !sideFolderAbove(folders, file);

  const composeFiles = new Map<string, string[]>();
  for (const path of paths) {
    if (WORKFLOW.test(path)) add(path, () => workflowRequests(tree, path));
    else if (isReadme(path) && hosts.has(parentOf(path))) add(path, () => readmeRequests(tree, path), isNoExample);
    else if (!isForUsers(path)) continue;
    else if (COMPOSE.test(path)) remember(composeFiles, parentOf(path), () => []).push(path);
    else if (BAKE.test(path)) add(path, () => bakeRequests(tree, path));
    else if (TASKS.test(path) && dockerfiles.length > 0) add(path, () => commandRequests(tree, path), isProduct);
  }
  for (const files of composeFiles.values()) add(files[0] as string, () => composeRequests(tree, files));

  const understood = new Set(builds.map(({ file }) => file));
  const isLeft = (file: string): boolean =>
    nameOf(file) === "Dockerfile" ? !hosts.has(parentOf(file)) : !isForDevelopment(nameOf(file));
  const rest = new Set(
    paths.filter(
      (path) => DOCKERFILE.test(path) && isLeft(path) && !understood.has(path) && !sideFolderAbove(folders, path),
    ),
  );
  for (const path of rest.size > 0 ? tree.paths : [])
    if (SETTINGS.test(path) && !COMPOSE.test(path))
      add(
        path,
        () => namedRequests(tree, path),
        ({ file }) => rest.has(file),
      );
  return { builds, failures };
}

function readmeRequests(tree: Tree, readme: string): Request[] {
  const requests = commandRequests(tree, readme);
  if (requests.length === 0) return [];
  const isForMaintainers = tree.textIfAny(readme).split("\n").map(maintainerSections());
  return requests.filter(({ why }) => !isForMaintainers[(why.line ?? 1) - 1]);
}
