import { z } from "zod";
import { TwokeyError } from "../domain/errors.js";
import type { Finding } from "../domain/finding.js";
import { voteOf } from "../domain/outcome-under.js";
import { type Contents, type ProofTable, valuesIn } from "../domain/proof.js";
import { countOutcomes, type InstallVerdict, type Source, type TriageResult } from "../domain/result.js";
import { packagesHeldBy, STATUSES } from "../manifest/answers.js";
import { selectInstalls } from "../manifest/installs/selectors.js";
import { headlineOf } from "./headline.js";
import { parseInput, selectorsSchema } from "./input.js";
import { targetNotices } from "./notices.js";
import { Verdicts } from "./verdicts.js";

/** The result as if these installs had been chosen. A source in which the selectors take nothing stays as it is. */
export function forInstalls<Result extends TriageResult>(result: Result, selectors: readonly string[]): Result {
  const { installs: listed, proofs } = result;
  if (listed === undefined || proofs === undefined) {
    const message =
      "the result has no verdict for each install, since an earlier release made it. Run the triage again";
    throw new TwokeyError("invalid_input", message);
  }
  const given = parseInput(z.object({ installs: selectorsSchema }), { installs: selectors }).installs;
  const taken = new Set(selectInstalls(listed, given).map((at) => listed[at]));
  const affected = new Set([...taken].map((install) => install?.source));
  const installs = listed.map((each) => (affected.has(each.source) ? { ...each, chosen: taken.has(each) } : each));
  const installsOf = (name: string | undefined): InstallVerdict[] => installs.filter(({ source }) => source === name);

  const verdicts = new Map([...affected].map((name) => [name, new Verdicts(proofs, installsOf(name))]));
  const findings = result.findings.map((finding): Finding => {
    const verdict = verdicts.get(finding.source)?.of(finding, voteOf(finding));
    if (verdict === undefined) return finding;
    const { unanswered: _, ...kept } = finding;
    return Object.assign(kept, verdict);
  });
  const sources = result.sources.map((source, at): Source => {
    if (!affected.has(source.name)) return source;
    const own = installsOf(source.name);
    const { routes: _routes, targets: _targets, ...settings } = source.settings;
    return {
      ...source,
      ...heldBy(proofs, at, own),
      counts: countOutcomes(findings.filter((finding) => finding.source === source.name)),
      settings: {
        ...settings,
        installs: result.sources.length === 1 ? given : own.filter(({ chosen }) => chosen).map(({ id }) => id),
      },
    };
  });
  const headline = headlineOf(findings, installs, sources);
  const notices = [...sources.flatMap(targetNotices), ...result.notices.filter(({ code }) => code !== "no_target")];
  return { ...result, counts: headline.counts, headline, installs, notices, sources, findings };
}

function heldBy(
  proofs: ProofTable,
  source: number,
  installs: readonly InstallVerdict[],
): Pick<Source, "targets" | "leftOut" | "files"> {
  const contents = proofs.contents[source] as Contents;
  const chosen = installs.flatMap(({ chosen }, at) => (chosen ? at : []));
  const files = { installed: 0, outside: 0, unknown: 0 };
  for (const { count, statuses } of contents.files)
    files[STATUSES[Math.max(...valuesIn(statuses, chosen))] ?? "unknown"] += count;
  return { ...packagesHeldBy(contents, chosen), files };
}
