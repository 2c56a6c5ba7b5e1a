import { type Fields, fields, isFields, items, lineNumber, number, records, text, titled } from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

const ARCHIVE = /\.(?:tgz|tar(?:\.\w+)?|zip|whl|egg|gem|vsix|crate)$|:\/\//i;
const CAPPED = "It reports only the first few matches of a rule, and equal code once, so a rule may match more files.";

const isScan = (value: unknown): boolean =>
  number(fields(value).issues) !== undefined && isFields(fields(value).errors);

/** `scan` writes one result, and `verify` a list with one for each dependency. */
export const guarddog: Reader = {
  format: "guarddog",
  recognises: (document) => isScan(document) || isScan(fields(items(document)[0]).result),
  allows: (document) => Array.isArray(document) && document.length === 0,
  read(document) {
    const entries = Array.isArray(document) ? records(document, "dependencies") : [{ result: document }];
    const results = records(
      entries.map(({ result }) => result),
      "results",
    );
    const findings = results.flatMap((result, at) => readResult(result, text(fields(entries[at]).dependency)));
    const errors = results.flatMap(({ errors }) => Object.entries(fields(errors)).map((error) => titled(...error)));
    const score = fields(document).risk_score;
    const risk = number(fields(score).score);
    return [
      {
        status: errors.length > 0 ? "incomplete" : results.length === 0 ? "not_applicable" : "complete",
        partial: results.some(({ results }) => Object.keys(fields(results)).length > 0),
        caveats: [...(findings.some(({ locations }) => locations.length > 0) ? [CAPPED] : []), ...errors],
        score,
        // It scores risk, from 0 to 10.
        scoreValue: risk === undefined ? undefined : Math.round(100 - 10 * risk),
        findings,
      },
    ];
  },
};

function readResult(result: Fields, dependency: string | undefined): Draft[] {
  // Risks restate matches, and alone carry a severity.
  const severities = new Map(
    items(result.risks)
      .map(fields)
      .map((risk) => [`${text(risk.threat_rule)} ${text(risk.threat_location) ?? ""}`, text(risk.severity)]),
  );
  // A download or an archive is laid out as its packer chose, so its paths may name other files than the tree's.
  const isUnpacked = "path" in result || ARCHIVE.test(text(result.package) ?? "");
  return Object.entries(fields(result.results)).flatMap(([ruleId, matches]) =>
    matchesIn(matches, `results.${ruleId}`).map((record): Draft => {
      const [, path = text(record.location), line] = /^(.*):(\d+)$/s.exec(text(record.location) ?? "") ?? [];
      const locations = dependency === undefined ? inFile(path, line, undefined, text(result.package)) : [];
      return {
        ruleId,
        rawSeverity: severities.get(`${ruleId} ${text(record.location) ?? ""}`),
        message: titled(dependency, record.message),
        snippet: text(record.code),
        path,
        line: lineNumber(line),
        locations: isUnpacked ? locations.map((location) => ({ ...location, kind: "unreliable" })) : locations,
        about: dependency === undefined ? "content" : "dependency",
        secretRule: false,
        record,
      };
    }),
  );
}

/** A rule on a package's metadata gives a sentence or null, and one on code a list or `{}`. */
function matchesIn(matches: unknown, where: string): readonly Fields[] {
  if (typeof matches === "string") return matches === "" ? [] : [{ message: matches }];
  return matches === null || JSON.stringify(matches) === "{}" ? [] : records(matches, where);
}
