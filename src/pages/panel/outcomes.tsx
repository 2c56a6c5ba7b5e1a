import type { Finding } from "../../domain/finding.js";
import type { Outcome } from "../../domain/outcome.js";
import type { Counts, TriageResult } from "../../domain/result.js";
import { SEVERITIES, type Severity } from "../../domain/severity.js";
import { applyFilter } from "../findings/filter.js";
import { number, percent, plural } from "../format.js";
import type { Html } from "../html.js";
import { OUTCOME_LABELS, OUTCOME_ORDER, SEVERITY_LABELS } from "../labels.js";
import { Bar } from "../parts/bar.js";
import { Link } from "../parts/basics.js";
import { useRunUrl } from "../setting.js";
import { withQuery } from "../urls.js";

export function OutcomeBar({ counts, small }: { counts: Counts; small?: boolean }): Html {
  const shares = OUTCOME_ORDER.map((outcome) => ({
    label: OUTCOME_LABELS[outcome],
    count: counts[outcome === "not_reviewed" ? "notReviewed" : outcome],
  }));
  return <Bar shares={shares} small={small} />;
}

/** The table is the bar's legend, too. */
export function Outcomes({ result: { counts, findings }, foot }: { result: TriageResult; foot?: Html }): Html {
  const severities = SEVERITIES.filter((severity) => findings.some((finding) => finding.severity === severity));
  const reinstated = findings.filter((finding) => finding.reinstated).length;
  return (
    <div class="card padded">
      <h2 class="card-title">
        Outcomes <span class="muted">{plural(counts.total, "finding")}, each at its raw severity</span>
      </h2>
      <OutcomeBar counts={counts} />
      <table class="matrix">
        <thead>
          <tr>
            <th scope="col">Outcome</th>
            {severities.map((severity) => (
              <th scope="col">
                <span>{SEVERITY_LABELS[severity].text}</span>
              </th>
            ))}
            <th scope="col">
              <span>All</span>
            </th>
            <th scope="col" class="roomy">
              Share
            </th>
          </tr>
        </thead>
        <tbody>
          {OUTCOME_ORDER.map((outcome) => (
            <Row outcome={outcome} severities={severities} all={findings} />
          ))}
        </tbody>
        <tfoot>
          <Row severities={severities} all={findings} />
        </tfoot>
      </table>
      {reinstated > 0 && (
        <p class="muted">
          As stored. Reviewers have since <a href="#reinstated">reinstated {plural(reinstated, "dismissal")}</a>.
        </p>
      )}
      {foot}
    </div>
  );
}

function Row(props: { outcome?: Outcome; severities: readonly Severity[]; all: readonly Finding[] }): Html {
  const { outcome, severities, all } = props;
  const findings = applyFilter(all, { outcome });
  const label = outcome && OUTCOME_LABELS[outcome];
  const Cell = ({ severity }: { severity?: Severity }): Html => {
    const count = applyFilter(findings, { severity }).length;
    const href = useRunUrl("/findings", { outcome, severity });
    const link = href ? (
      <Link href={href}>{number(count)}</Link>
    ) : (
      <a href={`#${outcome ?? "findings"}`} data-filter={withQuery("", { outcome, severity })}>
        {number(count)}
      </a>
    );
    return <td class={severity ? undefined : "sum"}>{count === 0 ? <span class="muted">–</span> : link}</td>;
  };
  return (
    <tr>
      <th scope="row">
        {label && <span class={`dot ${label.tone}`} />}
        {label?.text ?? "All"} {label && <span class="muted roomy">{label.meaning}</span>}
      </th>
      {severities.map((severity) => (
        <Cell severity={severity} />
      ))}
      <Cell />
      <td class="muted roomy">{percent(findings.length, all.length)}</td>
    </tr>
  );
}
