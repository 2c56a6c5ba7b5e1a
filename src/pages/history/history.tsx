import { number } from "../format.js";
import type { Html } from "../html.js";
import { BADGE_LABELS, SCANNER_LABELS } from "../labels.js";
import { OutcomeBar } from "../panel/outcomes.js";
import { Chip, Link, Section, Time } from "../parts/basics.js";
import { CursorPager } from "../parts/pager.js";
import { RunPage } from "../parts/run-page.js";
import { type Column, Table } from "../parts/table.js";
import { useRunId, useRunUrl, useViewUrl } from "../setting.js";
import { runUrl } from "../urls.js";
import type { Batch, RunLine, RunName } from "../views.js";

/** What every list of runs says about each. */
export const RUN_COLUMNS: Column<RunLine>[] = [
  {
    name: "Raw badge",
    obvious: true,
    cell: ({ score, status }) => (
      <span class="chips">
        <Chip label={BADGE_LABELS[score.badge]} />
        {score.composite !== null && <span class="amount">{number(score.composite)} / 100</span>}
        {status !== "complete" && <span class="tag">Scan {status}</span>}
      </span>
    ),
  },
  {
    name: "Findings",
    obvious: true,
    cell: ({ counts, installs = [] }) => (
      <span class="split">
        <OutcomeBar counts={counts} small />
        <span class="muted">
          {counts.total === 0 ? "None" : `${number(counts.dismissed)} of ${number(counts.total)} dismissed`}
          {installs.some((each) => each.counts.dismissed > counts.dismissed) &&
            `, up to ${number(installs.reduce((most, each) => Math.max(most, each.counts.dismissed), 0))} for one install`}
        </span>
      </span>
    ),
  },
];

const HISTORY_COLUMNS: Column<RunLine>[] = [
  { name: "Run", cell: (run) => <RunLink run={run} /> },
  ...RUN_COLUMNS,
  { name: "Scanners", cell: (run) => <Scanners run={run} /> },
  {
    name: "Change",
    cell: ({ id, previous, change }) =>
      previous === null ? (
        <span class="muted">First run</span>
      ) : (
        <span class="chips">
          {change === null ? <span class="muted">Same badge</span> : <b>{change}</b>}
          <Link href={useViewUrl()(id, `/diff/${encodeURIComponent(previous.id)}`)}>Diff</Link>
        </span>
      ),
  },
];

function RunLink({ run: { id, createdAt, subject } }: { run: RunLine }): Html {
  return (
    <span class="chips">
      <Link href={runUrl(id)}>
        <Time at={createdAt} />
      </Link>
      {subject?.version && <bdi>{subject.version}</bdi>}
      {id === useRunId() && <span class="tag">This run</span>}
    </span>
  );
}

function Scanners({ run: { scanners } }: { run: RunLine }): Html {
  const wanting = scanners.filter(({ status }) => status !== "complete");
  return (
    <div>
      {scanners.length - wanting.length} of {scanners.length}
      {wanting.map(({ name, status }) => (
        <p class="muted">
          <bdi>{name}</bdi>: {SCANNER_LABELS[status].text.toLowerCase()}
        </p>
      ))}
    </div>
  );
}

export function HistorySection({ history }: { history: Batch<RunLine> }): Html {
  const all = useRunUrl("/history");
  return (
    <Section id="history" title="History" lead="This artifact's runs, from its current version down.">
      <div class="card">
        <Table rows={history.items} columns={HISTORY_COLUMNS} />
        {history.next !== null && (
          <Link href={all} class="more">
            All runs →
          </Link>
        )}
      </div>
    </Section>
  );
}

export function HistoryPage({ run, history }: { run: RunName; history: Batch<RunLine> }): Html {
  return (
    <RunPage run={run} title="History">
      <div class="card">
        <Table rows={history.items} columns={HISTORY_COLUMNS} />
        <CursorPager next={history.next} />
      </div>
    </RunPage>
  );
}
