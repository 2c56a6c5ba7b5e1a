import { installLabels } from "../domain/install-label.js";
import {
  describeEvidence,
  describeStep,
  type Evidence,
  type Install,
  type InstallStatus,
  type LeftOut,
  type Manifest,
  type ManifestFile,
} from "../domain/manifest.js";
import { counted } from "../reports/caveats.js";
import { alignColumns } from "./columns.js";
import { groupBy } from "./group-by.js";
import { capitalised } from "./install-table.js";
import { forTerminal } from "./plain-text.js";

const STATUSES: readonly InstallStatus[] = ["installed", "outside", "unknown"];
const MAX_LISTED = 20;
const MAX_INSTALLS = 100;

/** The installs, the packages that are none, the tally for each top-level folder, and the causes of doubt. */
export function manifestText({ installs, targets, leftOut, publishedOnly, files }: Manifest): string {
  const tally = STATUSES.map((status) => `${count(files, status)} ${status}`).join(", ");
  const unknown = groupBy(
    files.filter(({ status }) => status === "unknown"),
    ({ evidence }) => evidence.map(chainOf)[0] ?? "",
  );
  const single = groupBy(
    files.filter(({ onlyRoute }) => onlyRoute),
    ({ onlyRoute }) => `${onlyRoute}`,
  );
  return render([
    publishedOnlySection(publishedOnly),
    [`${files.length} files: ${tally}`],
    installSection(installs),
    installs.some(({ chosen }) => chosen) ? [] : ["No way to install counts, so no file can be proved outside."],
    section("Left out as no install", capped(leftOut.filter(({ byCaller }) => !byCaller).map(leftOutLine))),
    folderTable(files),
    section("Installed by one route alone", new Set(targets.map(({ route }) => route)).size > 1 ? ranked(single) : []),
    section("Unknown because", capped(ranked(unknown))),
    ["--explain FILE gives the evidence for a file or folder, and --format json gives it for all."],
  ]);
}

/** Each file's status and chains of evidence. */
export function explanationText({ publishedOnly, files }: Manifest): string {
  const explained = files.map(({ path, status, evidence, onlyRoute }) => [
    `${path}: ${status}${onlyRoute ? `, by the ${onlyRoute} route alone` : ""}`,
    ...evidence.map((item) => `  ${chainOf(item)}`),
  ]);
  return render([publishedOnlySection(publishedOnly), ...explained]);
}

/** Each install's tally of files, with what offers it and what keeps files from being proved outside it. */
function installSection(installs: Manifest["installs"]): string[] {
  const labels = installLabels(installs);
  const isNarrowed = installs.some(({ chosen }) => !chosen);
  const shown = installs
    .map((install, at) => ({ ...install, label: capitalised(labels[at] as string) }))
    .sort((a, b) => Number(b.chosen) - Number(a.chosen))
    .slice(0, MAX_INSTALLS);
  const [heading = "", ...rows] = alignColumns(
    ["", "selector", "what", ...STATUSES, "package URL"],
    shown.map(({ chosen, id, label, files, purl = "" }) => [
      isNarrowed && chosen ? "*" : "",
      id,
      label,
      ...STATUSES.map((status) => files[status]),
      purl,
    ]),
  );
  const lines = shown.flatMap((install, at) => [rows[at] as string, ...notesOn(install).map((note) => `     ${note}`)]);
  const more = installs.length > shown.length ? [`and ${installs.length - shown.length} more`] : [];
  return section(
    isNarrowed ? "Installs (those marked * count)" : "Installs",
    shown.length > 0 ? [heading, ...lines, ...more] : [],
  );
}

function notesOn({ command, offeredBy, whole, doubts, settledByArchive, needsScan = [] }: Install): string[] {
  return [
    ...(command === undefined ? [] : [`command: ${command}`]),
    ...offeredBy.slice(0, 1).map((step) => `offered by: ${describeStep(step)}`),
    ...(whole ? [`the whole tree: ${describeStep(whole)}`] : []),
    ...doubts.map(({ files, evidence }) => `doubt about ${counted(files, "file")}: ${describeEvidence(evidence)}`),
    ...(settledByArchive ? ["its published archive settled doubts"] : []),
    ...needsScan.slice(0, 1).map((path) => {
      const more = needsScan.length > 1 ? ` and ${needsScan.length - 1} more` : "";
      return `generated, so in need of a scan of their own: ${path}${more}`;
    }),
  ];
}

function publishedOnlySection(paths: readonly string[]): string[] {
  return section(`ONLY IN THE PUBLISHED ARCHIVE, so no scan of the source saw them (${paths.length})`, paths);
}

function chainOf(evidence: Evidence): string {
  const { route, target } = evidence;
  return `${target === undefined ? route : `${route} (${target})`}: ${describeEvidence(evidence)}`;
}

function leftOutLine({ route, root, name, why }: LeftOut): string {
  return `${route.padEnd(6)}  ${root}${name === undefined ? "" : ` (${name})`}: ${why}`;
}

function folderTable(files: readonly ManifestFile[]): string[] {
  const row = (cells: readonly (string | number)[], label: string): string =>
    `${cells.map((cell) => `${cell || "-"}`.padStart(9)).join("  ")}  ${label}`;
  const folders = groupBy(files, ({ path }) => path.slice(0, path.indexOf("/") + 1) || "./");
  const rows = [...folders.keys()].sort().map((folder) => {
    const counts = STATUSES.map((status) => count(folders.get(folder) ?? [], status));
    return row(counts, folder);
  });
  return [row(STATUSES, "folder"), ...rows];
}

function count(files: readonly ManifestFile[], wanted: InstallStatus): number {
  return files.filter(({ status }) => status === wanted).length;
}

function ranked(groups: ReadonlyMap<string, readonly ManifestFile[]>): string[] {
  return [...groups]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([key, { length }]) => `${`${length}`.padStart(6)}  ${key}`);
}

function capped(lines: readonly string[]): readonly string[] {
  return lines.length <= MAX_LISTED ? lines : [...lines.slice(0, MAX_LISTED), `and ${lines.length - MAX_LISTED} more`];
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`${title}:`, ...lines.map((line) => `  ${line}`)];
}

function render(blocks: readonly (readonly string[])[]): string {
  const filled = blocks.filter((lines) => lines.length > 0);
  return `${filled.map((lines) => lines.map(forTerminal).join("\n")).join("\n\n")}\n`;
}
