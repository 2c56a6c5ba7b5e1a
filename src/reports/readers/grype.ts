import { caveatIf } from "../caveats.js";
import { type Fields, fields, items, keyword, optionalRecords, text, texts, titled } from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

export const grype: Reader = {
  format: "grype",
  recognises(document) {
    const { matches, descriptor } = fields(document);
    const first = fields(items(matches)[0]);
    return matches !== undefined && (fields(descriptor).name === "grype" || "matchDetails" in first);
  },
  read(document) {
    const report = fields(document);
    const skipped = items(report.ignoredMatches).length;
    return [
      {
        version: text(fields(report.descriptor).version),
        skipped,
        caveats: caveatIf(skipped, "finding", "that its ignore rules suppressed did not count."),
        findings: optionalRecords(report.matches, "matches").map((match) => readFinding(match, fields(report.source))),
      },
    ];
  },
};

function readFinding(record: Fields, source: Fields): Draft {
  const { id, severity, description } = fields(record.vulnerability);
  const { name, version, locations } = fields(record.artifact);
  const paths = texts(items(locations).map((location) => fields(location).path));
  // In a folder, a path's leading slash stands for that folder.
  const inTree = source.type === "directory" ? paths.map((path) => path.replace(/^[\\/]/, "")) : [];
  return {
    ruleId: text(id),
    rawSeverity: text(severity),
    severity: keyword(severity) === "negligible" ? "info" : undefined,
    message: titled(
      texts([name, version]).join(" "),
      description ?? fields(items(record.relatedVulnerabilities)[0]).description,
    ),
    path: paths[0],
    locations: inTree.flatMap((path) => inFile(path, undefined, undefined, text(source.target))),
    about: source.type === "image" ? "content" : "dependency",
    secretRule: false,
    record,
  };
}
