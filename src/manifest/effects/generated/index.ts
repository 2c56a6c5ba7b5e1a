import { ancestorsOf, childOf, isWithin, nameOf, relativeTo } from "../../../artifact/paths.js";
import { isRecord, readJson } from "../../tree/json.js";
import type { Tree } from "../../tree/tree.js";
import type { Why } from "../effect.js";
import type { Ledger } from "../ledger.js";
import { buildingProjects, isProject, OUTPUT_NAME, sourcesByRecipes, sourcesOnLine } from "./recipes.js";

const PLACEHOLDER = /^\.(git|keep|empty|placeholder)|^(placeholder|keep|empty|dummy)\b/i;

export interface Embedded {
  /** A file or folder; for a pattern, the part before its first wildcard. */
  readonly base: string;
  readonly files: readonly string[];
}

interface Embedder {
  readonly folder: string;
  /** The module that holds it, if that is another folder. */
  readonly root?: string;
  /** The commands that it declares for generating its files. */
  readonly generators?: readonly string[];
}

export function embeddedAt(tree: Tree, base: string): Embedded {
  const real = tree.realPath(base);
  return { base, files: real === undefined ? [] : tree.kind(real) === "folder" ? tree.filesUnder(real) : [real] };
}

/** A program often embeds what another tool writes before the release is built. Marks what that may be made from. */
export function markSourcesOfOutput(embedded: Embedded, embedder: Embedder, from: Why, ledger: Ledger): void {
  const why = { ...from, rule: `embeds ${embedded.base}, which may be generated from here` };
  for (const source of new Set(sourcesOf(embedded, embedder, ledger))) {
    if (!ledger.firstTime("generate from", source, embedder.folder)) continue;
    const builds = hasBuildScript(ledger.tree, source);
    if (builds) ledger.doubtful().spawn("npm run build", source, why);
    // A project around the output holds the whole program too, and its script tells which part is the front end.
    if (builds && isWithin(source, embedder.folder)) continue;
    // No front end is made from Go's tests, though one may share their folder.
    for (const path of embeddedAt(ledger.tree, source).files) if (!path.endsWith("_test.go")) ledger.unknown(path, why);
  }
}

function sourcesOf(
  { base, files }: Embedded,
  { folder, root = folder, generators = [] }: Embedder,
  ledger: Ledger,
): string[] {
  const { tree, folders } = ledger;
  const missing = files.every((file) => file !== base && PLACEHOLDER.test(nameOf(file)));
  const built = missing || OUTPUT_NAME.test(isWithin(folder, base) ? relativeTo(folder, base) : base);
  const around = built ? ancestorsOf(base).find((above) => isProject(tree, above)) : undefined;
  const named = [
    ...generators
      .filter((line) => built || line.includes(nameOf(base)))
      .flatMap((line) => sourcesOnLine(tree, line, [folder], base)),
    ...sourcesByRecipes(tree, base, built),
    // A package.json above the embedding code is more often tooling than the front end.
    ...(around === undefined || (around !== folder && isWithin(around, folder)) ? [] : [around]),
  ];
  if (!built || named.some((source) => tree.kind(source) === "folder")) return named;
  // A build that runs elsewhere and is only moved here need not name both ends in one place.
  const samples = new Set([...folders.examples, ...folders.tests]);
  const projects = buildingProjects(tree).filter((project) => !project.split("/").some((name) => samples.has(name)));
  return missing && projects.length + named.length === 0 ? [root] : [...named, ...projects];
}

function hasBuildScript(tree: Tree, folder: string): boolean {
  const manifest = readJson(tree, childOf(folder, "package.json"));
  return isRecord(manifest) && isRecord(manifest.scripts) && typeof manifest.scripts.build === "string";
}
