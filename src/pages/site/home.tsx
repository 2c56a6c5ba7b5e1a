import { Document } from "../document.js";
import { RUN_COLUMNS } from "../history/history.js";
import type { Html } from "../html.js";
import { Chip, Empty, Time } from "../parts/basics.js";
import { Input } from "../parts/fields.js";
import { CursorPager } from "../parts/pager.js";
import { type Column, Table } from "../parts/table.js";
import { UPLOAD_SCRIPT } from "../scripts/upload.js";
import { useSetting } from "../setting.js";
import type { Batch, RunLine } from "../views.js";
import { ARTIFACT_COLUMN, Catalogue, type CatalogueProps } from "./catalogue.js";
import { inFormWords } from "./form-words.js";
import { UploadCard, type UploadOptions } from "./upload.js";

interface JobLine {
  readonly id: string;
  readonly status: string;
  readonly submittedBy: string;
  readonly createdAt: string;
  readonly error?: { readonly detail: string } | undefined;
}

const JOB_COLUMNS: Column<JobLine>[] = [
  {
    name: "Unfinished upload",
    cell: ({ id, createdAt, submittedBy }) => (
      <p class="meta">
        <a href={`/jobs/${id}`}>
          <Time at={createdAt} />
        </a>{" "}
        <bdi>{submittedBy}</bdi>
      </p>
    ),
  },
  {
    name: "State",
    obvious: true,
    cell: ({ status, error }) => (
      <>
        <Chip
          label={
            error ? { text: "Failed", tone: "red" } : { text: status === "queued" ? "Queued" : "Running", tone: "blue" }
          }
        />{" "}
        {error && <bdi>{inFormWords(error.detail)}</bdi>}
      </>
    ),
  },
];

interface HomeProps {
  /** The page shows this or `runs`, and neither when the viewer may only submit. */
  readonly catalogue: CatalogueProps | undefined;
  readonly runs: Batch<RunLine> | undefined;
  readonly search: string | undefined;
  /** The newest that are not done. */
  readonly jobs: readonly JobLine[];
  readonly upload: UploadOptions;
  /** Where this server is reached, for the example command. */
  readonly origin: string;
}

const COLUMNS = [ARTIFACT_COLUMN, ...RUN_COLUMNS];

export function HomePage({ catalogue, runs, search, jobs, upload, origin }: HomeProps): Html {
  const title = catalogue ? "Artifacts" : "Runs";
  return (
    <Document title={title} script={useSetting().viewer?.canSubmit ? UPLOAD_SCRIPT : undefined}>
      <h1>{title}</h1>
      <div class="columns home">
        <div class="stack">
          {jobs.length > 0 && (
            <div class="card">
              <Table rows={jobs} columns={JOB_COLUMNS} />
            </div>
          )}
          <div class="card">
            {catalogue ? (
              <Catalogue {...catalogue} />
            ) : runs === undefined ? (
              <Empty>This token may send runs, but not read them.</Empty>
            ) : runs.items.length === 0 && search === undefined ? (
              <FirstRun origin={origin} />
            ) : (
              <RecentRuns runs={runs} search={search} />
            )}
          </div>
        </div>
        <UploadCard {...upload} />
      </div>
    </Document>
  );
}

function RecentRuns({ runs, search }: { runs: Batch<RunLine>; search: string | undefined }): Html {
  return (
    <>
      <search class="padded">
        <form class="filters" action="/runs" autocomplete="off">
          <Input label="Search runs" type="search" name="q" value={search} placeholder="Name, version or run id" wide />
          <button type="submit">Search</button>
        </form>
      </search>
      {runs.items.length === 0 ? <Empty>No run matches.</Empty> : <Table rows={runs.items} columns={COLUMNS} />}
      <CursorPager next={runs.next} />
    </>
  );
}

function FirstRun({ origin }: { origin: string }): Html {
  // Not git archive: the repository's own export-ignore rules could hide a manifest from the checker.
  const command = [
    "tar czf ../source.tgz --exclude=.git .",
    `curl ${origin}/v1/triage \\`,
    '  -H "Authorization: Bearer $TWOKEY_TOKEN" \\',
    "  -F name=my-package -F artifact=@../source.tgz -F report=@scan.sarif",
  ];
  return (
    <div class="padded">
      <h2>No runs yet</h2>
      <p>
        A run takes an archive of the source, and the reports that scanners wrote about it. Send the first with the
        form, or from the repository's folder:
      </p>
      <pre>{command.join("\n")}</pre>
      <p class="muted">
        The server printed a token when it first started, and <code>twokey token create</code> makes more. The API is
        described in its <a href="/reference">reference</a>.
      </p>
    </div>
  );
}
