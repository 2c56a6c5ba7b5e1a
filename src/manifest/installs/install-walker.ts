import { ROOT } from "../../artifact/paths.js";
import type { Archive } from "../documents/published/index.js";
import { followRawUrls } from "../documents/raw-urls/index.js";
import { installReadmes } from "../documents/readme/index.js";
import { closureOf, dependencyFinder } from "../routes/dependencies.js";
import type { Found } from "../routes/route.js";
import { remember } from "../tree/remember.js";
import type { Analysis } from "../walk/analysis.js";
import { finishWalk } from "../walk/finish.js";
import { Walk } from "../walk/walk.js";
import type { Plan } from "./plans.js";
import { type Summary, summarise } from "./summary.js";
import { NO_TARGET, type Surveyed } from "./survey-data.js";

const BUDGETS_FOR_ALL = 3;

/** Walks each install by itself: its packages, their READMEs, its published archive and what all of these fetch. */
export class InstallWalker {
  readonly analysis: Analysis;
  readonly dependenciesOf: (found: Found) => Found[];
  /** The packages that some install holds. */
  readonly reached = new Set<Found>();
  readonly #positions: ReadonlyMap<Found, number>;
  readonly #plans: readonly Plan[];
  readonly #archives: readonly Archive[];
  readonly #hasTarget: boolean;
  readonly #settings = new Map<string, Found[]>();

  constructor(analysis: Analysis, all: readonly Found[], plans: readonly Plan[], archives: readonly Archive[]) {
    this.analysis = analysis;
    this.dependenciesOf = dependencyFinder(all);
    this.#positions = new Map(all.map((found, index) => [found, index]));
    this.#plans = plans;
    this.#archives = archives;
    this.#hasTarget = plans.some(({ own, isUsual }) => isUsual && own.some(({ pkg }) => !pkg.addsOnly));
  }

  readonly positionOf = (found: Found): number => this.#positions.get(found) as number;

  /** Launches come last, since a README's commands count only if another install holds it. */
  walkAll(): Surveyed[] {
    const launches = this.#plans.filter(({ route }) => route === "launch");
    const commands = launches.flatMap(({ own }) => own);
    // A command such as `npx server` is no way to install, but its settings are read with the package beside them.
    const idle = new Set(commands.filter((found) => !found.pkg.onlyWith && !this.#startsCode(found)));
    for (const found of idle) remember(this.#settings, found.pkg.root, () => []).push(found);

    const { tree } = this.analysis;
    const unseen = new Set(commands.flatMap(({ pkg }) => (pkg.onlyWith ? tree.indexOf(pkg.onlyWith) : [])));
    const others = this.#survey(
      this.#plans.filter(({ route }) => route !== "launch"),
      0,
      ({ marks }) => {
        for (const index of unseen) if (marks.isInstalled(index)) unseen.delete(index);
      },
    );
    const counts = (found: Found): boolean => {
      const { onlyWith } = found.pkg;
      return onlyWith ? !unseen.has(tree.indexOf(onlyWith)) && this.#startsCode(found) : !idle.has(found);
    };
    const started = launches.map((plan) => ({ ...plan, own: plan.own.filter(counts) }));
    return [
      ...others,
      ...this.#survey(
        started.filter(({ own }) => own.length > 0),
        others.length,
      ),
    ];
  }

  /** Those that run out of a shared budget are walked together, and each is taken to hold what any of them does. */
  #survey(plans: readonly Plan[], firstPosition: number, onWalk: (walk: Walk) => void = () => {}): Surveyed[] {
    const { limit } = this.analysis.tree.meter;
    const answer = (plan: Plan, walk: Walk): Summary => {
      onWalk(walk);
      return summarise(plan, walk);
    };
    const summaries = plans.map((plan) => {
      const budget = this.#budget();
      const walk = this.#walk([plan], budget);
      return budget < limit && walk.cause === "too_costly" ? undefined : answer(plan, walk);
    });
    const late = plans.filter((_, index) => summaries[index] === undefined);
    const together = late[0] && answer(late[0], this.#walk(late, limit));
    const sameAs = firstPosition + summaries.indexOf(undefined);
    return plans.map(({ own, isUsual, ...identity }, index) => {
      const { facts, ...answers } = summaries[index] ?? (together as Summary);
      const isShared = summaries[index] === undefined && firstPosition + index !== sameAs;
      const install = { ...identity, offeredBy: [], ...facts };
      return { install, isUsual, own: own.map(this.positionOf), ...(isShared ? { spans: [], sameAs } : answers) };
    });
  }

  /** Each install has a budget of its own, until they have spent several between them. The rest then share one. */
  #budget(): number {
    const { total, limit } = this.analysis.tree.meter;
    return total < BUDGETS_FOR_ALL * limit ? limit : limit / this.#plans.length;
  }

  /** Whether a launch command reaches any file but the one that holds it. */
  #startsCode(found: Found): boolean {
    const walk = new Walk(this.analysis, this.#budget());
    this.#install(found, walk);
    return walk.marks.isFull || walk.marks.order.length > 1;
  }

  #walk(plans: readonly Plan[], limit: number): Walk {
    const own = plans.flatMap((plan) => plan.own);
    const walk = new Walk(this.analysis, limit);
    const packages: Found[] = [];
    for (const found of closureOf(own, this.dependenciesOf)) {
      if (walk.isSpent) break;
      packages.push(found);
      this.reached.add(found);
      this.#install(found, walk);
    }
    for (const found of plans.flatMap(({ root }) => this.#settings.get(root) ?? [])) this.#install(found, walk);
    for (const root of new Set([ROOT, ...packages.map(({ pkg }) => pkg.root)]))
      walk.run({ route: "readme" }, root, "readmes", installReadmes);
    for (const archive of this.#archives) if (archive.speaksFor(packages)) archive.addTo(walk);
    if (!this.#hasTarget && own.every(({ pkg }) => pkg.addsOnly))
      walk.run({ route: "tree" }, ROOT, "no target", (ledger) => ledger.unknown(ROOT, NO_TARGET, "not_modelled"));
    followRawUrls(walk);
    finishWalk(walk);
    return walk;
  }

  #install(found: Found, walk: Walk): void {
    const { route, pkg } = found;

    walk.run({ route, target: pkg.root }, pkg.root, `package ${this.positionOf(found)}`, (ledger) =>
      pkg.install(ledger),
    );
  }
}
