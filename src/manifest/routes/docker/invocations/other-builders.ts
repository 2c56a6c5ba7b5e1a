import { ROOT } from "../../../../artifact/paths.js";
import { lineCounter, withoutComments } from "../../../tree/lines.js";
import type { Tree } from "../../../tree/tree.js";
import type { Request } from "./request.js";

/** Where CI services and hosts keep their settings. */
export const SETTINGS = /^(?:\.[^/]+\/.*|[^/]+)\.(?:ya?ml|toml)$/;

const TRIGGERS = /^["']?on["']?:.*(?:\r?\n(?:[ \t].*)?)*/m;
const MAY_PUBLISH = /secrets|(?:publish|deploy)(?!\/)|(?<!build-)\bpush\b(?!"?: *false)/;
const EXPRESSION = /\$\{\{[^{}\n]{0,200}\}\}/g;
const WORD = /[\w./${}-]+/g;

/** Kaniko, Cloud Build, a shared workflow and their kin are each told in their own way, but all name the Dockerfile. */
export function namedRequests(tree: Tree, file: string): Request[] {
  const text = withoutComments(tree.textIfAny(file))
    .replace(TRIGGERS, (triggers) => triggers.replace(/.+/g, ""))
    .replace(EXPRESSION, (expression) => (expression.includes("secrets") ? "$secrets" : "$_"));
  tree.spend(text.length >> 4);
  if (file.startsWith(".github/") && !MAY_PUBLISH.test(text)) return [];
  const lineAt = lineCounter(text);
  return [...text.matchAll(WORD)]
    .filter(([word]) => /(?:docker|container)file/i.test(word))
    .map(({ 0: word, index }) => ({
      bases: [ROOT],
      contexts: ["$_"],
      dockerfiles: [word.replace(/^\$[^/]*\//, "")],
      dockerfileFrom: "base",
      targets: [undefined],
      namedContexts: [],
      arguments: [[]],
      why: { rule: "may build an image", file, line: lineAt(index) },
    }));
}
