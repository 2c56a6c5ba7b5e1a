import { parentOf } from "../../../../artifact/paths.js";
import { Unreadable } from "../../../tree/budget.js";
import { isRecord, textOf } from "../../../tree/json.js";
import { objectOf, stringsIn } from "../../../tree/jsonc.js";
import { remember } from "../../../tree/remember.js";
import type { Tree } from "../../../tree/tree.js";
import { readYaml } from "../../../tree/yaml.js";
import { pairOf } from "../words.js";
import type { Pair, Request } from "./request.js";

interface Definition {
  readonly file: string;
  readonly build: Record<string, unknown>;
}

/** The builds of one folder's compose files. They can be merged, so a service takes its values from any of them. */
export function composeRequests(tree: Tree, files: readonly string[]): Request[] {
  const services = new Map<string, Definition[]>();
  for (const file of files) {
    const text = tree.text(file);
    if (text !== undefined && !text.includes("build")) continue;
    const document = readYaml(text ?? "");
    if (!isRecord(document)) throw new Unreadable(`${file} cannot be parsed`);
    // The format's first version has its services at the top.
    for (const [name, service] of Object.entries(objectOf(document.services ?? document))) {
      const { build } = objectOf(service);
      if (build) remember(services, name, () => []).push({ file, build: isRecord(build) ? build : { context: build } });
    }
  }
  return [...services].map(([name, definitions]) => requestOf(name, definitions));
}

function requestOf(service: string, definitions: readonly Definition[]): Request {
  const { file } = definitions.at(-1) as Definition;
  const valuesOf = (key: string): (string | undefined)[] => definitions.map(({ build }) => textOf(build[key]));
  const contexts = stringsIn(valuesOf("context"));
  const inline = stringsIn(valuesOf("dockerfile_inline")).map((text) => text.replaceAll("$$", "$"));
  return {
    bases: [parentOf(file)],
    contexts: contexts.length > 0 ? contexts : ["."],
    dockerfiles: valuesOf("dockerfile").filter((name) => name !== undefined || inline.length < definitions.length),
    dockerfileFrom: "context",
    inline,
    targets: valuesOf("target"),
    namedContexts: definitions.flatMap(({ build }) => pairsIn(build.additional_contexts)),
    arguments: definitions.map(({ build }) => pairsIn(build.args)),
    why: { rule: `builds the service ${service.slice(0, 80)}`, file },
  };
}

/** A mapping, or a list of `name=value`. */
function pairsIn(setting: unknown): Pair[] {
  if (!isRecord(setting)) return stringsIn(setting).map(pairOf);
  return Object.entries(setting).map(([name, value]) => [name, textOf(value)]);
}
