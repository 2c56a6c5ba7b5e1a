import type { Location } from "../../domain/report.js";
import { type Fields, fields, items, keyword, number, text } from "../fields.js";
import type { Draft } from "../reader.js";
import { SKILLSPECTOR_DEPENDENCY_RULES } from "../readers/skillspector.js";
import { isHardcodedSecretCwe } from "../rule-kinds.js";
import { severityOfScore, severityOfWord } from "../severity.js";
import { type Place, placesOf } from "./places.js";
import { messageText, type Rule, type Rules } from "./rules.js";

/** Every result reads its rule's tags again. */
const TAGS_READ = 100;
/** What agent-audit-kit and OpenSSF Scorecard write in the place of a path. */
const NO_FILE = ["<scanner>", "no file associated with this alert"];

export interface RunContext {
  readonly run: Fields;
  readonly rules: Rules;
  /** The scanner's name in lower case. Some have habits that the standard does not describe. */
  readonly tool: string;
}

export function readResult(result: Fields, context: RunContext): Draft {
  const rule = context.rules.of(result);
  const places = placesOf(result, context.run);
  const tags = items(fields(rule.descriptor.properties).tags).slice(0, TAGS_READ);
  const { tool } = context;
  const { code_snippet, finding } = tool === "skillspector" ? fields(result.properties) : fields(undefined);
  return {
    ruleId: rule.id,
    ...severityOf(result, rule, context),
    message: messageText(result.message, rule),
    snippet: places[0]?.snippet ?? text(code_snippet) ?? text(finding),
    path: places[0]?.reported,
    line: places[0]?.location.line,
    locations: places.map((place) => withHabits(place, context)).filter((location) => location !== undefined),
    about: aboutOf(result, tags, context),
    secretRule: tool === "gitleaks" || tool === "trufflehog" || tags.some(isSecretTag) ? true : undefined,
    verified: tool === "trufflehog" && keyword(result.level) === "error",
    record: result,
  };
}

/** The finest severity that the tool gives. A level cannot tell critical from high. */
function severityOf(result: Fields, rule: Rule, { rules, tool }: RunContext): Pick<Draft, "rawSeverity" | "severity"> {
  const own = fields(result.properties);
  const word = text(own.severity ?? own.issue_severity);
  if (severityOfWord(word) !== "unknown" || keyword(word) === "unknown") return { rawSeverity: word };
  const score = own["security-severity"] ?? fields(rule.descriptor.properties)["security-severity"];
  if (tool === "agent-audit-kit" && number(score) === 0.5) return { rawSeverity: text(score), severity: "info" };
  const severity = severityOfScore(number(score));
  if (severity) return { rawSeverity: text(score), severity };
  if (severityOfWord(text(score)) !== "unknown") return { rawSeverity: text(score) };
  // gitleaks rates nothing, and SARIF's default level would be a guess on its behalf.
  return { rawSeverity: tool === "gitleaks" ? text(result.level) : rules.levelOf(result, rule) };
}

function aboutOf(result: Fields, tags: readonly unknown[], context: RunContext): Draft["about"] {
  const { tool } = context;
  if (text(fields(result.partialFingerprints).commitSha) !== undefined) return "history";
  if (isOfAnImage(context)) return "content";
  if (tool === "skillspector" && SKILLSPECTOR_DEPENDENCY_RULES.includes(text(result.ruleId) ?? "")) return "dependency";
  const onlyDependencies = ["osv-scanner", "govulncheck", "grype"].includes(tool) || tool.startsWith("guarddog");
  return onlyDependencies || (tool === "trivy" && tags.includes("vulnerability")) ? "dependency" : undefined;
}

function isSecretTag(tag: unknown): boolean {
  return typeof tag === "string" && (/^(?:hardcoded_)?secrets?$/i.test(tag) || isHardcodedSecretCwe(tag));
}

/** What an image holds is neither a file of the tree nor a dependency of its packages. */
function isOfAnImage({ tool, run }: RunContext): boolean {
  return tool === "trivy" && "imageName" in fields(run.properties);
}

function withHabits({ location, reported }: Place, context: RunContext): Location | undefined {
  const { tool } = context;
  // Some versions drop the skill's folder from a path, and the log does not say which wrote it.
  if (tool === "cisco-skill-scanner") return { ...location, kind: "unreliable" };
  // Its log does not say whether a path is of the tree, of a past commit or of an image.
  if (tool === "trufflehog") return { ...location, kind: "unreliable" };
  if (tool === "govulncheck" || NO_FILE.includes(reported ?? "") || isOfAnImage(context)) return undefined;
  // It writes each path from whichever folder it was given, and the log does not say which.
  if (tool === "gosec" && location.kind === "file") return { ...location, kind: "suffix" };
  if (tool === "skillspector" && location.kind === "file") {
    // Its paths start at the skill's folder, of which a recursive scan gives the end and a single one nothing.
    const skill = text(fields(fields(context.run.properties).recursiveSkill).path);
    return { ...location, kind: "suffix", path: skill === undefined ? location.path : `${skill}/${location.path}` };
  }
  if (tool !== "trivy" || reported === undefined) return location;
  // Its base is the scanned folder, or just file:/// when it does not know that.
  const base = location.path.slice(0, -reported.length);
  return { ...location, path: reported, base: base === "file:///" ? undefined : text(base) };
}
