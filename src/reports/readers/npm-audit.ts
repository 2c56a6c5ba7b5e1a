import { worstFirst } from "../../domain/severity.js";
import { type Fields, fields, isFields, items, keyed, records, text, texts, titled } from "../fields.js";
import type { Draft, Reader } from "../reader.js";
import { severityOfWord } from "../severity.js";

/** The report does not say which lockfile it is of, so no finding has a file. */
const NO_FILE = { path: undefined, locations: [], about: "dependency", secretRule: false } as const;

const hasFailed = ({ error }: Fields): boolean => ["summary", "detail"].every((key) => key in fields(error));

/** npm 7 and later list vulnerable packages. npm 6 and pnpm list advisories. */
export const npmAudit: Reader = {
  format: "npm-audit",
  aliases: ["pnpm-audit"],
  recognises(document) {
    const report = fields(document);
    const hasAdvisories = "advisories" in report && "vulnerabilities" in fields(report.metadata);
    return "auditReportVersion" in report || hasAdvisories || hasFailed(report);
  },
  read(document) {
    const report = fields(document);
    if (hasFailed(report)) {
      const { code, summary } = fields(report.error);
      const caveats = [`It failed: ${titled(code, text(summary) ?? report.message)}`];
      return [{ status: "incomplete", caveats, findings: [] }];
    }
    const [list, read] = "advisories" in report ? ["advisories", readAdvisory] : ["vulnerabilities", readPackage];
    const entries = keyed(report[list], list).map(([, entry]) => entry);
    return [{ findings: records(entries, list).map(read) }];
  },
};

/** One finding for each package, as npm counts them, under the worst of its advisories. */
function readPackage(record: Fields): Draft {
  const advisories = items(record.via)
    .filter(isFields)
    .map((advisory) => ({ advisory, severity: severityOfWord(text(advisory.severity)) }))
    .sort(worstFirst)
    .map(({ advisory }) => advisory);
  const causes = [
    ...texts(advisories.map(({ title }) => title)),
    ...texts(record.via).map((name) => `depends on a vulnerable ${name}`),
  ];
  return {
    ...NO_FILE,
    ruleId: advisories[0] ? idOf(advisories[0]) : "vulnerable-dependency",
    rawSeverity: text(record.severity),
    message: `${text(record.name) ?? "A package"}: ${[...new Set(causes)].join("; ")}`,
    record,
  };
}

function readAdvisory(record: Fields): Draft {
  const message = titled(record.module_name, record.title);
  return { ...NO_FILE, ruleId: idOf(record), rawSeverity: text(record.severity), message, record };
}

function idOf({ url, source, id }: Fields): string | undefined {
  return /GHSA(?:-\w{4}){3}/.exec(text(url) ?? "")?.[0] ?? text(source ?? id);
}
