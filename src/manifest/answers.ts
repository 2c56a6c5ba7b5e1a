import {
  type Evidence,
  type Install,
  type InstallStatus,
  type LeftOut,
  type Manifest,
  type ManifestFile,
  ROUTES,
  type RouteName,
  type Target,
} from "../domain/manifest.js";
import { packageUrlOf } from "../domain/package-url.js";
import { type Contents, extendRuns } from "../domain/proof.js";
import { NO_TARGET, type Survey, type Surveyed } from "./installs/survey-data.js";
import { closureOf } from "./routes/dependencies.js";
import { remember } from "./tree/remember.js";
import { type Answer, evidenceReader } from "./walk/evidence.js";

const ROUTE_NAMES: ReadonlySet<string> = new Set(ROUTES);
export const STATUSES: readonly InstallStatus[] = ["outside", "unknown", "installed"];
export const RANKS: Readonly<Record<InstallStatus, number>> = { outside: 0, unknown: 1, installed: 2 };

/** The answer where no install counts, or for a path that the tree does not list. */
const NOTHING_KNOWN = -1;
const NO_TARGET_EVIDENCE: Evidence = { route: "tree", ...NO_TARGET, cause: "not_modelled" };

/** The answers that some installs give for a file. Files with the same answers end at the same node. */
interface Combined {
  readonly status: InstallStatus;
  readonly evidence: Evidence[];
  readonly next: Map<number, Combined>;
  file?: Omit<ManifestFile, "path">;
}

/** Reads a survey. Installs are named by their positions in it, and files by theirs in the tree's paths. */
export class Answers {
  readonly survey: Survey;
  /** With their package URLs. */
  readonly installs: readonly Install[];
  readonly #changes = new Map<number, number[]>();
  #firstLike: Int32Array | undefined;
  readonly #paths: readonly string[];
  readonly #evidenceOf: (answer: number) => Evidence;

  constructor(survey: Survey, paths: readonly string[]) {
    this.survey = survey;
    this.installs = survey.installs.map(({ install }) => {
      const purl = packageUrlOf(install);
      return purl === undefined ? install : { ...install, purl };
    });
    this.#paths = paths;
    this.#evidenceOf = evidenceReader(survey);
  }

  /** One install's answer for one file. An outside file that lies beyond its folder has no evidence. */
  answerOf(install: number, file: number): { status: InstallStatus; evidence?: Evidence } {
    const answer = this.answerAt(install, file);
    return { status: this.statusOf(install, file), ...(answer !== undefined && { evidence: this.evidenceOf(answer) }) };
  }

  statusOf(install: number, file: number): InstallStatus {
    const answer = this.answerAt(install, file);
    return answer === undefined ? "outside" : (this.survey.answers[answer]?.status ?? "unknown");
  }

  evidenceOf(answer: number): Evidence {
    return answer === NOTHING_KNOWN ? NO_TARGET_EVIDENCE : this.#evidenceOf(answer);
  }

  /** A position in the survey's answers. */
  answerAt(install: number, file: number): number | undefined {
    const surveyed = this.survey.installs[this.#holderOf(install)];
    if (surveyed === undefined || !(file >= 0)) return NOTHING_KNOWN;
    const { spans, rest } = surveyed;
    let [low, high] = [0, spans.length / 3];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((spans[middle * 3 + 1] as number) <= file) low = middle + 1;
      else high = middle;
    }
    return (spans[low * 3] ?? Number.POSITIVE_INFINITY) <= file ? spans[low * 3 + 2] : rest;
  }

  /** The first file of which every install says the same as of this one. */
  firstLike(file: number): number {
    this.#firstLike ??= this.#classes((answer) => answer);
    return this.#firstLike[file] ?? file;
  }

  /** The installs that answer for a file otherwise than the one before them. */
  changesOf(file: number): readonly number[] {
    return remember(this.#changes, file, () => {
      const answers = this.installs.map((_, install) => this.answerAt(install, file));
      return [...answers.keys()].filter((install) => install > 0 && answers[install] !== answers[install - 1]);
    });
  }

  /** What these installs hold together. */
  manifest(chosen: readonly number[]): Manifest {
    const isChosen = new Set(chosen);
    return {
      installs: this.installs.map((install, index) => ({ ...install, chosen: isChosen.has(index) })),
      ...packagesHeldBy(this.survey, chosen),
      publishedOnly: this.survey.publishedOnly,
      files: this.files(chosen),
    };
  }

  /** All that a result needs to sum up the manifest of any choice. */
  contents(): Contents {
    const { installs, packages, answers } = this.survey;
    const sizes = new Map<number, number>();
    for (const first of this.#classes((answer) => RANKS[(answers[answer] as Answer).status]))
      sizes.set(first, (sizes.get(first) ?? 0) + 1);
    return {
      packages: packages.map(({ dependencies, ...rest }) => ({ ...rest, dependencies: [...dependencies] })),
      installs: installs.map(({ own, isUsual }) => ({ own: [...own], isUsual })),
      files: [...sizes].map(([file, count]) => {
        const statuses: number[] = [];
        for (const install of installs.keys()) extendRuns(statuses, RANKS[this.statusOf(install, file)], install + 1);
        return { count, statuses };
      }),
    };
  }

  /** For each file, the first whose answers are of the same kind under every install. */
  #classes(kindOf: (answer: number) => number): Int32Array {
    const classes = new Int32Array(this.#paths.length);
    let made = 0;
    for (const { spans } of this.survey.installs) {
      const splits = new Map<number, Map<number, number>>();
      for (let at = 0; at < spans.length; at += 3) {
        const split = remember(splits, kindOf(spans[at + 2] as number), () => new Map());
        for (let file = spans[at] as number; file < (spans[at + 1] as number); file++) {
          const before = classes[file] as number;
          if (!split.has(before)) split.set(before, ++made);
          classes[file] = split.get(before) as number;
        }
      }
    }
    const firsts = new Map<number, number>();
    return classes.map((kind, file) => remember(firsts, kind, () => file));
  }

  /** A file has the worst status that any install gives it, with the first evidence of each route. */
  files(chosen: readonly number[]): ManifestFile[] {
    if (chosen.length === 0) {
      const evidence: Evidence[] = [NO_TARGET_EVIDENCE];
      return this.#paths.map((path) => ({ path, status: "unknown", evidence }));
    }
    const nodes = new Array<Combined>(this.#paths.length).fill({ status: "outside", evidence: [], next: new Map() });
    const added = new Set<string>();
    const add = (start: number, end: number, answer: number): void => {
      const { status, route } = this.survey.answers[answer] as Answer;
      const isRepeat =
        status !== "outside" && end - start > 1 && added.size === added.add(`${status} ${route} ${start} ${end}`).size;
      for (let index = start; index < end && !isRepeat; index++) {
        const node = nodes[index] as Combined;
        nodes[index] = node.next.get(answer) ?? this.#extend(node, answer);
      }
    };
    for (const install of new Set(chosen.map((each) => this.#holderOf(each)))) {
      const { spans, rest } = this.survey.installs[install] as Surveyed;
      for (let at = 0; at < spans.length; at += 3) add(...(spans.slice(at, at + 3) as [number, number, number]));
      if (rest !== undefined) add(0, nodes.length, rest);
    }
    return this.#paths.map((path, index) => {
      const node = nodes[index] as Combined;
      node.file ??= fileOf(node, chosen.length);
      return { path, ...node.file };
    });
  }

  #holderOf(install: number): number {
    return this.survey.installs[install]?.sameAs ?? install;
  }

  #extend(node: Combined, answer: number): Combined {
    const { status, route } = this.survey.answers[answer] as Answer;
    const isNew = status === "outside" || !node.evidence.some((evidence) => evidence.route === route);
    const earlier = status === node.status ? node.evidence : [];
    const changes = status === node.status ? isNew : RANKS[status] > RANKS[node.status];
    const next = changes ? { status, evidence: [...earlier, this.#evidenceOf(answer)], next: new Map() } : node;
    node.next.set(answer, next);
    return next;
  }
}

/** The packages that these installs hold as targets, and those that they leave out. */
export function packagesHeldBy(
  { installs, packages }: Contents | Survey,
  chosen: readonly number[],
): Pick<Manifest, "targets" | "leftOut"> {
  const packagesOf = (counts: (install: number) => boolean | undefined): Set<number> =>
    new Set(
      closureOf(
        installs.flatMap(({ own }, index) => (counts(index) ? own : [])),
        (index) => packages[index]?.dependencies ?? [],
      ),
    );
  const isChosen = new Set(chosen);
  const held = packagesOf((index) => isChosen.has(index));
  const usual = packagesOf((index) => installs[index]?.isUsual);

  const targets = new Map<string, Target>();
  const leftOut: LeftOut[] = [];
  for (const [index, { isTarget, dependencies: _, whyNot, ...target }] of packages.entries()) {
    const byCaller = usual.has(index);
    const why = byCaller ? "the caller's choice of installs, routes or targets leaves it out" : whyNot;
    if (!held.has(index) && why !== undefined) leftOut.push({ ...target, why, byCaller });
    else if (held.has(index) && isTarget) targets.set(`${target.route} ${target.root}`, target as Target);
  }
  return { targets: [...targets.values()], leftOut };
}

function fileOf({ status, evidence }: Combined, installs: number): Omit<ManifestFile, "path"> {
  if (status === "outside") return { status, evidence: [...evidence, ...elsewhere(installs, evidence.length)] };
  const { route } = evidence[0] as Evidence;
  const isAlone = status === "installed" && evidence.length === 1 && ROUTE_NAMES.has(route);
  return { status, evidence, ...(isAlone && { onlyRoute: route as RouteName }) };
}

/** One line for all the installs whose folders do not hold the file. */
export function elsewhere(installs: number, holders: number): Evidence[] {
  const count = installs - holders;
  if (count === 0) return [];
  const other = holders > 0 ? "other " : "";
  const rule =
    count === 1
      ? `is not in the folder of the one ${other}target, which does not refer to it`
      : `is in the folder of none of the ${count} ${other}targets, and none refers to it`;
  return [{ route: "tree", rule }];
}
