import { suggestScanRoot } from "../artifact/suggest-scan-root.js";
import type { Location } from "../domain/report.js";
import type { Notice, Source } from "../domain/result.js";
import type { ExaminedSource } from "./examine-source.js";

const NAMES_SHOWN = 10;

/** What a reader of the result should know before its findings. Each cause is said once. */
export function noticesFor(source: ExaminedSource): Notice[] {
  return [hiddenMatches, publishedOnly, generatedFiles, repeatedScans, unreliablePaths, wrongScanRoot].flatMap(
    (notice) => notice(source).map((each) => ({ ...each, source: source.input.name })),
  );
}

/** GuardDog ends most rules at their first match and reports equal code once. Its report does not say where it did. */
function hiddenMatches({ findings }: ExaminedSource): Notice[] {
  const hiding = findings.filter(
    ({ scanner, proofs }) => scanner.format === "guarddog" && proofs.some(({ proof }) => !proof.standing),
  );
  if (hiding.length === 0) return [];
  const rules = firstOf([...new Set(hiding.map(({ reported }) => reported.ruleId))]);
  const message = `GuardDog stops after a rule's first few matches, so one outside the install can hide one in an installed file. Installed files are not cleared of: ${rules}. Scan the published package too.`;
  return [{ code: "hidden_matches", message }];
}

function publishedOnly({ manifest: { publishedOnly: files } }: ExaminedSource): Notice[] {
  if (files.length === 0) return [];
  const message = `The published archive holds files that the source lacks, so no scan of the source saw them: ${firstOf(files)}.`;
  return [{ code: "published_only", message }];
}

function generatedFiles({ manifest }: ExaminedSource): Notice[] {
  return manifest.installs.flatMap(({ id, needsScan = [] }) => {
    const message = `The published archive settled doubts about ${id}, but its generated files need a scan of their own: ${firstOf(needsScan)}.`;
    return needsScan.length > 0 ? { code: "needs_scan", message } : [];
  });
}

function firstOf(names: readonly string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
  return `${names.slice(0, NAMES_SHOWN).join(", ")}${more}`;
}

/** The one notice that depends on the choice of installs. */
export function targetNotices({ name, targets }: Pick<Source, "name" | "targets">): Notice[] {
  if (targets.length > 0) return [];
  const message = "The artifact has no package that counts, so no file can be proved outside the install.";
  return [{ code: "no_target", message, source: name }];
}

function repeatedScans({ scanners, reports }: ExaminedSource): Notice[] {
  const messages = scanners.flatMap(({ name, report, repeats }) =>
    repeats === undefined
      ? []
      : `${reports[report ?? -1]?.name} and ${reports[repeats]?.name} look like one scan by ${name}. It counts once in coverage, but its findings are listed and scored twice. Leave the SARIF out.`,
  );
  return [...new Set(messages)].map((message) => ({ code: "repeated_scan", message }));
}

function unreliablePaths({ findings }: ExaminedSource): Notice[] {
  const unreliable = findings.filter(({ reported }) => reported.locations.some(({ kind }) => kind === "unreliable"));
  return [...new Set(unreliable.map(({ scanner }) => scanner))].map(({ name, format }) => ({
    code: "unreliable_paths",
    message:
      name === "cisco-skill-scanner" && format === "sarif"
        ? `The SARIF of ${name} can name the wrong file, so its paths support no dismissal. Send its JSON report.`
        : `Some paths from ${name} can name the wrong file, so they support no dismissal.`,
  }));
}

function wrongScanRoot({ tree, findings }: ExaminedSource): Notice[] {
  const byScanRoot = new Map<string | undefined, Location[]>();
  for (const { reported, concern, scanRoot } of findings) {
    if (concern.unresolved.length === 0) continue;
    const unresolved = new Set(concern.unresolved);
    const location = reported.locations.find(({ kind, path }) => kind !== "unreliable" && unresolved.has(path));
    if (location === undefined || reported.about === "history") continue;
    const locations = byScanRoot.get(scanRoot) ?? [];
    byScanRoot.set(scanRoot, locations);
    locations.push(location);
  }
  return [...byScanRoot].flatMap(([scanRoot, locations]) => {
    const suggestion = suggestScanRoot(tree, locations, scanRoot);
    if (suggestion === undefined) return [];
    const message = `${locations.length} reported paths name no file in the tree. --scan-root ${suggestion.scanRoot} would mend ${suggestion.mended} of them.`;
    return [{ code: "scan_root", message }];
  });
}
