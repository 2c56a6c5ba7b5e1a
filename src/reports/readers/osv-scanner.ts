import { worstFirst } from "../../domain/severity.js";
import { type Fields, fields, isFields, items, number, omit, optionalRecords, text, texts, titled } from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";
import { severityOfScore, severityOfWord } from "../severity.js";

type Problem = Pick<Draft, "ruleId" | "rawSeverity" | "severity" | "message" | "record">;

export const osvScanner: Reader = {
  format: "osv-scanner",
  recognises(document) {
    const first = fields(items(fields(document).results)[0]);
    return "experimental_config" in fields(document) || ("source" in first && "packages" in first);
  },
  allows: (document) => ["[]", "null"].includes(JSON.stringify(fields(document).results)),
  read(document) {
    const report = fields(document);
    const findings = optionalRecords(report.results, "results").flatMap((result, index) => {
      const source = fields(result.source);
      // Packages of an operating system or an image are not in the tree.
      const inTree = !("image_metadata" in report) && source.type !== "os" && source.type !== "docker";
      const place = { path: text(source.path), locations: inTree ? inFile(source.path) : [] };
      const about = inTree ? "dependency" : "content";
      return optionalRecords(result.packages, `results[${index}].packages`)
        .flatMap((entry, at) => problemsOf(entry, `results[${index}].packages[${at}]`))
        .map((problem): Draft => ({ ...problem, ...place, about, sharesRecord: true }));
    });
    return [{ findings }];
  },
};

/** One for each group, since `vulnerabilities` lists a problem again under each alias. */
function problemsOf(entry: Fields, where: string): Problem[] {
  const advisories = optionalRecords(entry.vulnerabilities, `${where}.vulnerabilities`);
  const byId = new Map(advisories.map((advisory) => [text(advisory.id), advisory]));
  const groups = optionalRecords(entry.groups, `${where}.groups`);
  const grouped = new Set(groups.flatMap((group) => texts(group.ids)));
  const ungrouped = advisories
    .filter(({ id }) => !grouped.has(text(id) ?? ""))
    .map(({ id }): Fields => ({ ids: [id] }));
  const { name, version } = fields(entry.package);
  const dependency = [text(name), text(version)].join(" ").trim();
  const context = omit(entry, ["vulnerabilities", "groups"]);
  const problems = [...groups, ...ungrouped].map((group): Problem => {
    const ids = [...new Set(texts(group.ids))];
    const vulnerabilities = ids.map((id) => byId.get(id)).filter(isFields);
    const summary = vulnerabilities.find((advisory) => text(advisory.summary))?.summary ?? vulnerabilities[0]?.details;
    const record = { ...context, group, vulnerabilities };
    return { ruleId: ids[0], ...severityOf(group, vulnerabilities), message: titled(dependency, summary), record };
  });
  const violations = texts(entry.license_violations).map((licence): Problem => {
    const message = titled(dependency, `the licence ${licence} is not allowed`);
    return { ruleId: "license-violation", rawSeverity: undefined, message, record: context };
  });
  return [...problems, ...violations];
}

function severityOf(group: Fields, advisories: readonly Fields[]): Pick<Draft, "rawSeverity" | "severity"> {
  const scored = severityOfScore(number(group.max_severity));
  if (scored) return { rawSeverity: text(group.max_severity), severity: scored };
  const rated = advisories
    .flatMap((advisory) => text(fields(advisory.database_specific).severity) ?? [])
    .map((rawSeverity) => ({ rawSeverity, severity: severityOfWord(rawSeverity) }));
  return rated.sort(worstFirst)[0] ?? { rawSeverity: text(group.max_severity) };
}
