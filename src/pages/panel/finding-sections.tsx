import type { Child } from "hono/jsx";
import type { Finding } from "../../domain/finding.js";
import { CODE_MEANINGS, type Outcome } from "../../domain/outcome.js";
import { REASON_MEANINGS } from "../../domain/reason.js";
import { applyFilter, type Filter } from "../findings/filter.js";
import { FindingRow } from "../findings/finding.js";
import { RuleList, SeverityCounts } from "../findings/group-list.js";
import { type Group, groupBy, groupByFile } from "../findings/groups.js";
import { Path } from "../findings/row.js";
import { number, plural } from "../format.js";
import type { Html } from "../html.js";
import { ACT_LABELS, CODE_NAMES, type Label, OUTCOME_LABELS, OUTCOME_ORDER, REASON_NAMES } from "../labels.js";
import { Fold, Link, Section } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";
import { useRunUrl } from "../setting.js";

/** The findings of one section. Each finding is in exactly one. */
export interface Listing {
  readonly id: Outcome | "reinstated";
  readonly label: Label;
  readonly findings: readonly Finding[];
  /** Selects exactly those findings. */
  readonly filter: Filter;
  /** How many more have this outcome, and are listed as reinstated. */
  readonly moved: number;
}

const LEADS: Readonly<Record<Listing["id"], string>> = {
  stands: "In installed files, or of a kind that is never dismissed. Worst first.",
  reinstated:
    "Both keys dismissed these, at least for one install, and a reviewer took that back. The stored record is unchanged.",
  upheld: "The model looked at these and named no reason to dismiss them.",
  refused: "The model named a reason, and the checker did not agree. These still count.",
  not_reviewed: "The model gave no answer for these. Not reviewed is not the same as clean.",
  dismissed: "The model named a reason, and the checker proved it. Each keeps its raw severity.",
};

export function listingsOf(all: readonly Finding[]): Listing[] {
  const listing = (id: Listing["id"], label: Label): Listing => {
    const stored = applyFilter(all, { outcome: id });
    const moved = id === "reinstated" ? 0 : stored.filter(({ reinstated }) => reinstated).length;
    const filter = { outcome: id, reinstated: moved > 0 ? "false" : undefined };
    return { id, label, filter, moved, findings: moved > 0 ? applyFilter(stored, filter) : stored };
  };
  return OUTCOME_ORDER.map((outcome) => listing(outcome, OUTCOME_LABELS[outcome]))
    .toSpliced(1, 0, listing("reinstated", ACT_LABELS.reinstatement))
    .filter(({ findings, moved }) => findings.length + moved > 0);
}

export function FindingSections({ listings }: { listings: readonly Listing[] }): Html {
  return (
    <div id="findings" class="stack">
      {listings.map((listing) => (
        <Section
          id={listing.id}
          title={listing.label.text}
          tone={listing.label.tone}
          count={listing.findings.length}
          lead={leadOf(listing)}
        >
          {listing.findings.length > 0 && <Body {...listing} />}
        </Section>
      ))}
    </div>
  );
}

function leadOf({ id, moved }: Listing): string {
  return moved === 0 ? LEADS[id] : `${LEADS[id]} ${plural(moved, "more is", "more are")} listed under Reinstated.`;
}

function Body({ id: outcome, findings, filter }: Listing): Html {
  switch (outcome) {
    case "stands":
    case "upheld":
      return (
        <div class="card">
          <RuleList findings={findings} filter={filter} limit={8} />
        </div>
      );
    case "reinstated":
      return (
        <div class="card">
          <ShortList
            items={findings}
            limit={8}
            noun="finding"
            all={useRunUrl("/findings", filter)}
            each={(finding) => <FindingRow finding={finding} />}
          />
        </div>
      );
    case "dismissed":
      return (
        <>
          {groupBy(findings, ({ reason }) => [String(reason)]).map((group) => (
            <ReasonCluster group={group} within={filter} />
          ))}
        </>
      );
    default:
      return (
        <>
          {groupBy(findings, ({ code }) => [String(code)]).map((group) => (
            <CodeCluster group={group} within={filter} />
          ))}
        </>
      );
  }
}

function CodeCluster({
  group: {
    first: { code },
    findings,
  },
  within,
}: {
  group: Group;
  within: Filter;
}): Html | null {
  if (code === null) return null;
  return (
    <Cluster title={CODE_NAMES[code]} meaning={CODE_MEANINGS[code]} findings={findings} filter={{ ...within, code }} />
  );
}

function ReasonCluster({
  group: {
    first: { reason },
    findings,
  },
  within,
}: {
  group: Group;
  within: Filter;
}): Html | null {
  if (reason === null) return null;
  const filter = { ...within, reason };
  return (
    <Cluster title={REASON_NAMES[reason]} meaning={REASON_MEANINGS[reason]} findings={findings} filter={filter}>
      <Spread findings={findings} filter={filter} />
    </Cluster>
  );
}

interface ClusterProps {
  readonly title: string;
  readonly meaning: string;
  readonly findings: readonly Finding[];
  readonly filter: Filter;
  readonly children?: Child;
}

function Cluster({ title, meaning, findings, filter, children }: ClusterProps): Html {
  return (
    <div class="card cluster">
      <div class="card-head">
        <div>
          <h3>
            {title} <span class="tally">{number(findings.length)}</span>
          </h3>
          <p class="muted">{meaning}</p>
        </div>
        <SeverityCounts findings={findings} />
      </div>
      <RuleList findings={findings} filter={filter} limit={3} />
      {children}
    </div>
  );
}

/** The files and scanners that some findings come from. */
function Spread({ findings, filter }: { findings: readonly Finding[]; filter: Filter }): Html {
  const files = groupByFile(findings);
  const scanners = [...new Set(findings.map(({ scanner }) => scanner))];
  const File = ({ group }: { group: Group }): Html => (
    <>
      <Link href={useRunUrl("/findings", { ...filter, file: group.key })}>
        <Path path={group.key} />
      </Link>{" "}
      <span class="tally">{number(group.findings.length)}</span>
    </>
  );
  return (
    <div class="card-foot">
      <Fold title={`${plural(files.length, "file")}, reported by ${scanners.join(", ")}`}>
        <ShortList
          items={files}
          limit={10}
          noun="file"
          class="lines"
          all={useRunUrl("/findings", { ...filter, group: "file" })}
          each={(group) => <File group={group} />}
        />
      </Fold>
    </div>
  );
}
