import type { Finding } from "../../domain/finding.js";
import { Document } from "../document.js";
import { FindingRow } from "../findings/finding.js";
import { JudgementsContext } from "../findings/other-installs.js";
import { plural } from "../format.js";
import type { Html } from "../html.js";
import { Empty, Time } from "../parts/basics.js";
import { CursorPager } from "../parts/pager.js";
import { List } from "../parts/short-list.js";
import { RunContext } from "../setting.js";
import { runUrl } from "../urls.js";
import { type Batch, type RunName, titleOf } from "../views.js";

interface InboxRun extends Omit<RunName, "id"> {
  readonly runId: string;
  readonly appeals: number;
  readonly criticals: number;
  readonly findings: readonly Finding[];
}

export function InboxPage({ inbox }: { inbox: Batch<InboxRun> }): Html {
  return (
    <Document title="Inbox">
      <h1>Inbox</h1>
      <p class="muted">
        Open appeals, and the criticals of each artifact's current run that count and that nobody has assessed.
      </p>
      {inbox.items.length === 0 && (
        <div class="card">
          <Empty>{inbox.next ? "Nothing is waiting in these runs." : "Nothing is waiting."}</Empty>
        </div>
      )}
      {inbox.items.map((run) => (
        <Waiting {...run} />
      ))}
      <CursorPager next={inbox.next} />
    </Document>
  );
}

function Waiting({ runId, createdAt, subject, appeals, criticals, findings }: InboxRun): Html {
  return (
    <div class="card">
      <div class="card-head">
        <h2 class="card-title">
          <a class="name" href={runUrl(runId)}>
            {titleOf(subject)}
          </a>
        </h2>
        <p class="meta">
          <b>
            {plural(appeals, "appeal")}, {plural(criticals, "critical")}
          </b>{" "}
          <Time at={createdAt} />
        </p>
      </div>
      <RunContext.Provider value={runId}>
        <JudgementsContext.Provider value={{ subject }}>
          <List
            items={findings}
            each={(finding) => <FindingRow finding={finding} anchor={`${runId}-${finding.id}`} />}
          />
        </JudgementsContext.Provider>
      </RunContext.Provider>
      {appeals + criticals > findings.length && (
        <a class="more" href={runUrl(runId, "/findings", { outcome: "urgent" })}>
          All that wait in this run →
        </a>
      )}
    </div>
  );
}
