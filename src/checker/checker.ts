import type { FileTree } from "../artifact/file-tree.js";
import { parentOf } from "../artifact/paths.js";
import { acceptsAny, type Bar, FILES_SHOWN, type Proof } from "../domain/proof.js";
import { REASON_MEANINGS, REASONS, ROLES, type Role } from "../domain/reason.js";
import type { ReportedFinding } from "../domain/report.js";
import type { Answers } from "../manifest/answers.js";
import { remember } from "../manifest/tree/remember.js";
import { matchWholeValues } from "../policy/matchers.js";
import type { Policy } from "../policy/schema.js";
import { FileFacts } from "./file-facts.js";
import { pathRulesOf } from "./roles.js";
import { SecretReader } from "./secrets.js";

/** Raise it whenever the same input can get another answer. */
export const CHECKER_VERSION = "2";

const LACKS_ROLE = new Map(
  ROLES.map((role) => [role, `is not ${REASON_MEANINGS[role].replace(/^The match is in |\.$/g, "")}`]),
);
const HISTORY: Bar = { code: "history", detail: "what was committed stays in the history" };
const NO_FILE: Bar = { code: "no_file", detail: "the finding names no file in the tree" };
const DEPENDENCY: Bar = { code: "dependency", detail: "the dependency is installed even where its lockfile is not" };
const NO_ROLE = "has no role under the policy, such as docs, test or tooling";

/** The files that a finding concerns. */
export interface Concern {
  readonly files: readonly string[];
  /** Reported paths that name no file for certain. */
  readonly unresolved: readonly string[];
  readonly inArchive: boolean;
}

/** Key 2's answers, given without knowing the classifier's vote. Each holds for the installs up to its `end`. */
export type Proofs = readonly { readonly proof: Proof; readonly end: number }[];

/** How some installs see a concern's files. */
interface Sight {
  /** The files with the worst status. */
  readonly deciding: Proof["files"];
  readonly misfits: Proof["misfits"];
  /** Whether the files lie beside packages that are no targets and hold none. */
  readonly isIdle: boolean;
}
type Sights = readonly { readonly sight: Sight; readonly end: number }[];

export class Checker {
  readonly #answers: Answers;
  readonly #columns: number;
  readonly #facts: FileFacts;
  readonly #secrets: SecretReader;
  readonly #allowsInstalledPlaceholders: boolean;
  readonly #known = new Map<Concern | string, { sights: Map<boolean, Sights>; proofs: Map<string, Proofs> }>();

  /** With `forNone`, one more answer follows the last install's: the one for no install at all. */
  constructor(tree: FileTree, answers: Answers, policy: Policy, forNone = false) {
    this.#answers = answers;
    this.#columns = answers.survey.installs.length + Number(forNone);
    this.#facts = new FileFacts(tree, answers, pathRulesOf(policy));
    this.#secrets = new SecretReader(tree, matchWholeValues(policy.placeholders));
    this.#allowsInstalledPlaceholders = policy.placeholdersInInstalledFiles;
  }

  /** Findings that are alike to the checker get the same object. */
  prove(finding: ReportedFinding, concern: Concern): Proofs {
    const isDependency = finding.about === "dependency";
    const [only] = concern.files;
    const isPlain =
      only !== undefined && concern.files.length === 1 && concern.unresolved.length === 0 && !isDependency;
    const known = remember(this.#known, (isPlain && this.#facts.kindOf(only)) || concern, () => ({
      sights: new Map(),
      proofs: new Map(),
    }));
    const sights: Sights = remember(known.sights, isDependency, () => this.#sightsOf(concern, isDependency));
    const isInstalled = ({ deciding }: Sight): boolean => deciding[0]?.status === "installed";
    const mayBeExcused = this.#allowsInstalledPlaceholders && finding.secretRule;
    const everywhere =
      finding.about === "history" ? HISTORY : isDependency || finding.locations[0] ? undefined : NO_FILE;
    const standingOf = (sight: Sight): Bar | undefined =>
      everywhere ?? (isDependency && !sight.isIdle ? DEPENDENCY : undefined);

    // Files are read only where that can change an answer.
    const isHeld = sights.some(({ sight }) => standingOf(sight) || isInstalled(sight));
    const open = sights.filter(({ sight }) => !standingOf(sight) && (mayBeExcused || !isInstalled(sight)));
    const doubt = open.length > 0 ? this.#secrets.placeholderDoubt(finding, concern.files) : "";
    const mayFit = ({ sight }: Sights[number]): boolean =>
      doubt === undefined || (sight.deciding[0]?.status === "outside" && ROLES.some((role) => !sight.misfits[role]));
    const isWorthReading = !isHeld || open.some(mayFit);
    const bars = isWorthReading ? this.#barsToAnyReason(finding, concern) : undefined;

    const key = JSON.stringify([everywhere?.code, isDependency, !finding.locations[0], mayBeExcused, doubt, bars]);
    return remember(known.proofs, key, () => {
      // A placeholder that is excused in an installed file is excused in one that only may be installed.
      const isExcused =
        mayBeExcused && doubt === undefined && bars?.length === 0 && sights.some(({ sight }) => isInstalled(sight));
      const standsSomewhere = isExcused ? sights.some(({ sight }) => standingOf(sight)) : isHeld;
      const proofOf = (sight: Sight): Proof => {
        const { deciding: files } = sight;
        const status = statusOf(finding, concern, files);
        const stand = (standing: Bar): Proof => ({ status, standing, bars: [], misfits: {}, files });
        const held = holdingOf(sight);
        const standing = standingOf(sight) ?? (isInstalled(sight) && !isExcused ? held : undefined);
        if (standing) return stand(standing);
        const proof = bars && { status, ...rulingOf(sight, bars, doubt, isExcused), files };
        if (proof && (!standsSomewhere || acceptsAny(proof))) return proof;
        return stand(
          held ?? (status === "outside" ? elsewhere(sight, bars) : unresolvedIn(finding, concern, "install_unknown")),
        );
      };
      const proofs = new Map<Sight, Proof>();
      return sights.map(({ sight, end }) => ({ proof: remember(proofs, sight, () => proofOf(sight)), end }));
    });
  }

  /** Installs that answer alike for the concern's files, and for the READMEs that name them, share one sight. */
  #sightsOf({ files, unresolved }: Concern, isDependency: boolean): Sights {
    const readmes = files.flatMap((path) => this.#facts.readmesNaming(path));
    const telling = this.#facts.representatives([...files, ...readmes]);
    const isResolved = files.length > 0 && unresolved.length === 0;
    const known = new Map<string, Sight>();
    return this.#endsOf(telling, isDependency).map((end) => {
      const install = end - 1;
      const isIdle = isDependency && isResolved && files.every((path) => this.#facts.isIdle(install, parentOf(path)));
      const key = `${isIdle} ${telling.map((file) => this.#answers.answerAt(install, file))}`;
      return { sight: remember(known, key, () => this.#sight(install, files, isIdle)), end };
    });
  }

  #endsOf(files: readonly number[], eachAlone: boolean): number[] {
    if (eachAlone) return Array.from({ length: this.#columns }, (_, install) => install + 1);
    const ends = new Set([this.#answers.survey.installs.length, this.#columns]);
    for (const file of files) for (const change of this.#answers.changesOf(file)) ends.add(change);
    return [...ends].filter((end) => end > 0).sort((a, b) => a - b);
  }

  #sight(install: number, paths: readonly string[], isIdle: boolean): Sight {
    const files = paths.map((path, file) => ({ file, ...this.#facts.check(install, path) }));
    const worst = ["installed", "unknown"].find((wanted) => files.some(({ status }) => status === wanted));
    const deciding = files.filter(({ status }) => status === (worst ?? "outside")).slice(0, FILES_SHOWN);
    const misfits: Proof["misfits"] = {};
    for (const role of worst === "installed" ? [] : ROLES) {
      const file = files.findIndex(({ roles }) => !roles.includes(role));
      if (file >= 0) misfits[role] = this.#misfit(install, paths, file, role);
    }
    return { deciding, misfits, isIdle };
  }

  #misfit(install: number, paths: readonly string[], file: number, role: Role): Bar {
    const detail = this.#facts.whyDenied(install, paths[file] as string, role) ?? (LACKS_ROLE.get(role) as string);
    return { code: "reason_mismatch", detail, file };
  }

  /** Those that hold under every install. */
  #barsToAnyReason(finding: ReportedFinding, concern: Concern): Bar[] {
    const { files, unresolved, inArchive } = concern;
    const opaque = firstWith(
      files,
      "opaque_file",
      (path) => this.#facts.opacity(path) ?? (inArchive ? "holds the reported member" : undefined),
    );
    const provider = opaque || finding.verified ? undefined : this.#secrets.liveProvider(finding, files);
    const bars: (Bar | undefined)[] = [
      unresolved.length > 0 || files.length === 0 ? unresolvedIn(finding, concern, "unresolved_path") : undefined,
      opaque,
      finding.verified ? { code: "live_secret", detail: "a scanner verified that a secret here works" } : undefined,
      provider ? { code: "live_secret", detail: `the secret has the token format of ${provider}` } : undefined,
      firstWith(files, "reason_mismatch", (path) => this.#facts.acts(path)),
    ];
    return bars.filter((bar) => bar !== undefined);
  }
}

function rulingOf(
  sight: Sight,
  common: readonly Bar[],
  placeholderDoubt: string | undefined,
  isExcused: boolean,
): Pick<Proof, "bars" | "misfits"> {
  const held = holdingOf(sight);
  const bars = [...common];
  if (held && !isExcused) bars.splice(bars[0]?.code === "unresolved_path" ? 1 : 0, 0, held);
  const misfits: Proof["misfits"] = {};
  for (const reason of REASONS) {
    const misfit: Bar | undefined =
      reason !== "placeholder_value"
        ? ((isExcused ? held : undefined) ?? sight.misfits[reason])
        : placeholderDoubt === undefined
          ? undefined
          : { code: "not_a_placeholder", detail: placeholderDoubt };
    if (misfit && !bars.some(({ detail, file }) => detail === misfit.detail && file === misfit.file))
      misfits[reason] = misfit;
  }
  return { bars, misfits };
}

/** Why no reason fits files that are outside this install and inside another. */
function elsewhere({ misfits }: Sight, bars: readonly Bar[] = []): Bar {
  const denied = ROLES.find((role) => misfits[role] && misfits[role].detail !== LACKS_ROLE.get(role));
  const [file, ...others] = new Set(ROLES.map((role) => misfits[role]?.file));
  const roleless = others.length === 0 ? { detail: NO_ROLE, file } : { detail: "no one reason fits all its files" };
  return { ...(bars[0] ?? (denied && misfits[denied]) ?? roleless), code: "elsewhere" };
}

/** That a file is installed, or may be. */
function holdingOf({ deciding: [first] }: Sight): Bar | undefined {
  if (first === undefined || first.status === "outside") return undefined;
  return first.status === "installed"
    ? { code: "installed", detail: "is installed", file: first.file }
    : { code: "install_unknown", detail: "may be installed", file: first.file };
}

function unresolvedIn(finding: ReportedFinding, { unresolved }: Concern, code: Bar["code"]): Bar {
  return { code, detail: `${unresolved[0] ?? finding.path} names no file in the tree for certain` };
}

function statusOf(finding: ReportedFinding, concern: Concern, deciding: Proof["files"]): Proof["status"] {
  const status = deciding[0]?.status;
  if (finding.locations.length === 0) return "no_file";
  if (status === "installed") return status;
  return status === undefined || concern.unresolved.length > 0 ? "unresolved" : status;
}

/** The first file of which something is to be said, and what. */
function firstWith(
  files: readonly string[],
  code: Bar["code"],
  describe: (path: string) => string | undefined,
): Bar | undefined {
  for (const [file, path] of files.entries()) {
    const detail = describe(path);
    if (detail !== undefined) return { code, detail, file };
  }
  return undefined;
}
