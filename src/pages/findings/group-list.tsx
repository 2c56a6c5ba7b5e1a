import type { Finding } from "../../domain/finding.js";
import { SEVERITIES } from "../../domain/severity.js";
import { number } from "../format.js";
import type { Html } from "../html.js";
import { SEVERITY_LABELS } from "../labels.js";
import { Chip } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";
import { useRunUrl } from "../setting.js";
import type { Filter } from "./filter.js";
import { FindingRow } from "./finding.js";
import { type Group, groupByRule, NONE, placesOf } from "./groups.js";
import { GroupForm } from "./review-forms.js";
import { gistOf, Marks, Path, Row, Tags } from "./row.js";

interface ListProps {
  readonly findings: readonly Finding[];
  /** The filter that selects these findings, for the links to the whole list. */
  readonly filter: Filter;
}

export function RuleList({ findings, filter, limit }: ListProps & { limit: number }): Html {
  return (
    <ShortList
      items={groupByRule(findings)}
      limit={limit}
      noun="rule"
      all={useRunUrl("/findings", { ...filter, group: "rule" })}
      each={(group) => <RuleRow group={group} filter={filter} />}
    />
  );
}

/** A rule with one finding is that finding's own row, which saves a click. */
export function RuleRow({ group, filter }: { group: Group; filter: Filter }): Html {
  const { first, findings } = group;
  const knownOutcome = first.outcome === filter.outcome;
  if (findings.length === 1) return <FindingRow finding={first} knownOutcome={knownOutcome} />;
  const [place, ...others] = new Set(findings.flatMap(placesOf));
  const title = (
    <>
      <b class="name">{first.ruleId}</b>{" "}
      <span>
        {place !== undefined && <Path path={place} />}{" "}
        {others.length > 0 && <span class="muted whole">and {number(others.length)} more</span>}
      </span>
    </>
  );
  return (
    <details class="group">
      <Row finding={first} title={title} line={<bdi>{gistOf(first)}</bdi>}>
        <Amount group={group} />
        <Marks findings={findings} />
        <Tags findings={findings} />
      </Row>
      <Members findings={findings} filter={{ ...filter, scanner: first.scanner, rule: first.ruleId || NONE }} />
    </details>
  );
}

export function FileRow({ group, filter }: { group: Group; filter: Filter }): Html {
  const { key, first, findings } = group;
  return (
    <details class="group">
      <Row finding={first} title={<Path path={key} />}>
        <Amount group={group} />
        <Marks findings={findings} />
      </Row>
      <Members findings={findings} filter={{ ...filter, file: key }} />
    </details>
  );
}

/** A group's row shows its worst severity, so a mixed group says how many have it. */
function Amount({ group: { first, findings } }: { group: Group }): Html {
  const { length } = findings;
  const worst = findings.filter(({ severity }) => severity === first.severity).length;
  return (
    <span class="amount">
      <b>{number(length)}</b> {length === 1 ? "finding" : "findings"}
      {worst < length && `, ${number(worst)} ${first.severity}`}
    </span>
  );
}

function Members({ findings, filter }: ListProps): Html {
  return (
    <div class="members">
      <ShortList
        items={findings}
        limit={4}
        noun="finding"
        all={useRunUrl("/findings", filter)}
        each={(finding) => (
          <FindingRow
            finding={finding}
            knownOutcome={finding.outcome === filter.outcome}
            knownRule={filter.rule !== undefined}
          />
        )}
      />
      <GroupForm findings={findings} filter={filter} />
    </div>
  );
}

export function SeverityCounts({ findings }: { findings: readonly Finding[] }): Html {
  return (
    <span class="chips">
      {SEVERITIES.map((severity) => {
        const count = findings.filter((finding) => finding.severity === severity).length;
        return count > 0 && <Chip label={SEVERITY_LABELS[severity]} count={count} />;
      })}
    </span>
  );
}
