import { caveatIf } from "../caveats.js";
import { type Fields, fields, isTrue, items, keyword, lineNumber, optionalRecords, text, titled } from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

/** For any other kind of artifact a path lies inside an image, a machine or a bill of materials. */
const SCANS_OF_A_TREE = ["filesystem", "repository"];

/** Where the versions of `trivy k8s` list a cluster's resources, each with its own results. */
const CLUSTER_LISTS = ["Resources", "Findings", "Vulnerabilities", "Misconfigurations"];

const isCluster = (report: Fields): boolean =>
  "ClusterName" in report && (Object.keys(report).length === 1 || CLUSTER_LISTS.some((list) => list in report));

/** What differs between Trivy's four lists of findings. */
interface Parts extends Pick<Draft, "ruleId" | "message" | "snippet" | "about" | "secretRule"> {
  readonly file?: unknown;
  readonly lines?: Fields;
}

export const trivy: Reader = {
  format: "trivy",
  recognises: (document) =>
    ("SchemaVersion" in fields(document) && "ArtifactType" in fields(document)) ||
    isCluster(fields(document)) ||
    ["Target", "Type"].every((key) => key in fields(items(document)[0])),
  allows: (document) => Array.isArray(document) && document.length === 0,
  read(document) {
    // Before schema 2 a report was its list of results.
    const report = Array.isArray(document) ? { Results: document } : fields(document);
    const scanned = isCluster(report) ? CLUSTER_LISTS.flatMap((list) => optionalRecords(report[list], list)) : [report];
    const results = scanned.flatMap(({ Results }) => optionalRecords(Results, "Results"));
    const errors = scanned.flatMap((each) => (text(each.Error) === undefined ? [] : titled(each.Name, each.Error)));
    const all = results.flatMap((result, index) => readResult(result, `Results[${index}]`, report));
    const findings = all.filter(({ record }) => !["pass", "exception"].includes(keyword(fields(record).Status) ?? ""));
    const ignored = results.reduce((sum, result) => sum + items(result.ExperimentalModifiedFindings).length, 0);
    return [
      {
        version: text(fields(report.Trivy).Version),
        skipped: all.length - findings.length + ignored,
        status: errors.length > 0 ? "incomplete" : "complete",
        partial: errors.length < scanned.length,
        caveats: [...caveatIf(ignored, "finding", "that its ignore file suppressed did not count."), ...errors],
        findings,
      },
    ];
  },
};

function readResult(result: Fields, where: string, report: Fields): Draft[] {
  const inTree = SCANS_OF_A_TREE.includes(keyword(report.ArtifactType) ?? "") && result.Class !== "os-pkgs";
  const scanned = text(report.ArtifactName);
  const base = scanned?.includes("://") ? undefined : scanned;
  const packages = new Map(items(result.Packages).map((entry) => [fields(entry).ID, fields(entry)]));
  const read = (list: string, partsOf: (record: Fields) => Parts): Draft[] =>
    optionalRecords(result[list], `${where}.${list}`).map((record) => {
      const { file, lines = {}, ...parts } = partsOf(record);
      const path = text(file) ?? text(result.Target);
      const locations = inTree ? inFile(path, lines.StartLine, lines.EndLine, base) : [];
      return {
        ...parts,
        about: inTree ? parts.about : "content",
        rawSeverity: text(record.Severity),
        path,
        line: lineNumber(lines.StartLine),
        locations,
        record,
      };
    });
  return [
    ...read("Vulnerabilities", (record) => vulnerability(record, packages)),
    ...read("Misconfigurations", misconfiguration),
    ...read("Secrets", secret),
    ...read("Licenses", licence),
  ];
}

function vulnerability(record: Fields, packages: ReadonlyMap<unknown, Fields>): Parts {
  const dependency = [text(record.PkgName), text(record.InstalledVersion)].join(" ").trim();
  return {
    ruleId: text(record.VulnerabilityID),
    message: titled(dependency, record.Title ?? record.Description),
    about: "dependency",
    file: record.PkgPath,
    lines: record.PkgID === undefined ? undefined : fields(items(packages.get(record.PkgID)?.Locations)[0]),
  };
}

function misconfiguration(record: Fields): Parts {
  const cause = fields(record.CauseMetadata);
  const causes = items(fields(cause.Code).Lines)
    .map(fields)
    .filter((line) => isTrue(line.IsCause));
  return {
    ruleId: text(record.ID),
    message: titled(record.Title, record.Message),
    snippet: text(causes.map((line) => text(line.Content) ?? "").join("\n")),
    secretRule: false,
    lines: cause,
  };
}

function secret(record: Fields): Parts {
  const message = text(record.Title) ?? "";
  return { ruleId: text(record.RuleID), message, snippet: text(record.Match), secretRule: true, lines: record };
}

function licence(record: Fields): Parts {
  return {
    ruleId: text(record.Name),
    message: titled(record.PkgName, `${text(record.Category) ?? "unknown"} licence ${text(record.Name) ?? ""}`),
    about: text(record.PkgName) === undefined ? "content" : "dependency",
    file: record.FilePath,
  };
}
