import { ASSESSMENTS, type Finding } from "../../domain/finding.js";
import type { Coverage, Source, TriageResult } from "../../domain/result.js";
import type { Score } from "../../domain/score.js";
import type { Provenance } from "../../domain/subject.js";
import { applyFilter, type Filter } from "../findings/filter.js";
import { SeverityCounts } from "../findings/group-list.js";
import { groupByRule, urgentFirst } from "../findings/groups.js";
import { Place } from "../findings/row.js";
import { excerpt, number, plural } from "../format.js";
import type { Html } from "../html.js";
import { ASSESSMENT_LABELS, BADGE_LABELS } from "../labels.js";
import { Callout, Chip, Link } from "../parts/basics.js";
import { Table } from "../parts/table.js";
import { useFindingUrl, useRunUrl } from "../setting.js";

const PROVENANCE: Readonly<Record<Provenance, string>> = {
  attested: "Attested: the sender vouches for where this artifact came from.",
  unattested: "Unattested: this artifact was crawled. That is no mark against it.",
};

export function Verdict({ result }: { result: TriageResult }): Html {
  const { sources, subject, findings } = result;
  const provenances = new Set([subject?.provenance, ...sources.map(({ provenance }) => provenance)]);
  const provenance = provenances.has("unattested") ? "unattested" : provenances.has("attested") && "attested";
  return (
    <div class="card">
      <div class="verdict">
        <RawScan result={result} />
        <Criticals findings={findings} />
        <Left findings={findings} coverage={result.coverage} />
      </div>
      {sources.length > 1 && <Sources sources={sources} />}
      <p class="card-foot meta">
        <Link href="#scanners">{describeCoverage(result.coverage)}</Link>
        {provenance ? (
          <span>{sources.length > 1 && provenance === "unattested" ? CRAWLED_SOURCE : PROVENANCE[provenance]}</span>
        ) : (
          <span>No provenance was given. That is no mark against this artifact.</span>
        )}
      </p>
    </div>
  );
}

const CRAWLED_SOURCE = "An unattested source was crawled. That is no mark against it.";

export function describeCoverage({ examined, total }: Coverage): string {
  return `${number(examined)} of ${plural(total, "scanner")} examined this artifact${examined < total ? " in full" : ""}`;
}

function RawScan({ result: { score, sources } }: { result: TriageResult }): Html {
  const { text, tone } = BADGE_LABELS[score.badge];
  return (
    <div class={`raw ${tone}`}>
      <h2>{sources.length > 1 ? `Raw scan, worst of ${sources.length} sources` : "Raw scan"}</h2>
      <p class="figure">
        <b class="badge">{text}</b>
        <span>{score.composite === null ? "No score" : `${number(score.composite)} / 100`}</span>
      </p>
      <p>The review did not move the badge or the score. {describeOrigin(score)}</p>
    </div>
  );
}

function describeOrigin({ supplied: { badge, composite } }: Score): string {
  if (badge && composite) return "The sender supplied both.";
  if (composite) return "The sender supplied the score.";
  const weighed = "The score is twokey's weights over the raw severities, not a scanner's own.";
  return badge ? `The sender supplied the badge. ${weighed}` : weighed;
}

function Criticals({ findings }: { findings: readonly Finding[] }): Html {
  const criticals = applyFilter(findings, { severity: "critical" });
  const others = criticals.filter(({ outcome, checker }) => outcome !== "dismissed" && checker.status !== "installed");
  const reinstated = criticals.filter((finding) => finding.reinstated && finding.outcome === "dismissed").length;
  const Share = ({ filter, text }: { filter: Filter; text: string }): Html => {
    const count = applyFilter(criticals, filter).length;
    const href = useRunUrl("/findings", { severity: "critical", ...filter });
    return (
      <Link href={count > 0 ? href : undefined}>
        <b>{number(count)}</b> {text}
      </Link>
    );
  };
  return (
    <div>
      <h2>Criticals</h2>
      <p class="figure">
        <b>{number(criticals.length)}</b>
      </p>
      {criticals.length === 0 ? (
        <p class="muted">No scanner reported one.</p>
      ) : (
        <p class="shares">
          <Share filter={{ status: "installed" }} text="in installed files" />
          <Share
            filter={{ outcome: "dismissed" }}
            text={`among the dismissals${reinstated ? `, ${reinstated} reinstated` : ""}`}
          />
          {others.length > 0 && (
            <span>
              <b>{number(others.length)}</b> {others.length === 1 ? "other" : "others"}, not dismissed
            </span>
          )}
        </p>
      )}
    </div>
  );
}

function Left({ findings, coverage }: { findings: readonly Finding[]; coverage: Coverage }): Html {
  const left = applyFilter(findings, { outcome: "left" });
  const assessed = ASSESSMENTS.map((assessment) => ({
    assessment,
    count: applyFilter(findings, { assessment }).length,
  })).filter(({ count }) => count > 0);
  const href = useRunUrl("/findings", { outcome: "left" });
  return (
    <div>
      <h2>Left to look at</h2>
      <p class="figure">
        <Link href={left.length > 0 ? href : undefined}>
          <b>{number(left.length)}</b> of {plural(findings.length, "finding")}
        </Link>
      </p>
      {left.length > 0 ? (
        <>
          <SeverityCounts findings={left} />
          <Worst findings={left} />
        </>
      ) : (
        <p class="muted">{describeNothingLeft(findings, coverage)}</p>
      )}
      {assessed.length > 0 && (
        <p class="meta">
          {assessed.map(({ assessment, count }) => (
            <Link href={useRunUrl("/findings", { assessment })}>
              {number(count)} {ASSESSMENT_LABELS[assessment].text.toLowerCase()}
            </Link>
          ))}
        </p>
      )}
    </div>
  );
}

function Worst({ findings }: { findings: readonly Finding[] }): Html {
  const urgent = findings.reduce((found, each) => (urgentFirst(each, found) < 0 ? each : found));
  // Among equals, the one that its section lists first.
  const section = findings.filter(({ outcome }) => outcome === urgent.outcome);
  const worst = groupByRule(section)[0]?.first ?? urgent;
  return (
    <p class="worst">
      <span class="muted">Start with</span>{" "}
      <Link href={useFindingUrl(worst.id)} class="name">
        {excerpt(worst.ruleId, 60) || "this finding"}
      </Link>{" "}
      <Place finding={worst} />
    </p>
  );
}

function describeNothingLeft(findings: readonly Finding[], { examined, total }: Coverage): string {
  if (findings.length > 0)
    return findings.some(({ assessment }) => assessment)
      ? "Every finding is dismissed or assessed."
      : "Both keys turned for every finding.";
  return examined > 0 && examined === total
    ? "The scanners found nothing."
    : "Scanners that did not examine it are no pass.";
}

function Sources({ sources }: { sources: readonly Source[] }): Html {
  const differ = new Set(sources.map(({ score }) => score.badge)).size > 1;
  const SourceName = ({ name }: { name: string }): Html => (
    <Link href={useRunUrl("/findings", { source: name })} class="name">
      {name}
    </Link>
  );
  return (
    <div class="sources">
      {differ && (
        <Callout tone="amber" title="The sources' badges differ.">
          What you get depends on where you install from. The badge above is the worst of them.
        </Callout>
      )}
      <Table
        rows={sources}
        columns={[
          { name: "Source", cell: ({ name }) => <SourceName name={name} /> },
          { name: "Badge", cell: ({ score }) => <Chip label={BADGE_LABELS[score.badge]} /> },
          { name: "Provenance", cell: ({ provenance }) => provenance ?? "not given" },
          {
            name: "Score",
            numeric: true,
            cell: ({ score }) => (score.composite === null ? "–" : number(score.composite)),
          },
          { name: "Scanners", numeric: true, cell: ({ coverage }) => `${coverage.examined} of ${coverage.total}` },
          { name: "Findings", numeric: true, cell: ({ counts }) => number(counts.total) },
          { name: "Dismissed", numeric: true, cell: ({ counts }) => number(counts.dismissed) },
        ]}
      />
    </div>
  );
}
