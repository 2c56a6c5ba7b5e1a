import { z } from "zod";
import { type Location, scannerStatusSchema } from "../../domain/report.js";
import { isCiscoScanner, joinedCiscoLocation } from "../cisco-paths.js";
import { type Fields, fields, isTrue, keyword, lineNumber, Malformed, number, records, text } from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

const line = z.union([z.number(), z.string()]).nullish();
const asKeyword = (value: unknown): unknown => keyword(value) ?? value;
const placeSchema = z.object({ path: z.string(), line, endLine: line });

const findingSchema = z.object({
  ruleId: z.union([z.string().min(1), z.number()]),
  severity: z
    .union([z.string(), z.number()])
    .nullish()
    .describe("critical, high, medium, low or info, in any letter case. A word that is not known counts as unknown."),
  message: z.string().nullish(),
  path: z.string().nullish().describe("A file or folder: absolute, or relative to the scan root."),
  line,
  endLine: line,
  snippet: z.string().nullish(),
  related: z.array(placeSchema).nullish().describe("Other places that the finding concerns."),
  about: z
    .preprocess(asKeyword, z.enum(["content", "dependency", "history"]).nullish())
    .optional()
    .describe("For a dependency, path is its lockfile."),
  secretRule: z.boolean().nullish().describe("Whether the rule detects secrets. Unless given, told from its id."),
  verified: z
    .boolean()
    .nullish()
    .catch(null)
    .describe("Whether the secret was tried and works. It is then never dismissed."),
});

const scannerSchema = z.object({
  name: z.string().min(1),
  version: z.union([z.string(), z.number()]).nullish(),
  status: z.preprocess(asKeyword, scannerStatusSchema.nullish()).optional(),
  durationMs: z.union([z.number(), z.string()]).nullish(),
  caveats: z.array(z.string()).nullish(),
  score: z
    .unknown()
    .optional()
    .describe("Kept verbatim. A number, or an object's score, counts from 0 (worst) to 100."),
});

export const reportSchema = z.object({ scanner: scannerSchema, findings: z.array(findingSchema) });

/** Our own format, for registries that have normalised their findings already. */
export const twokey: Reader = {
  format: "twokey",
  recognises: (document) => (Array.isArray(document) ? isReport(document[0]) : isReport(document)),
  allows: (document) => "findings" in fields(document) && !("schemaVersion" in fields(document)),
  read: (document) =>
    [document].flat().map((report) => {
      const scanner = check(scannerSchema, fields(report).scanner, "scanner");
      return {
        name: scanner.name,
        version: text(scanner.version),
        status: scanner.status ?? undefined,
        durationMs: number(scanner.durationMs),
        statedCaveats: scanner.caveats ?? undefined,
        score: scanner.score,
        scoreValue: number(scanner.score) ?? number(fields(scanner.score).score),
        findings: records(fields(report).findings, "findings").map((record, at) =>
          readFinding(record, at, scanner.name),
        ),
      };
    }),
};

function isReport(document: unknown): boolean {
  return "scanner" in fields(document) && "findings" in fields(document);
}

function readFinding(record: Fields, index: number, scanner: string): Draft {
  const finding = check(findingSchema, record, `findings[${index}]`);
  const ruleId = String(finding.ruleId);
  const locations = inFile(finding.path, finding.line, finding.endLine);
  for (const place of finding.related ?? []) locations.push(...inFile(place.path, place.line, place.endLine));
  return {
    ruleId,
    rawSeverity: text(finding.severity),
    message: finding.message ?? "",
    snippet: text(finding.snippet),
    path: text(finding.path),
    line: lineNumber(finding.line),
    locations: locations.map((location) => withHabits(scanner, ruleId, location)),
    about: finding.about ?? undefined,
    secretRule: finding.secretRule ?? undefined,
    verified: isTrue(record.verified),
    record,
  };
}

/** A scanner's paths keep its habits when a registry passes them on. */
function withHabits(scanner: string, ruleId: string, location: Location): Location {
  if (isCiscoScanner(scanner)) return joinedCiscoLocation(ruleId, location);
  return scanner.toLowerCase() === "gosec" ? { ...location, kind: "suffix" } : location;
}

function check<T>(schema: z.ZodType<T>, value: unknown, where: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const missing = issue?.path.length === 1 && fields(value)[String(issue.path[0])] === undefined;
  throw new Malformed(`${[where, ...(issue?.path ?? [])].join(".")}: ${missing ? "is missing" : issue?.message}`);
}
