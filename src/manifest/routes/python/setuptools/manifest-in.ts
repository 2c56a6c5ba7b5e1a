import { isWithin, relativeTo } from "../../../../artifact/paths.js";
import type { Step } from "../../../../domain/manifest.js";
import type { Why } from "../../../effects/effect.js";
import { filesAt, isFolder } from "../../../languages/python/disk.js";
import { TooCostly } from "../../../tree/budget.js";
import { compileGlob } from "../../../tree/glob/compile-glob.js";
import type { Wheel } from "../wheel.js";

const MAX_LINES = 5000;

/** Applies MANIFEST.in, line by line, to the files of the source distribution. */
export function applyManifestIn(wheel: Wheel, files: Map<string, Why>): void {
  const file = wheel.file("MANIFEST.in");
  const lines = commandsIn(wheel.tree.textIfAny(file));
  if (lines.length > MAX_LINES) throw new TooCostly(`${file} has more than ${MAX_LINES} commands`);
  for (const { line, words } of lines) {
    const [action = "", ...operands] = words;
    const why = { rule: words.join(" ").slice(0, 80), file, line };
    for (const pattern of patternsOf(action, operands)) {
      if (/(include|graft)$/.test(action)) for (const path of added(wheel, action, pattern)) files.set(path, why);
      else remove(wheel, files, pattern, { ...why, rule: `${why.rule} leaves it out` });
    }
  }
}

function commandsIn(text: string): { line: number; words: string[] }[] {
  const commands: { line: number; words: string[] }[] = [];
  let start = "";
  for (const [i, raw] of [...text.split(/\r\n?|\n/), ""].entries()) {
    if (raw.trimStart().startsWith("#")) continue;
    const hash = raw.indexOf("#");
    const code = hash < 0 ? raw : raw[hash - 1] === "\\" ? raw.replaceAll("\\#", "#") : raw.slice(0, hash);
    const joined = (start + code.trimStart()).trimEnd();
    start = joined.endsWith("\\") ? joined.slice(0, -1) : "";
    if (!joined.endsWith("\\") && joined !== "") commands.push({ line: i + 1, words: joined.split(/\s+/) });
  }
  return commands;
}

function patternsOf(action: string, operands: readonly string[]): string[] {
  const [folder = "", ...rest] = operands;
  const below = (pattern: string): string => `${folder}${folder.endsWith("/") ? "" : "/"}${pattern}`;
  if (/^(in|ex)clude$/.test(action)) return [...operands];
  if (/^global-(in|ex)clude$/.test(action)) return operands.map((pattern) => `**/${pattern}`);
  if (/^recursive-(in|ex)clude$/.test(action)) return rest.map((pattern) => below(`**/${pattern}`));
  if (operands.length !== 1) return [];
  return action === "graft" ? [folder] : action === "prune" ? [below("**")] : [];
}

/** setuptools drops a pattern's last slash, so `docs/*` with one finds files too. */
export function asConverted(pattern: string): string {
  return pattern.slice(0, pattern.search(/(?<![\\/])[\\/]*$/));
}

function added(wheel: Wheel, action: string, pattern: string): string[] {
  // In a plain `include`, `**` is no more than `*`, and on some versions no less.
  const spellings = new Set([pattern, pattern.replace(/\*+/g, "*")]);
  const found = [...(action === "include" || action === "graft" ? spellings : [pattern])].flatMap((spelling) =>
    wheel.find(asConverted(spelling)),
  );
  return action === "graft"
    ? found.flatMap((path) => filesAt(wheel.tree, path))
    : found.filter((path) => !isFolder(wheel.tree, path));
}

function remove(wheel: Wheel, files: Map<string, Why>, pattern: string, step: Step): void {
  // setuptools matches the text of paths, so such spellings may remove nothing. It has no ranges in brackets either.
  if (/\\|\/\/|\/$|(^|\/)\.\.?(\/|$)|\[[^[\]]*[-^:]/.test(pattern)) return;
  const glob = compileGlob(pattern, { nobrace: true, noext: true });
  for (const path of files.keys()) {
    if (!isWithin(wheel.root, path) || !glob.matches(relativeTo(wheel.root, path))) continue;
    files.delete(path);
    wheel.excluded.set(path, step);
  }
}
