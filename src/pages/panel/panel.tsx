import type { TriageResult } from "../../domain/result.js";
import { forInstalls } from "../../triage/for-installs.js";
import { Document } from "../document.js";
import { FilesSection } from "../files/files-section.js";
import { QuickFilter } from "../findings/filter-form.js";
import { JudgementsContext } from "../findings/other-installs.js";
import { number } from "../format.js";
import { HistorySection } from "../history/history.js";
import type { Html } from "../html.js";
import { Link, Time } from "../parts/basics.js";
import { FILTER_SCRIPT } from "../scripts/filter.js";
import { RunContext, SettingContext, useSetting, useViewUrl } from "../setting.js";
import { type Batch, type Manifests, type Report, type RunLine, type StoredRun, titleOf } from "../views.js";
import { FindingSections, type Listing, listingsOf } from "./finding-sections.js";
import { Installs, installRows } from "./installs.js";
import { Notices, WrongArchive } from "./notices.js";
import { Outcomes } from "./outcomes.js";
import { ModelNote, ModelSummary, RecordSection } from "./review.js";
import { ScannersSection } from "./scanners.js";
import { Verdict } from "./verdict.js";

interface PanelProps {
  readonly result: TriageResult | StoredRun;
  readonly manifests: Manifests;
  readonly reports: readonly Report[];
  /** The id of the artifact's run before this one. */
  readonly previous?: string | undefined;
  readonly history?: Batch<RunLine> | undefined;
}

/** The standalone file repeats its findings for each install that it can switch to, up to so many in all. */
const MAX_REPEATED_FINDINGS = 20_000;

export function Panel({ result, manifests, reports, history, previous }: PanelProps): Html {
  const run = "id" in result ? result : undefined;
  const setting = useSetting();
  const ids = [...new Set(installRows(result).map(({ id }) => id))];
  const room = run ? ids.length : Math.floor(MAX_REPEATED_FINDINGS / Math.max(result.findings.length, 100));
  const view = { switchable: ids.length > 1 ? ids.slice(0, room) : [], hasHistory: history !== undefined };
  return (
    <Document
      title={titleOf(result.subject)}
      script={run ? undefined : FILTER_SCRIPT}
      hasFindings={result.findings.length > 0}
    >
      <RunContext.Provider value={run?.id}>
        <WrongArchive findings={result.findings} />
        <Heading result={result} run={run} previous={previous} />
        <div id="view">
          <View result={result} {...view} />
        </div>
        <ScannersSection result={result} reports={reports} />
        <FilesSection result={result} manifests={manifests} />
        {history && <HistorySection history={history} />}
        <RecordSection result={result} run={run} />
        {!run &&
          view.switchable.map((id) => (
            <template data-install={id}>
              <SettingContext.Provider value={{ ...setting, installs: [id] }}>
                <View result={forInstalls(result, [id])} {...view} />
              </SettingContext.Provider>
            </template>
          ))}
      </RunContext.Provider>
    </Document>
  );
}

/** What changes when the reader switches to another install. */
function View(props: { result: TriageResult; switchable: readonly string[]; hasHistory: boolean }): Html {
  const { result, switchable, hasHistory } = props;
  const { review } = result;
  const listings = listingsOf(result.findings);
  return (
    <JudgementsContext.Provider value={result}>
      <Installs result={result} switchable={switchable} />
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
      <Contents listings={listings} hasHistory={hasHistory} />
      {listings.length > 0 && <QuickFilter result={result} />}
      <FindingSections listings={listings} />
    </JudgementsContext.Provider>
  );
}

function Heading({
  result: { subject },
  run,
  previous,
}: {
  result: TriageResult;
  run: StoredRun | undefined;
  previous: string | undefined;
}): Html {
  const viewUrl = useViewUrl();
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
            {previous && (
              <Link href={viewUrl(run.id, `/diff/${encodeURIComponent(previous)}`)}>
                What changed since the last run
              </Link>
            )}
            {useSetting().mode === "embedded" && <Link href={viewUrl(run.id)}>Open in twokey</Link>}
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
  const viewUrl = useViewUrl();
  return (
    <details class="menu">
      <summary class="button">Download</summary>
      <div>
        {Object.entries(DOWNLOADS).map(([format, name]) => (
          <Link href={viewUrl(runId, `/download/${format}`)}>{name}</Link>
        ))}
      </div>
    </details>
  );
}

function Contents({ listings, hasHistory }: { listings: readonly Listing[]; hasHistory: boolean }): Html {
  return (
    <nav class="tabs sticky" aria-label="On this page">
      {listings.map(({ id, label, findings }) => (
        <a href={`#${id}`}>
          {label.text} <span class="tally">{number(findings.length)}</span>
        </a>
      ))}
      <a href="#scanners">Scanners</a>
      <a href="#files">Files</a>
      {hasHistory && <a href="#history">History</a>}
      <a href="#record">Record</a>
    </nav>
  );
}
