import { joinPath, parentOf, ROOT } from "../../../../artifact/paths.js";
import { parseArguments } from "../../../tools/arguments.js";
import { lineCounter } from "../../../tree/lines.js";
import type { Tree } from "../../../tree/tree.js";
import { pairOf, splitWords } from "../words.js";
import type { Request } from "./request.js";

/** The program may be a variable, as in `$(CONTAINER_TOOL) build`. */
const BUILD =
  /(?:\b(?:docker|podman|buildah|nerdctl)[)}]?|(?:CONTAINER|DOCKER)\w{0,30}[)}"]{0,2}) (?:image |buildx )?(?:build|bud) ((?:\\\r?\n|[^\n;&|`#]){1,2000})/g;
const VARIABLE = /\$\{\{[^{}]{0,200}\}\}|\$\([^()]{0,200}\)|\{\{[^{}]{0,200}\}\}/g;
const FOLDER_CHANGE = /(?:\bcd|working-directory:) ["']?([\w./-]{1,200})/g;
const VALUED = `-f --file --target --build-context -t --tag --build-arg --platform --label --secret --ssh -o --output
  --cache-from --cache-to --network --progress --builder --annotation --iidfile --metadata-file`.replace(/\s+/g, " ");

/** The `docker build` lines in a file of any kind. Which `cd` comes before which line is not worked out. */
export function commandRequests(tree: Tree, file: string, home = parentOf(file)): Request[] {
  const text = tree.textIfAny(file);
  const lines = [...text.matchAll(BUILD)];
  if (lines.length === 0) return [];
  const lineAt = lineCounter(text);
  const bases = [...new Set([home, ROOT, ...foldersEntered(tree, text, home)])];
  return lines.map(({ 1: rest = "", index }) => {
    // In a package.json, the line ends with its string.
    const line = file.endsWith(".json") ? rest.replace(/(?<!\\)".*/, "").replaceAll('\\"', '"') : rest;
    const words = splitWords(line.replace(/\\\r?\n/g, " ").replace(VARIABLE, () => "$_"));
    const { operands, values } = parseArguments(
      words.map((word) => word.replace(/["']/g, "")),
      VALUED,
    );
    const literal = operands.filter((word) => !word.includes("$"));
    return {
      bases,
      contexts: literal.length > 0 ? literal : operands,
      dockerfiles: [values("-f --file").at(-1)],
      dockerfileFrom: "base",
      targets: [values("--target").at(-1)],
      namedContexts: values("--build-context").map(pairOf),
      arguments: [values("--build-arg").map(pairOf)],
      why: { rule: "builds an image", file, line: lineAt(index) },
    };
  });
}

/** A `cd` that follows a clone starts with the clone's own folder. */
function foldersEntered(tree: Tree, text: string, home: string): string[] {
  return [...text.matchAll(FOLDER_CHANGE)]
    .flatMap(([, path = ""]) => [path, path.replace(/^[^/]*\//, "")])
    .flatMap((path) => [home, ROOT].flatMap((base) => joinPath(base, path) ?? []))
    .filter((folder) => tree.kind(folder) === "folder");
}
