import { childOf, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { doubtClimbingPaths } from "../../effects/climbing-paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { parseArguments } from "../../tools/arguments.js";
import { objectOf, stringsIn } from "../../tree/jsonc.js";
import type { Tree } from "../../tree/tree.js";
import { readYaml } from "../../tree/yaml.js";
import { resolve } from "../launch/follow.js";
import { pathsNamed, takePaths } from "../named-paths.js";
import type { Instruction } from "./instructions.js";

const COMPOSE = /^(?:docker|podman)[ -]compose (?:\S+ )*(?:up|run)\b/;
const DEPLOYS =
  /^(?:kubectl (?:\S+ )*(?:apply|create)|kustomize build|helm (?:install|upgrade)|(?:docker|podman) run) /;
const COMPOSE_FILE = /^(?:docker-)?compose(?:\.override)?\.ya?ml$/;

/** What a command puts in a container or a cluster without building it into an image. */
export function deploymentOf(
  tree: Tree,
  { words, cwd }: Instruction,
  why: Why,
): ((ledger: Ledger) => void) | undefined {
  const line = words.join(" ");
  const isCompose = COMPOSE.test(line);
  if (!isCompose && !DEPLOYS.test(line)) return undefined;
  const local = (word: string): string[] => {
    // An address of the repository ends in the path, and a mount starts with it.
    const written = word.replace(/^\w+:\/|[?:].*/g, "").replace(/^[\w-]+\.\w+\/(?=.+\/.+\/)/, "/");
    const path = resolve(written, cwd, { tree, root: cwd });
    return path === undefined || path === ROOT ? [] : [path];
  };
  const flags = `-f --file --filename -k --values --env-file${isCompose ? "" : " -v --volume"}`;
  const given = [...parseArguments(words, flags).values(flags), ...(line.startsWith("kustomize") ? words : [])].flatMap(
    local,
  );
  const files =
    isCompose && given.length === 0 ? tree.children(cwd).filter((file) => COMPOSE_FILE.test(nameOf(file))) : given;
  const paths = [...files, ...(isCompose ? files.flatMap((file) => mountedBy(tree, file)) : [])];
  if (paths.length === 0) return undefined;
  return (ledger) => {
    takePaths(paths, why, ledger.doubtful("named"));
    for (const path of paths) doubtClimbingPaths(childOf(path, "kustomization.yaml"), path, ledger);
  };
}

function mountedBy(tree: Tree, file: string): string[] {
  const { services, configs, secrets } = objectOf(readYaml(tree.textIfAny(file)));
  const mounts = Object.values(objectOf(services)).map((each) => [objectOf(each).volumes, objectOf(each).env_file]);
  // A mount whose source starts with no dot or variable is a named volume, or a place on the host.
  const sources = stringsIn([mounts, configs, secrets]).map((text) =>
    text
      .replace(/^\$\{\w+:?-([^{}]*)\}/, "$1")
      .replace(/^\$\{?PWD\}?/, ".")
      .replace(/^[^.$].*:.*|:.*/s, ""),
  );
  const base = parentOf(file);
  return sources.flatMap((source) => pathsNamed(tree, source, [base]));
}
