import type { FileTree } from "../artifact/file-tree.js";
import { ancestorsOf, parentOf } from "../artifact/paths.js";
import type { CheckedFile, CheckerAnswer, Objection } from "../domain/finding.js";
import { describeEvidence, type Manifest } from "../domain/manifest.js";
import { REASON_MEANINGS, REASONS, type Reason, ROLES } from "../domain/reason.js";
import type { ReportedFinding } from "../domain/report.js";
import { matchWholeValues } from "../policy/matchers.js";
import type { Policy } from "../policy/schema.js";
import { FileFacts } from "./file-facts.js";
import { pathRulesOf } from "./roles.js";
import { SecretReader } from "./secrets.js";

/** Raise it whenever the same input can get another answer. */
export const CHECKER_VERSION = "2";

const FILES_SHOWN = 5;
const LACKS_ROLE = new Map(
  ROLES.map((role) => [role, `is not ${REASON_MEANINGS[role].replace(/^The match is in |\.$/g, "")}`]),
);

/** The files that a finding concerns. */
export interface Concern {
  readonly files: readonly string[];
  /** Reported paths that name no file for certain. */
  readonly unresolved: readonly string[];
  readonly inArchive: boolean;
}

/** Key 2's answer, given before the classifier is asked and without knowing its vote. */
export interface Proof extends Pick<CheckerAnswer, "status" | "files"> {
  /** Set when nothing can dismiss the finding, so that it is not sent to the classifier. */
  readonly standing?: Objection;
  /** What is in the way of a dismissal for this reason, or for any if null. The key turns when there is nothing. */
  objectionsTo(reason: Reason | null): Objection[];
}

export function acceptedReasons(proof: Proof): Reason[] {
  if (proof.standing || proof.objectionsTo(null).length > 0) return [];
  return REASONS.filter((reason) => proof.objectionsTo(reason).length === 0);
}

export class Checker {
  readonly #facts: FileFacts;
  readonly #secrets: SecretReader;
  readonly #allowsInstalledPlaceholders: boolean;
  /** The roots of packages that are no targets and hold none. */
  readonly #idlePackages: Set<string>;

  constructor(tree: FileTree, manifest: Manifest, policy: Policy) {
    this.#facts = new FileFacts(tree, manifest, pathRulesOf(policy));
    this.#secrets = new SecretReader(tree, matchWholeValues(policy.placeholders));
    this.#allowsInstalledPlaceholders = policy.placeholdersInInstalledFiles;
    const holdingTargets = new Set(manifest.targets.flatMap(({ root }) => [root, ...ancestorsOf(root)]));
    this.#idlePackages = new Set(manifest.leftOut.map(({ root }) => root).filter((root) => !holdingTargets.has(root)));
  }

  prove(finding: ReportedFinding, concern: Concern): Proof {
    const files = concern.files.map((path) => this.#facts.check(path));
    const installed = files.filter(({ status }) => status === "installed");
    const unknown = files.filter(({ status }) => status === "unknown");
    const deciding = [installed, unknown].find(({ length }) => length > 0) ?? files;
    const isInstalled = installed[0] && objection("installed", installed[0], "is installed");
    const status = statusOf(finding, concern, deciding);
    const shown = deciding.slice(0, FILES_SHOWN);
    const stand = (standing: Objection): Proof => ({ status, files: shown, standing, objectionsTo: () => [standing] });

    const standing = this.#standingAnywhere(finding, concern);
    if (standing) return stand(standing);
    if (isInstalled && !(this.#allowsInstalledPlaceholders && finding.secretRule)) return stand(isInstalled);

    const bars = this.#barsToAnyReason(finding, concern, unknown[0]);
    const placeholderDoubt = this.#secrets.placeholderDoubt(finding, concern.files);
    if (isInstalled && (bars.length > 0 || placeholderDoubt !== undefined)) return stand(isInstalled);

    const misfitOf = (reason: Reason): Objection | undefined => {
      if (reason !== "placeholder_value") return isInstalled ?? this.#missingRole(files, reason);
      return placeholderDoubt === undefined ? undefined : { code: "not_a_placeholder", detail: placeholderDoubt };
    };
    return {
      status,
      files: shown,
      objectionsTo(reason) {
        const misfit = reason && misfitOf(reason);
        return misfit && !bars.some(({ detail }) => detail === misfit.detail) ? [...bars, misfit] : bars;
      },
    };
  }

  /** What makes a finding stand wherever its file lies. */
  #standingAnywhere(finding: ReportedFinding, { files, unresolved }: Concern): Objection | undefined {
    if (finding.about === "history") return { code: "history", detail: "what was committed stays in the history" };
    if (finding.about !== "dependency") {
      return finding.locations.length > 0
        ? undefined
        : { code: "no_file", detail: "the finding names no file in the tree" };
    }
    const resolved = files.length > 0 && unresolved.length === 0;
    const idle = resolved && files.every((path) => this.#idlePackages.has(parentOf(path)));
    return idle
      ? undefined
      : { code: "dependency", detail: "the dependency is installed even where its lockfile is not" };
  }

  #barsToAnyReason(finding: ReportedFinding, concern: Concern, unknown: CheckedFile | undefined): Objection[] {
    const { files, unresolved, inArchive } = concern;
    const bars: Objection[] = [];
    if (unresolved.length > 0 || files.length === 0) {
      bars.push({
        code: "unresolved_path",
        detail: `${unresolved[0] ?? finding.path} names no file in the tree for certain`,
      });
    }
    if (unknown) bars.push(objection("install_unknown", unknown, "may be installed"));
    const opaque = firstWith(
      files,
      (path) => this.#facts.opacity(path) ?? (inArchive ? "holds the reported member" : undefined),
    );
    if (opaque) bars.push({ code: "opaque_file", detail: opaque });
    const provider = opaque ? undefined : this.#secrets.liveProvider(finding, files);
    if (provider) bars.push({ code: "live_secret", detail: `the secret has the token format of ${provider}` });
    const acting = firstWith(files, (path) => this.#facts.acts(path));
    if (acting) bars.push({ code: "reason_mismatch", detail: acting });
    return bars;
  }

  #missingRole(files: readonly CheckedFile[], role: Exclude<Reason, "placeholder_value">): Objection | undefined {
    const misfit = files.find(({ roles }) => !roles.includes(role));
    if (misfit === undefined) return undefined;
    const why = this.#facts.whyDenied(misfit.path, role) ?? LACKS_ROLE.get(role);
    return { code: "reason_mismatch", detail: `${misfit.path} ${why}` };
  }
}

function statusOf(finding: ReportedFinding, concern: Concern, deciding: readonly CheckedFile[]): Proof["status"] {
  const status = deciding[0]?.status;
  if (finding.locations.length === 0) return "no_file";
  if (status === "installed") return status;
  return status === undefined || concern.unresolved.length > 0 ? "unresolved" : status;
}

function objection(code: Objection["code"], { path, evidence: [first] }: CheckedFile, claim: string): Objection {
  return { code, detail: `${path} ${claim}${first ? `: ${describeEvidence(first)}` : ""}` };
}

/** The first file of which something is to be said, and what. */
function firstWith(files: readonly string[], describe: (path: string) => string | undefined): string | undefined {
  for (const path of files) {
    const said = describe(path);
    if (said !== undefined) return `${path} ${said}`;
  }
  return undefined;
}
