import {
  type Evidence,
  type InstallStatus,
  type LeftOut,
  type Manifest,
  type ManifestFile,
  ROUTES,
  type RouteName,
  type Target,
} from "../domain/manifest.js";
import { NO_TARGET, type Survey, type Surveyed } from "./installs/survey-data.js";
import { closureOf } from "./routes/dependencies.js";
import { type Answer, evidenceReader } from "./walk/evidence.js";

const ROUTE_NAMES: ReadonlySet<string> = new Set(ROUTES);
const RANKS: Readonly<Record<InstallStatus, number>> = { outside: 0, unknown: 1, installed: 2 };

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
  readonly #paths: readonly string[];
  readonly #evidenceOf: (answer: number) => Evidence;

  constructor(survey: Survey, paths: readonly string[]) {
    this.survey = survey;
    this.#paths = paths;
    this.#evidenceOf = evidenceReader(survey);
  }

  /** One install's answer for one file. An outside file that lies beyond its folder has no evidence. */
  answerOf(install: number, file: number): { status: InstallStatus; evidence?: Evidence } {
    const { spans, rest } = this.survey.installs[this.#holderOf(install)] as Surveyed;
    let [low, high] = [0, spans.length / 3];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((spans[middle * 3 + 1] as number) <= file) low = middle + 1;
      else high = middle;
    }
    const answer = (spans[low * 3] ?? Number.POSITIVE_INFINITY) <= file ? spans[low * 3 + 2] : rest;
    if (answer === undefined) return { status: "outside" };
    return { status: (this.survey.answers[answer] as Answer).status, evidence: this.#evidenceOf(answer) };
  }

  /** What these installs hold together. */
  manifest(chosen: readonly number[]): Manifest {
    const { installs, packages, publishedOnly } = this.survey;
    const packagesOf = (some: readonly Surveyed[]): Set<number> =>
      new Set(
        closureOf(
          some.flatMap(({ own }) => own),
          (index) => packages[index]?.dependencies ?? [],
        ),
      );
    const isChosen = new Set(chosen);
    const held = packagesOf(installs.filter((_, index) => isChosen.has(index)));
    const usual = packagesOf(installs.filter(({ isUsual }) => isUsual));

    const targets = new Map<string, Target>();
    const leftOut: LeftOut[] = [];
    for (const [index, { isTarget, dependencies: _, whyNot, ...target }] of packages.entries()) {
      const byCaller = usual.has(index);
      const why = byCaller ? "the caller's choice of installs, routes or targets leaves it out" : whyNot;
      if (!held.has(index) && why !== undefined) leftOut.push({ ...target, why, byCaller });
      else if (held.has(index) && isTarget) targets.set(`${target.route} ${target.root}`, target as Target);
    }
    return {
      installs: installs.map(({ install }, index) => ({ ...install, chosen: isChosen.has(index) })),
      targets: [...targets.values()],
      leftOut,
      publishedOnly,
      files: this.#files(chosen),
    };
  }

  /** A file has the worst status that any install gives it, with the first evidence of each route. */
  #files(chosen: readonly number[]): ManifestFile[] {
    if (chosen.length === 0) {
      const evidence: Evidence[] = [{ route: "tree", ...NO_TARGET, cause: "not_modelled" }];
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

function fileOf({ status, evidence }: Combined, installs: number): Omit<ManifestFile, "path"> {
  if (status === "outside") return { status, evidence: [...evidence, ...elsewhere(installs, evidence.length)] };
  const { route } = evidence[0] as Evidence;
  const isAlone = status === "installed" && evidence.length === 1 && ROUTE_NAMES.has(route);
  return { status, evidence, ...(isAlone && { onlyRoute: route as RouteName }) };
}

/** One line for all the installs whose folders do not hold the file. */
function elsewhere(installs: number, holders: number): Evidence[] {
  const count = installs - holders;
  if (count === 0) return [];
  const other = holders > 0 ? "other " : "";
  const rule =
    count === 1
      ? `is not in the folder of the one ${other}target, which does not refer to it`
      : `is in the folder of none of the ${count} ${other}targets, and none refers to it`;
  return [{ route: "tree", rule }];
}
