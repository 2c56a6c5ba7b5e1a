import type { Finding } from "../domain/finding.js";
import { installLabels, prominence } from "../domain/install-label.js";
import { DOUBT_MEANINGS, type Step } from "../domain/manifest.js";
import { countOutcomes, type Headline, type InstallVerdict, type Source } from "../domain/result.js";
import { counted } from "../reports/caveats.js";
import { noPlaces, placeOf } from "./tally-installs.js";

/** Fewer dismissals than this share of the findings, or than half of another install's, want an explanation. */
const LITTLE = 0.2;
/** The routes whose published archives the checker reads. */
const ARCHIVED: readonly string[] = ["npm", "python", "cargo", "mcpb"];
const UNSETTLED =
  "A published archive settles only doubts about the build, and only with the source's name and version and no generated binary.";

type Overall = Omit<Headline, "why" | "suggested">;
type Labelled = InstallVerdict & { readonly label: string };

/** The overall verdict in a few numbers and, when little is dismissed, why. */
export function headlineOf(
  findings: readonly Finding[],
  installs: readonly InstallVerdict[],
  sources: readonly Source[],
): Headline {
  const overall: Overall = {
    counts: countOutcomes(findings),
    findings: noPlaces(),
    criticals: noPlaces(),
    dismissible: 0,
  };
  for (const { checker, code, severity } of findings) {
    const place = placeOf(checker.status, code);
    overall.findings[place]++;
    if (severity === "critical") overall.criticals[place]++;
    if (checker.accepts.length > 0) overall.dismissible++;
  }
  const labels = installLabels(installs);
  const labelled = installs.map((install, at) => ({ ...install, label: labels[at] as string }));
  const better = betterInstall(labelled, sources, findings);
  const { total, dismissed } = overall.counts;
  const isLittle = dismissed < total * LITTLE || dismissed * 2 < (better?.counts.dismissed ?? 0);
  if (!isLittle) return { ...overall, why: null, suggested: null };
  const silence = findings.some(({ code }) => code === "no_model") ? "no model was asked" : "the model did not answer";
  return {
    ...overall,
    why: [causeOf(overall, labelled, sources, silence), better && whatChanges(better)].filter(Boolean).join(" "),
    suggested: better ? { source: better.source, id: better.id } : null,
  };
}

/** Of those that would dismiss more by themselves, the one that users most likely get. */
function betterInstall(
  installs: readonly Labelled[],
  sources: readonly Source[],
  findings: readonly Finding[],
): Labelled | undefined {
  const gains = sources.flatMap(({ name }) => {
    const own = installs.filter(({ source }) => source === name);
    const now = findings.filter(({ source, checker }) => source === name && checker.accepts.length > 0).length;
    return own.filter(({ dismissible }) => dismissible > now);
  });
  const most = gains.reduce((most, { dismissible }) => Math.max(most, dismissible), 0);
  return gains
    .filter(({ dismissible }) => dismissible * 2 >= most)
    .sort((a, b) => prominence(b) - prominence(a) || b.dismissible - a.dismissible)[0];
}

function whatChanges({ label, counts: { dismissed }, dismissible }: Labelled): string {
  return dismissed > 0
    ? `For the ${label}, ${dismissed} of these ${dismissed === 1 ? "is" : "are"} dismissed.`
    : `For the ${label}, the checker would accept a reason for ${dismissible} of these.`;
}

function causeOf(overall: Overall, installs: readonly Labelled[], sources: readonly Source[], silence: string): string {
  const { counts, findings, dismissible } = overall;
  const [strictest] = installs
    .filter(({ chosen }) => chosen)
    .sort((a, b) => a.findings.outside - b.findings.outside || Number(!a.whole) - Number(!b.whole));
  if (dismissible >= counts.total * LITTLE && counts.dismissed * 2 < dismissible) {
    const rest = counts.notReviewed * 2 < dismissible ? "the model named no reason that fits most" : silence;
    return `The checker would accept a reason for ${counted(dismissible, "finding")}, but ${rest}.`;
  }
  if (findings.general * 2 > counts.total)
    return `${ofAll(findings.general, overall)} the artifact as a whole or its history, and no file in it.`;
  if (strictest === undefined) return "No way to install counts, so no file can be proved outside.";
  if (strictest.whole) return `The ${strictest.label} is the whole repository${inBrackets(strictest.whole)}.`;
  if (findings.undecided > 0 && findings.undecided * 2 >= findings.inside) {
    const [doubted] = installs
      .filter(({ chosen, doubts }) => chosen && doubts.length > 0)
      .sort((a, b) => b.findings.undecided - a.findings.undecided);
    if (doubted) return doubtOf(doubted, sources);
    if (findings.undecided >= findings.inside)
      return `${ofAll(findings.undecided, overall)} paths that name no file in the tree for certain.`;
  }
  if (findings.outside > findings.inside)
    return `${ofAll(findings.outside, overall)} files that are not installed, but no reason to dismiss fits most of them.`;
  const isAlone = strictest.findings.inside === findings.inside;
  return `${ofAll(findings.inside, overall)} what ${isAlone ? `the ${strictest.label} installs` : "is installed"}.`;
}

function doubtOf(
  { label, route, source, doubts, files, settledByArchive }: Labelled,
  sources: readonly Source[],
): string {
  const { evidence } = doubts[0] as Labelled["doubts"][number];
  const place = [evidence, ...(evidence.via ?? []).toReversed()].find(({ file }) => file !== undefined) ?? evidence;
  const cause = DOUBT_MEANINGS[evidence.cause ?? "possible"];
  const doubt = `The ${label} may hold ${counted(files.unknown, "more file")}, since ${cause}${inBrackets(place)}`;
  if (!ARCHIVED.includes(route) || settledByArchive) return `${doubt}.`;
  const isUntried = sources.some(({ name, settings }) => name === source && settings.published === 0);
  return isUntried
    ? `${doubt}; if that is in its build, its published archive would settle it.`
    : `${doubt}. ${UNSETTLED}`;
}

function ofAll(count: number, { counts: { total } }: Overall): string {
  if (count === total) return total === 1 ? "The finding concerns" : `All ${total} findings concern`;
  return `${count} of the ${total} findings ${count === 1 ? "concerns" : "concern"}`;
}

function inBrackets({ file, line }: Step): string {
  return file === undefined ? "" : ` (${file}${line === undefined ? "" : `:${line}`})`;
}
