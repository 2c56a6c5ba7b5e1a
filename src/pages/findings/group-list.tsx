import type { Finding } from "../../domain/finding.js";
import { SEVERITIES } from "../../domain/severity.js";
import { excerpt, number, plural } from "../format.js";
import type { Html } from "../html.js";
import { CODE_NAMES, SEVERITY_LABELS } from "../labels.js";
import { Chip } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";
import { useRunUrl } from "../setting.js";
import type { Filter } from "./filter.js";
import { FindingRow } from "./finding.js";
import { type Group, groupByRule, pathsOf } from "./groups.js";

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

export function RuleRow({ group: { first, findings }, filter }: { group: Group; filter: Filter }): Html {
  const files = new Set(findings.flatMap(pathsOf)).size;
  const codes = new Set(findings.map(({ outcome, code }) => (outcome === "stands" ? code : null)));
  return (
    <details class="group">
      <summary class="row">
        <Chip label={SEVERITY_LABELS[first.severity]} />
        <span class="row-main">
          <span>
            <b class="name">{first.ruleId}</b> <bdi class="muted">{first.scanner}</bdi>
          </span>
          <bdi class="muted clip">{excerpt(first.message)}</bdi>
        </span>
        <span class="row-end">
          {[...codes].map((code) => code && <span class="tag">{CODE_NAMES[code]}</span>)}
          <span class="amount">
            <b>{number(findings.length)}</b> {files > 0 && `in ${plural(files, "file")}`}
          </span>
        </span>
      </summary>
      <Members
        findings={findings}
        filter={{ ...filter, scanner: first.scanner, rule: first.ruleId }}
        grouped={findings.every(({ outcome }) => outcome === filter.outcome)}
      />
    </details>
  );
}

export function FileRow({ group: { key, first, findings }, filter }: { group: Group; filter: Filter }): Html {
  return (
    <details class="group">
      <summary class="row">
        <Chip label={SEVERITY_LABELS[first.severity]} />
        <code class="row-main">{key}</code>
        <span class="row-end amount">{plural(findings.length, "finding")}</span>
      </summary>
      <Members findings={findings} filter={{ ...filter, path: key }} grouped={false} />
    </details>
  );
}

function Members({ findings, filter, grouped }: ListProps & { grouped: boolean }): Html {
  return (
    <div class="members">
      <ShortList
        items={findings}
        limit={4}
        noun="finding"
        all={useRunUrl("/findings", filter)}
        each={(finding) => <FindingRow finding={finding} grouped={grouped} />}
      />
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
