import { ROOT } from "../../artifact/paths.js";
import type { Archive } from "../documents/published/index.js";
import { followRawUrls } from "../documents/raw-urls/index.js";
import { installReadmes } from "../documents/readme/index.js";
import type { Release } from "../documents/releases/find.js";
import { releaseFollower } from "../documents/releases/index.js";
import { closureOf, dependencyFinder } from "../routes/dependencies.js";
import type { Found } from "../routes/route.js";
import { remember } from "../tree/remember.js";
import type { Analysis } from "../walk/analysis.js";
import { finishWalk } from "../walk/finish.js";
import { Walk } from "../walk/walk.js";
import type { Plan } from "./plans.js";
import { settle } from "./settle.js";
import { type Summary, summarise } from "./summary.js";
import { NO_TARGET, type Surveyed } from "./survey-data.js";

const BUDGETS_FOR_ALL = 3;

/** What speaks for an install besides its packages. */
export interface Witnesses {
  readonly archives: readonly Archive[];
  readonly releases: readonly Release[];
  readonly hasRole: (path: string) => boolean;
}

/** Walks each install by itself: its packages, their releases and READMEs, its published archive and what all of these fetch. */
export class InstallWalker {
  readonly analysis: Analysis;
  readonly dependenciesOf: (found: Found) => Found[];
  /** The packages that some install holds. */
  readonly reached = new Set<Found>();
  readonly #positions: ReadonlyMap<Found, number>;
  readonly #plans: readonly Plan[];
  readonly #witnesses: Witnesses;
  readonly #followReleases: (found: Found, walk: Walk) => void;
  readonly #hasTarget: boolean;
  readonly #settings = new Map<string, Found[]>();

  constructor(analysis: Analysis, all: readonly Found[], plans: readonly Plan[], witnesses: Witnesses) {
    this.analysis = analysis;
    this.dependenciesOf = dependencyFinder(all);
    this.#positions = new Map(all.map((found, index) => [found, index]));
    this.#plans = plans;
    this.#witnesses = witnesses;
    this.#followReleases = releaseFollower(witnesses.releases, all);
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
    const answer = (plan: Plan, walk: Walk, isAlone = false): Summary => {
      onWalk(walk);
      return (isAlone && this.#settled(plan, walk)) || summarise(plan, walk);
    };
    const summaries = plans.map((plan) => {
      const budget = this.#budget();
      const walk = this.#walk([plan], budget);
      return budget < limit && walk.cause === "too_costly" ? undefined : answer(plan, walk, true);
    });
    const late = plans.filter((_, index) => summaries[index] === undefined);
    const together = late[0] && answer(late[0], this.#walk(late, limit));
    const sameAs = firstPosition + summaries.indexOf(undefined);
    return plans.map(({ own, isUsual, ...identity }, index) => {
      const { facts, ...answers } = summaries[index] ?? (together as Summary);
      const isShared = summaries[index] === undefined && firstPosition + index !== sameAs;
      const install = { ...identity, ...facts };
      return { install, isUsual, own: own.map(this.positionOf), ...(isShared ? { spans: [], sameAs } : answers) };
    });
  }

  /** The install's answers once its published archives have settled what they can. Undefined when that is nothing. */
  #settled(plan: Plan, full: Walk): Summary | undefined {
    const { archives, hasRole } = this.#witnesses;
    const speaking = archives.filter((archive) => archive.speaksFor(plan.own));
    const proofs = speaking.flatMap(({ proof }) => (proof && plan.own.includes(proof.of) ? proof : []));
    if (proofs.length === 0 || proofs.length < speaking.length || full.cause === "crash") return undefined;
    const rest = this.#walk([plan], this.#budget(), proofs[0]?.of);
    const settled = rest.marks.isFull ? undefined : settle(full, rest, proofs, hasRole);
    if (!settled?.size) return undefined;
    const summary = summarise(plan, rest, settled);
    const needsScan = proofs.flatMap(({ generated }) => generated.paths);
    return {
      ...summary,
      facts: { ...summary.facts, settledByArchive: true, ...(needsScan.length > 0 && { needsScan }) },
    };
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

  /** `packed` is a package that its archive stands in for. */
  #walk(plans: readonly Plan[], limit: number, packed?: Found): Walk {
    const own = plans.flatMap((plan) => plan.own);
    // An archive can settle what is unknown, but not what is installed.
    const walk = new Walk(this.analysis, limit, this.#witnesses.archives.length > 0);
    const packages: Found[] = [];
    for (const found of closureOf(own, this.dependenciesOf)) {
      if (walk.isSpent) break;
      packages.push(found);
      this.reached.add(found);
      if (found !== packed) this.#install(found, walk);
    }
    // An image or a bundle builds its packages by itself, and gets nothing from their releases.
    for (const found of packages)
      if (found !== packed && own.some(({ route }) => route === found.route)) this.#followReleases(found, walk);
    for (const found of plans.flatMap(({ root }) => this.#settings.get(root) ?? [])) this.#install(found, walk);
    for (const root of new Set([ROOT, ...packages.map(({ pkg }) => pkg.root)]))
      walk.run({ route: "readme" }, root, "readmes", installReadmes);
    for (const archive of this.#witnesses.archives) if (archive.speaksFor(packages)) archive.addTo(walk);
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
