import { parentOf, ROOT } from "../../../../artifact/paths.js";
import { Unreadable } from "../../../tree/budget.js";
import type { Tree } from "../../../tree/tree.js";
import { isForDevelopment, type Pair, type Request } from "./request.js";

const VALUE = String.raw`"?\s{0,9}[=:]\s{0,9}(?:"([^"\n]{0,500})"(?=[ \t]{0,9}(?:$|[,}#/]))|[^\s{])`;
const SETTING = new RegExp(String.raw`(?<![\w.-])(context|dockerfile|target)${VALUE}`, "gm");
const ENTRY = new RegExp(String.raw`(?<![\w./:-])([\w./:-]{1,200}?)${VALUE}`, "gm");
const MAPPING = /\b(contexts|args)"?\s{0,9}[=:]\s{0,9}\{((?:\$\{[^{}]{0,200}\}|[^{}]){0,5000})/g;
/** Stands for an expression, which can give any value. */
const COMPUTED = "$";

/** Bake's targets inherit from each other, so its settings, in HCL or JSON, are taken to combine in every way. */
export function bakeRequests(tree: Tree, file: string): Request[] {
  const text = tree.text(file);
  if (text === undefined || text.includes("dockerfile-inline")) throw new Unreadable(`${file} is not modelled`);
  const settings = [...text.matchAll(SETTING)];
  const valuesOf = (wanted: string): string[] => [
    ...new Set(settings.flatMap(([, key, value = COMPUTED]) => (key === wanted ? value : []))),
  ];
  const mappingsOf = (wanted: string): Pair[][] =>
    [...text.matchAll(MAPPING)]
      .filter(([, key]) => key === wanted)
      .map(([, , body = ""]) => [...body.matchAll(ENTRY)].map(([, name = "", value = COMPUTED]) => [name, value]));
  return [
    {
      // Its paths start from the folder that Bake is run in.
      bases: [parentOf(file), ROOT],
      contexts: [".", ...valuesOf("context")],
      dockerfiles: [undefined, ...valuesOf("dockerfile").filter((name) => !isForDevelopment(name))],
      dockerfileFrom: "context",
      targets: [undefined, ...valuesOf("target").filter((name) => !isForDevelopment(name))],
      namedContexts: mappingsOf("contexts").flat(),
      arguments: [[], ...mappingsOf("args")],
      why: { rule: "bakes an image", file },
    },
  ];
}
