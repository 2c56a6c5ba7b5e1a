import type { TriageResult } from "../../domain/result.js";
import { Document } from "../document.js";
import { FilesSection } from "../files/files-section.js";
import { QuickFilter } from "../findings/filter-form.js";
import { number } from "../format.js";
import { HistorySection } from "../history/history.js";
import type { Html } from "../html.js";
import { Link, Time } from "../parts/basics.js";
import { FILTER_SCRIPT } from "../scripts/filter.js";
import { RunContext, useSetting } from "../setting.js";
import { runUrl } from "../urls.js";
import { type Batch, type Manifests, type Report, type RunLine, type StoredRun, titleOf } from "../views.js";
import { FindingSections, type Listing, listingsOf } from "./finding-sections.js";
import { Notices } from "./notices.js";
import { Outcomes } from "./outcomes.js";
import { ModelNote, ModelSummary, RecordSection } from "./review.js";
import { ScannersSection } from "./scanners.js";
import { Verdict } from "./verdict.js";

interface PanelProps {
  readonly result: TriageResult | StoredRun;
  readonly manifests: Manifests;
  readonly reports: readonly Report[];
  readonly history?: Batch<RunLine> | undefined;
}

export function Panel({ result, manifests, reports, history }: PanelProps): Html {
  const run = "id" in result ? result : undefined;
  const { review } = result;
  const listings = listingsOf(result.findings);
  return (
    <Document title={titleOf(result.subject)} script={run ? undefined : FILTER_SCRIPT}>
      <RunContext.Provider value={run?.id}>
        <Heading result={result} run={run} />
        <Verdict result={result} />
        <Notices result={result} />
        {review.summary ? (
          <div class="columns">
            <Outcomes result={result} />
            <ModelSummary review={review} summary={review.summary} />
          </div>
        ) : (
          <Outcomes result={result} foot={<ModelNote review={review} />} />
        )}
        <Contents listings={listings} hasHistory={history !== undefined} />
        {listings.length > 0 && <QuickFilter result={result} />}
        <FindingSections listings={listings} />
        <ScannersSection result={result} reports={reports} />
        <FilesSection result={result} manifests={manifests} />
        {history && <HistorySection history={history} />}
        <RecordSection result={result} run={run} />
      </RunContext.Provider>
    </Document>
  );
}

function Heading({ result: { subject }, run }: { result: TriageResult; run: StoredRun | undefined }): Html {
  return (
    <div class="heading">
      <div>
        <h1>
          <bdi>{subject?.name ?? titleOf(subject)}</bdi> <bdi class="version">{subject?.version}</bdi>
        </h1>
        {run && (
          <p class="meta">
            <Time at={run.createdAt} />
            <span>
              Sent by <bdi>{run.submittedBy}</bdi>
            </span>
            {useSetting().mode === "embedded" && <Link href={runUrl(run.id)}>Open in twokey</Link>}
          </p>
        )}
      </div>
      {run && <Downloads runId={run.id} />}
    </div>
  );
}

const DOWNLOADS = {
  json: "JSON",
  sarif: "SARIF",
  csv: "CSV",
  markdown: "Markdown",
  text: "Text",
  html: "This page as one file",
};

function Downloads({ runId }: { runId: string }): Html {
  return (
    <details class="menu">
      <summary class="button">Download</summary>
      <div>
        {Object.entries(DOWNLOADS).map(([format, name]) => (
          <Link href={runUrl(runId, `/download/${format}`)}>{name}</Link>
        ))}
      </div>
    </details>
  );
}

function Contents({ listings, hasHistory }: { listings: readonly Listing[]; hasHistory: boolean }): Html {
  return (
    <nav class="tabs sticky" aria-label="On this page">
      {listings.map(({ id, label, count }) => (
        <a href={`#${id}`}>
          {label.text} <span class="tally">{number(count)}</span>
        </a>
      ))}
      <a href="#scanners">Scanners</a>
      <a href="#files">Files</a>
      {hasHistory && <a href="#history">History</a>}
      <a href="#record">Record</a>
    </nav>
  );
}
