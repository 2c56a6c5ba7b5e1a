import { caveatIf } from "../caveats.js";
import {
  type Fields,
  fields,
  isTrue,
  items,
  keyword,
  lineNumber,
  number,
  optionalRecords,
  records,
  text,
  texts,
  titled,
} from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

/** Unpinned, vulnerable, abandoned and misspelt packages, reported at the file that lists them. */
export const SKILLSPECTOR_DEPENDENCY_RULES = ["SC1", "SC4", "SC5", "SC6"];

export const skillspector: Reader = {
  format: "skillspector",
  recognises: (document) =>
    ["risk_assessment", "issues"].every((key) => key in fields(document)) ||
    ["multi_skill", "max_risk_score"].every((key) => key in fields(document)),
  read(document) {
    const report = fields(document);
    const isMany = "multi_skill" in report;
    const listed = isMany ? records(report.skills, "skills") : [report];
    const skills = isMany ? listed.filter((skill) => "issues" in skill) : listed;
    const findings = skills.flatMap((skill) =>
      // The skill's author may have written the baseline that suppresses a finding.
      [...records(skill.issues, "issues"), ...optionalRecords(skill.suppressed, "suppressed")].map((record) =>
        readFinding(record, text(fields(skill.skill).source)),
      ),
    );
    const gaps = [
      ...listed.filter((skill) => !("issues" in skill)).map(describeOmission),
      ...[...new Set([report, ...skills])].flatMap(gapsIn),
    ];
    const suppressed = skills.reduce((sum, skill) => sum + items(skill.suppressed).length, 0);
    const readNothing = findings.length === 0 && skills.every(({ components }) => JSON.stringify(components) === "[]");
    const risk = number(isMany ? report.max_risk_score : fields(report.risk_assessment).score);
    return [
      {
        version: text(fields(skills[0]?.metadata).skillspector_version),
        status: gaps.length > 0 ? "incomplete" : readNothing ? "not_applicable" : "complete",
        partial: skills.some((skill) => (number(fields(skill.analysis_completeness).coverage_percent) ?? 0) > 0),
        caveats: [...caveatIf(suppressed, "finding", "that its baseline suppressed still counted."), ...gaps],
        score: isMany ? report.max_risk_score : report.risk_assessment,
        // It scores risk, so 100 is its worst.
        scoreValue: risk === undefined ? undefined : 100 - risk,
        findings,
      },
    ];
  },
};

function readFinding(record: Fields, skill: string | undefined): Draft {
  const ruleId = text(record.id);
  const { file, start_line } = fields(record.location);
  // With --transitive it also scans what the skill links to, whose paths are not of this tree.
  const isFetched = ["source_url", "source_identity", "transitive_depth"].some((key) => record[key]);
  const places = isFetched ? [] : [record.location, ...items(record.occurrences)].map(fields);
  const base = skill?.includes("://") ? undefined : skill;
  return {
    ruleId,
    rawSeverity: text(record.severity),
    message: titled(record.pattern, record.explanation),
    snippet: text(record.code_snippet) ?? text(record.finding),
    path: text(file),
    line: lineNumber(start_line),
    locations: places.flatMap((place) => inFile(place.file, place.start_line, place.end_line, base)),
    about: SKILLSPECTOR_DEPENDENCY_RULES.includes(ruleId ?? "") ? "dependency" : undefined,
    record,
  };
}

function describeOmission({ name, error, reason }: Fields): string {
  return `Left out ${titled(name ?? "skills", error ?? reason ?? "the report holds no list of its findings")}`;
}

function gapsIn({ analysis_completeness, execution_successful, metadata }: Fields): string[] {
  const { is_complete = true, ledger_exceptions, limitations } = fields(analysis_completeness);
  return [
    ...(execution_successful === false || keyword(execution_successful) === "false" ? ["It says that it failed."] : []),
    ...(isTrue(is_complete) ? [] : ["It says that its analysis is not complete."]),
    ...items(ledger_exceptions).map((entry) => titled(fields(entry).path, fields(entry).message)),
    ...texts(limitations),
    ...texts([fields(metadata).llm_error]),
  ];
}
