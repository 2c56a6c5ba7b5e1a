import type { Manifest } from "../domain/manifest.js";
import type { ReportedFinding, ScannerRun } from "../domain/report.js";
import { Masker } from "../redact/masker.js";
import { maskingInNames, maskNames } from "../redact/names.js";

export { LineMasker, searchedPart, sourceLines } from "../redact/source-lines.js";
export { maskingInNames, maskNames };

/** A command is a README's own text, so it is masked as a snippet is: also of the secrets that the reports revealed. */
export function maskManifest(manifest: Manifest, revealed: readonly ReadonlySet<string>[] = []): Manifest {
  if (manifest.installs.every(({ command }) => command === undefined)) return maskNames(manifest);
  const masker = Masker.knowing(revealed.flatMap((each) => [...each]));
  const installs = manifest.installs.map((install) => {
    const command = install.command && masker.text(install.command);
    return command === install.command ? install : { ...install, command };
  });
  const isClean = installs.every((install, at) => install === manifest.installs[at]);
  return maskNames(isClean ? manifest : { ...manifest, installs });
}

/** Hides in every report of a run the secrets that any of them revealed. Records are masked in place. */
export interface RunMasker {
  finding(finding: ReportedFinding): ReportedFinding;
  scanner<Run extends ScannerRun>(scanner: Run): Run;
}

/** Takes the secrets of each report. A report that stands alone has hidden its own already. */
export function runMasker(revealed: readonly ReadonlySet<string>[]): RunMasker {
  const secrets = revealed.length > 1 ? revealed.flatMap((each) => [...each]) : [];
  if (secrets.length === 0) return { finding: (finding) => finding, scanner: (scanner) => scanner };
  const masker = Masker.hiding(secrets);
  return {
    finding: (finding) => ({
      ...finding,
      message: masker.json(finding.message),
      snippet: masker.json(finding.snippet),
      record: masker.json(finding.record),
    }),
    scanner: (scanner) => ({
      ...scanner,
      caveats: masker.json(scanner.caveats),
      ...(scanner.score !== undefined && { score: masker.json(scanner.score) }),
      ...(scanner.details !== undefined && { details: masker.json(scanner.details) }),
    }),
  };
}
