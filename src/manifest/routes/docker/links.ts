import { childOf, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { isVague, knownStart } from "../../effects/text.js";
import { inStage, placeIn } from "./image.js";
import type { RunStep } from "./script.js";
import { expand, type Variables } from "./words.js";

/** Both ends of the links that common base images come with. */
export const SYSTEM_LINKS: readonly string[] = [
  ...["bin", "sbin", "lib", "lib64"].flatMap((name) => [name, `usr/${name}`]),
  "run",
  "var/run",
];
const FINDS_PROGRAM = /^"?(?:\$\(|`)(?:which|command -v) /;

/** Both ends of each link that a RUN line makes. The stage's root stands for an end that cannot be worked out. */
export function linkEnds(actions: readonly RunStep[], workdir: string | undefined, known: Variables): string[] {
  const variables = new Map(known);
  const folders = [workdir];
  const ends: string[] = [];
  for (const action of actions) {
    if (action.kind === "assignment") variables.set(action.name, expand(action.word, variables));
    if (action.kind !== "command") continue;
    const start = action.words.findIndex((word) => nameOf(word) === "ln");
    const operands = action.words
      .slice(Math.max(start, 0) + 1)
      .filter((word) => !word.startsWith("-") && !FINDS_PROGRAM.test(word))
      .map((word) => expand(word, variables));
    // Subshells are not told apart, so each folder that was entered may be the working one.
    if (action.words[0] === "cd") folders.push(operands[0] && placeIn(folders.at(-1), operands[0]));
    else if (start >= 0) for (const cwd of new Set(folders)) ends.push(...endsOf(operands, cwd));
  }
  return ends;
}

function endsOf(operands: readonly string[], cwd: string | undefined): string[] {
  const targets = operands.length > 1 ? operands.slice(0, -1) : operands;
  const last = operands.length > 1 ? (operands.at(-1) as string) : ".";
  const place = nearestPlace(cwd, last);
  const isFolder = !isVague(last) && /(?:^|\/)\.?$/.test(knownStart(last));
  return targets.flatMap((target) => {
    const link = isFolder && !isVague(target) ? childOf(place, nameOf(inStage(ROOT, knownStart(target)))) : place;
    // A relative target starts from the link's folder, or with -r from the working one.
    return [link, ...[cwd, parentOf(link), link].map((folder) => nearestPlace(folder, target))];
  });
}

function nearestPlace(cwd: string | undefined, word: string): string {
  const text = knownStart(word);
  const fixed = isVague(word) ? text.slice(0, text.lastIndexOf("/") + 1) : text;
  return (fixed === "" ? undefined : placeIn(cwd, fixed)) ?? ROOT;
}
