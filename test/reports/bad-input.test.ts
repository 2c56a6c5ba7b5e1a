import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { TwokeyError } from "../../src/domain/errors.js";
import { DEFAULT_LIMITS } from "../../src/domain/limits.js";
import { scannerRunSchema } from "../../src/domain/report.js";
import { decodeText } from "../../src/reports/decode.js";
import { maskedReportText, readReport } from "../../src/reports/read-report.js";
import { build, findingsOf, githubToken, read, sarifLog, scanOf } from "./samples.js";

function faultOf(content, limits = {}) {
  try {
    readReport({ content, name: "scan.json" }, { ...DEFAULT_LIMITS, ...limits });
  } catch (error) {
    return `${error.code} ${error.message}`;
  }
}
const json = JSON.stringify;

const reportIn = (encoding) => Buffer.from(`${json(build.twokey({}))}\n`, encoding);

it.each([
  ["", "unreadable_report scan.json: is empty, so the scan failed"],
  ["Traceback (most recent call last):\n  boom", "unreadable_report scan.json: holds no JSON"],
  ['{\n  "a": 1,\n  "b" 2\n}', "is not valid JSON: colon expected at line 3, column 7"],
  ["{'a': 1}", "is not valid JSON: invalid symbol at line 1, column 2"],
  ['{"name":"a package"}', "unknown_format scan.json: is in no known report format"],
  ['{"version":"1.0.0","runs":[]}', "is SARIF of another version"],
  ['{"schemaVersion":1,"counts":{},"findings":[]}', "is a twokey result"],
  ['{"tool":"other","findings":[{"id":1}]}', "is in no known report format. Most scanners can write SARIF"],
  ['{"results":[],"totals":{"files":2}}', "is in no known report format. Most scanners can write SARIF"],
  ["<report><issue/></report>", "its format is unknown. Most scanners can write SARIF"],
  ["null\n", "name it with --input-format"],
  [json({ ...build["detect-secrets"](), results: [] }), "results must be an object"],
  [json({ ...build.guarddog(), results: { R1: { location: "a:1" } } }), "results.R1 must be a list"],
  [json({ auditReportVersion: 2 }), "vulnerabilities must be an object"],
  [`${json(build.trufflehog({})[0])}\n${json(build.twokey({}))}`, "line 2 is not one of trufflehog's"],
  ["[]", "name it with --input-format"],
  ['{"results":[]}', "name it with --input-format"],
  [`{"a":${"[".repeat(100_000)}`, "limit_exceeded scan.json: its JSON is nested more than 200 deep"],
  [gzipSync(json(build.twokey({}))).subarray(0, 40), "is damaged or truncated gzip"],
  [Buffer.from("PK\x03\x04rest"), "is a zip archive"],
  [Buffer.from(`\ufeff${json(build.twokey({}))}`, "utf16le").subarray(0, 41), "is truncated or damaged"],
  [Buffer.concat([reportIn("utf8"), reportIn("utf16le")]), "is partly UTF-16 and partly UTF-8"],
  [Buffer.concat([reportIn("utf16le"), reportIn("utf8")]), "is partly UTF-16 and partly UTF-8"],
  [Buffer.from("\ufeff{}", "utf16le").toString("utf8"), "was read in the wrong encoding"],
  [
    json({ ...build.bandit(), results: [{}, null] }),
    "invalid_report scan.json: is not a valid bandit report: results[1] must be an object",
  ],
  [json({ ...build.semgrep(), results: "none" }), "results must be a list"],
  [json([...build.gitleaks({}), 7]), "findings[1] must be an object"],
  [json(build.twokey({}, { ruleId: undefined })), "findings[1].ruleId: is missing"],
  [json(build.twokey({ path: ["a"] })), "findings[0].path: Invalid input"],
  [`${json(build.twokey({}))}\n{"other":1}`, "is in no known report format"],
  [`${json(build.govulncheck({})[0])}\n${json(build.twokey({}))}`, "message 2 is not one of govulncheck's"],
])("names the cause (%#)", (content, cause) => {
  expect(faultOf(content)).toContain(cause);
});

it("refuses what is past a limit", () => {
  expect(faultOf(gzipSync(" ".repeat(5000)), { unpackedBytes: 4999 })).toContain("limit_exceeded");
  expect(faultOf(json(build.twokey({}, {})), { findings: 1 })).toContain("limit_exceeded");
  expect(faultOf(json(build.twokey({}, {})), { findings: 2 })).toBeUndefined();
});

it("refuses a small report that would spell out a huge result", () => {
  const long = "word ".repeat(20_000);
  const sarif = sarifLog(Array(1000).fill({ ruleIndex: 0 }), {}, { rules: [{ shortDescription: { text: long } }] });
  const osv = build["osv-scanner"](...Array(1000).fill({}));
  osv.results[0].packages[0].vulnerabilities[0].details = long;
  for (const report of [sarif, osv]) expect(faultOf(json(report))).toContain("more than 20 times its size");
});

it("never quotes a broken file, and still masks it for display", () => {
  const broken = `{"token": ${githubToken}}`;
  expect(faultOf(broken)).not.toContain("ghp_");
  expect(maskedReportText(broken)).toBe('{"token": [masked]}');
});

it("takes the caller's word, or the file's name, where content cannot tell", () => {
  expect(scanOf("[]", "gitleaks")).toMatchObject({ scanner: { name: "gitleaks", status: "complete" }, findings: [] });
  expect(scanOf('{"results":[]}', "Opengrep").scanner).toMatchObject({ name: "opengrep", format: "semgrep" });
  expect(readReport({ content: "[]", name: "out/gitleaks.json" })[0].scanner.name).toBe("gitleaks");
  expect(() => read("[]", "grep")).toThrow('"grep" is no report format');
  expect(() => read('{"unrelated":1}', "trivy")).toThrow("is not in the format trivy");
});

it("counts an empty file of a named format as a failed scan", () => {
  expect(scanOf("\n", "capslock").scanner).toMatchObject({ name: "capslock", status: "incomplete" });
});

it("reads each of several reports in one file", () => {
  expect(read(json(build.bandit({})) + json(build.trivy({}))).map(({ scanner }) => scanner.name)).toEqual([
    "bandit",
    "trivy",
  ]);
});

it("keeps a finding whose fields are all missing", () => {
  expect(findingsOf({ ...build.bandit(), results: [{ filename: {}, line_number: "x" }] })).toMatchObject([
    { ruleId: "(no rule)", severity: "unknown", rawSeverity: null, path: null, locations: [] },
  ]);
});

it("treats __proto__ as data", () => {
  const text = json(build.twokey({ severity: "constructor", extra: 1 })).replace(
    '"extra":1',
    `"__proto__":{"a":"${githubToken}"}`,
  );
  const [{ severity, record }] = findingsOf(text);
  expect(severity).toBe("unknown");
  expect(json(record)).toContain('"__proto__":{"a":"[masked]"}');
  expect(record.a).toBeUndefined();
});

it("tells Windows-1252 from UTF-8 with a broken character", () => {
  expect(decodeText(Buffer.from([0x63, 0xe9, 0x20, 0x80]), "a")).toBe("cé €");
  expect(decodeText(Buffer.from([0xc3, 0xa9, 0x20, 0xc3]), "a")).toBe("é \ufffd");
});

it("gives valid runs or a coded error whatever a field is replaced with", () => {
  const replace = (value, steps, replacement) => {
    const keys = value && typeof value === "object" ? Object.keys(value) : [];
    if (steps.length === 0 || keys.length === 0) return replacement;
    const key = keys[steps[0] % keys.length];
    return Object.assign(value, { [key]: replace(value[key], steps.slice(1), replacement) });
  };
  const steps = fc.array(fc.nat(), { minLength: 1, maxLength: 9, size: "max" });
  const property = fc.property(fc.constantFrom(...Object.keys(build)), steps, fc.jsonValue(), (format, path, value) => {
    try {
      return read(replace(build[format]({}), path, value)).every(
        ({ scanner }) => scannerRunSchema.safeParse(scanner).success,
      );
    } catch (error) {
      return error instanceof TwokeyError;
    }
  });
  fc.assert(property, { seed: 4, numRuns: 2000 });
});
