import type { Location } from "../../domain/report.js";
import { caveatIf } from "../caveats.js";
import { ciscoLocation } from "../cisco-paths.js";
import { ciscoUnread } from "../cisco-unread.js";
import {
  type Fields,
  fields,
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
import type { Draft, DraftScan, Reader } from "../reader.js";

const isMany = (report: Fields): boolean => "total_skills_scanned" in fields(report.summary);

export const ciscoSkillScanner: Reader = {
  format: "cisco-skill-scanner",
  recognises: (document) =>
    isMany(fields(document)) || ("skill_path" in fields(document) && "findings" in fields(document)),
  read(document) {
    const report = fields(document);
    const skills = isMany(report) ? records(report.results, "results") : [report];
    const findings = skills.flatMap((skill, index) =>
      records(skill.findings, isMany(report) ? `results[${index}].findings` : "findings").map((record) =>
        readFinding(record, text(skill.skill_path)),
      ),
    );
    // Their paths are labels, or a skill's name in place of its folder.
    const acrossSkills = optionalRecords(report.cross_skill_findings, "cross_skill_findings");
    const durations = skills.flatMap((skill) => number(skill.duration_ms) ?? []);
    const { status, caveats = [] } = coverage(report, skills, findings);
    const skipped = skills.reduce((sum, skill) => sum + items(skill.suppressed_findings).length, 0);
    return [
      {
        status,
        partial: skills.length > 0,
        skipped,
        caveats: [...caveatIf(skipped, "finding", "that its policy suppressed did not count."), ...caveats],
        durationMs: durations.length > 0 ? durations.reduce((sum, duration) => sum + duration) : null,
        findings: findings.concat(acrossSkills.map((record) => readFinding(record, undefined))),
      },
    ];
  },
};

function readFinding(record: Fields, skill: string | undefined): Draft {
  const ruleId = text(record.rule_id);
  const path = text(record.file_path);
  const line = lineNumber(record.line_number);
  const involved = texts(fields(record.metadata).files_involved).filter((file) => file !== path);
  const locate = (file: string, at?: number): Location => ciscoLocation(ruleId ?? "", skill ?? "", file, at);
  return {
    ruleId,
    rawSeverity: text(record.severity),
    message: titled(record.title, record.description),
    snippet: text(record.snippet),
    path,
    line,
    locations:
      skill === undefined || path === undefined ? [] : [locate(path, line), ...involved.map((file) => locate(file))],
    about: /^osv/.test(keyword(record.analyzer) ?? "") ? "dependency" : undefined,
    secretRule: keyword(record.category) === "hardcoded_secrets",
    record,
  };
}

function coverage(report: Fields, skills: readonly Fields[], findings: readonly Draft[]): Omit<DraftScan, "findings"> {
  const skipped = items(fields(report.summary).skills_skipped).map((skill) => `Skipped a skill: ${describe(skill)}`);
  const failed = skills.flatMap((skill) => items(skill.analyzers_failed).map((one) => `Failed: ${describe(one)}`));
  const caveats = [...ciscoUnread(findings), ...skipped, ...failed];
  if (caveats.length > 0) return { status: "incomplete", caveats };
  return skills.length === 0 ? { status: "not_applicable", caveats: ["It found no skill."] } : {};
}

function describe(entry: unknown): string {
  const { skill, analyzer, reason, error } = fields(entry);
  return text(entry) ?? titled(skill ?? analyzer, reason ?? error);
}
