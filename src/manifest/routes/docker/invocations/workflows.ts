import { ROOT } from "../../../../artifact/paths.js";
import { Unreadable } from "../../../tree/budget.js";
import { textOf } from "../../../tree/json.js";
import { objectOf } from "../../../tree/jsonc.js";
import type { Tree } from "../../../tree/tree.js";
import { readYaml } from "../../../tree/yaml.js";
import { pairOf } from "../words.js";
import { commandRequests } from "./command-lines.js";
import type { Pair, Request } from "./request.js";

const PUSHES = /\b(?:docker|podman|buildah) (?:image |manifest )?push\b|--push\b|\bpush=true|--publish\b/;
/** These put a folder into an image with no Dockerfile. */
const BUILDPACKS = /(?<![\w-]|npm |yarn )(?:pack|nixpacks|railpack|s2i) build /;

/** The images that a CI workflow publishes. One that it only builds reaches nobody. */
export function workflowRequests(tree: Tree, file: string): Request[] {
  const text = tree.textIfAny(file);
  const pushes = PUSHES.test(text);
  if (pushes && BUILDPACKS.test(text))
    throw new Unreadable("an image that is built with no Dockerfile is not modelled");
  const jobs = text.includes("build-push-action") ? Object.values(objectOf(objectOf(readYaml(text)).jobs)) : [];
  const actions = jobs.flatMap((job) =>
    [objectOf(job).steps].flat().flatMap((step) => {
      const { uses, with: inputs } = objectOf(step);
      const isPublished = pushes || String(objectOf(inputs).push ?? false) !== "false";
      return textOf(uses)?.includes("build-push-action") && isPublished ? requestOf(objectOf(inputs), file) : [];
    }),
  );
  return [...actions, ...(pushes ? commandRequests(tree, file, ROOT) : [])];
}

function requestOf(inputs: Record<string, unknown>, file: string): Request {
  const pairsIn = (key: string): Pair[] => (textOf(inputs[key])?.split("\n") ?? []).map((line) => pairOf(line.trim()));
  return {
    bases: [ROOT],
    contexts: [textOf(inputs.context)?.replace(/^\{\{defaultContext\}\}:?/, "./") ?? "."],
    dockerfiles: [textOf(inputs.file)],
    dockerfileFrom: "base",
    targets: [textOf(inputs.target)],
    namedContexts: pairsIn("build-contexts"),
    arguments: [pairsIn("build-args")],
    why: { rule: "publishes an image", file },
  };
}
