import { isDeepStrictEqual } from "node:util";
import { MARKS } from "./draft.mjs";
import { treeOf } from "./grammar.mjs";
import { simplerPlans } from "./plan.mjs";
import { runInstall } from "./sandbox.mjs";

/** One tree in so many runs with the real npm and setuptools, and not their stand-ins. */
const REAL_TOOLS_EVERY = 25;
export const usesRealTools = (seed) => seed % REAL_TOOLS_EVERY === 0;

const outsideOf = ({ files }) => files.filter(({ status }) => status === "outside").map(({ path }) => path);

const marksOf = ({ output }) => [...output.printed, ...output.shipped].join().match(MARKS) ?? [];

/** The files whose content the grammar never uses. */
export const sparePaths = ({ marks }) =>
  Object.values(marks).flatMap(({ path, role }) => (role === "used" ? [] : path));

/** Why a whole tree is no fair test, if it is not: the grammar's fault, never the checker's. */
function flawOf(tree, { output, errors }) {
  if (output.status !== 0) return `it ended with ${output.status}\n${errors}`;
  const unused = marksOf({ output }).find((mark) => tree.marks[mark].role !== "used");
  if (unused) return `it used ${tree.marks[unused].path}`;
  return errors === "" || /Warning/.test(errors) ? undefined : `it complained\n${errors}`;
}

/** Runs a plan's tree whole, and again without the files that `installManifest` calls outside. */
export async function judge(plan, installManifest, realTools = false) {
  const tree = treeOf(plan);
  const manifest = await installManifest({ files: tree.files });
  const outside = outsideOf(manifest);
  const crashed = manifest.files.some(({ evidence }) => evidence.some(({ cause }) => cause === "crash"));
  const judged = { plan, tree, outside, crashed, missed: false };
  if (outside.length === 0) return judged;

  const whole = await runInstall(tree, { realTools });
  const flaw = flawOf(tree, whole);
  if (flaw) return { ...judged, flaw };
  const needs = async (deleted) =>
    !isDeepStrictEqual((await runInstall(tree, { deleted, realTools })).output, whole.output);
  return { ...judged, whole, needs, missed: await needs(outside) };
}

/** The outside files of a miss that the install cannot do without. */
export async function wronglyOutside({ tree, outside, whole, needs }) {
  const seen = new Set(marksOf(whole).map((mark) => tree.marks[mark].path));
  const spare = sparePaths(tree);
  const wrong = [];
  for (const path of outside) {
    if (seen.has(path) || (!spare.includes(path) && (await needs([path])))) wrong.push(path);
  }
  return wrong;
}

/** Simplifies the plan, and not the text, so that what is left is still a working install. */
export async function shrink(miss, installManifest, realTools = false) {
  for (const plan of simplerPlans(miss.plan)) {
    // Most candidates are no miss, which needs no run when only spare files are outside.
    const tree = treeOf(plan);
    const spare = sparePaths(tree);
    if (outsideOf(await installManifest({ files: tree.files })).every((path) => spare.includes(path))) continue;
    const simpler = await judge(plan, installManifest, realTools);
    if (simpler.missed) return shrink(simpler, installManifest, realTools);
  }
  return miss;
}

/** How many files of a role a judged tree has, and how many of them are proved outside. */
export function proofsOf({ tree, outside }, role) {
  const paths = Object.values(tree.marks).flatMap((mark) => (mark.role === role ? mark.path : []));
  return { all: paths.length, proved: paths.filter((path) => outside.includes(path)).length };
}

/** Decoys are left out, and files that hold only a mark share a line. */
export function describeTree({ files, marks, command }) {
  const markOf = (path) => marks[files[path].trim()];
  const paths = Object.keys(files).filter((path) => files[path] !== "" && markOf(path)?.role !== "decoy");
  const listings = paths
    .filter((path) => !markOf(path))
    .map((path) => `  ${path}\n${files[path].trimEnd().replace(/^/gm, "    | ")}`);
  return [`  $ ${command.join(" ")}`, ...listings, `  data: ${paths.filter(markOf).join(" ")}`].join("\n");
}
