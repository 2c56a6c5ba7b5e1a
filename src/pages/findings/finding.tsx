import type { Finding } from "../../domain/finding.js";
import { excerpt, plural } from "../format.js";
import type { Html } from "../html.js";
import { OUTCOME_LABELS, REASON_NAMES, SEVERITY_LABELS } from "../labels.js";
import { Callout, Chip, Link } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";
import { useRunId } from "../setting.js";
import { findingUrl } from "../urls.js";
import { statesOf } from "./filter.js";
import { pathsOf } from "./groups.js";
import { Keys } from "./keys.js";
import { Remarks, ReviewForms } from "./remarks.js";

interface RowProps {
  readonly finding: Finding;
  /** Under a heading that already names the rule and the outcome. */
  readonly grouped?: boolean;
  /** Said in place of the message. */
  readonly line?: string | undefined;
}

/** One line that opens to both keys. */
export function FindingRow({ finding, grouped, line = gistOf(finding) }: RowProps): Html {
  const runId = useRunId();
  const anchor = `finding-${finding.id}`;
  const href = runId === undefined ? `#${anchor}` : findingUrl(runId, finding.id);
  // The standalone file's filter reads these.
  const facets = runId === undefined && {
    "data-outcome": statesOf(finding).join(" "),
    "data-severity": finding.severity,
    "data-scanner": finding.scanner,
  };
  return (
    <details class="finding" {...facets}>
      <summary class="row">
        <Chip label={SEVERITY_LABELS[finding.severity]} />
        <span class="row-main">
          <Place finding={finding} />
          <span class="muted clip">
            {!grouped && <b>{excerpt(finding.ruleId)} · </b>}
            <bdi>{excerpt(line)}</bdi>
          </span>
        </span>
        <span class="row-end">
          <Marks finding={finding} />
          {!grouped && <Chip label={OUTCOME_LABELS[finding.outcome]} />}
        </span>
      </summary>
      <div class="finding-body" id={anchor}>
        <FindingBody finding={finding} href={href} />
      </div>
    </details>
  );
}

/** For a refusal, how the keys disagree. */
function gistOf({ outcome, message, classifier, checker }: Finding): string {
  const [objection] = checker.objections;
  if (outcome !== "refused" || !classifier?.reason || !objection) return message;
  return `Model: ${REASON_NAMES[classifier.reason]}. Checker: ${objection.detail}`;
}

export function Place({ finding }: { finding: Finding }): Html {
  const paths = pathsOf(finding);
  const { path, line } = finding;
  if (paths.length === 0) return <span>No file</span>;
  if (paths.length === 1) return <code>{line === undefined ? paths[0] : `${paths[0]}:${line}`}</code>;
  return (
    <span>
      <code>{path ?? paths[0]}</code> <span class="muted">{plural(paths.length, "file")}</span>
    </span>
  );
}

export function Marks({ finding: { reinstated, narrowed, annotations } }: { finding: Finding }): Html {
  return (
    <>
      {reinstated && <Chip label={{ text: "Reinstated", tone: "red" }} />}
      {narrowed && <Chip label={{ text: "Narrowed", tone: "amber" }} />}
      {annotations?.length ? <Chip label={{ text: plural(annotations.length, "note"), tone: "blue" }} /> : null}
    </>
  );
}

/** `href` is the finding's own address, and is left out on that page, which lists the files itself. */
export function FindingBody({ finding, href }: { finding: Finding; href?: string }): Html {
  const { files, snippet, path } = finding;
  const isStored = useRunId() !== undefined;
  return (
    <>
      <p class="text">{finding.message}</p>
      {snippet && <pre>{snippet}</pre>}
      <Keys finding={finding} />
      {finding.narrowed && (
        <Callout tone="amber" title="Narrowed.">
          This dismissal holds only because the caller narrowed the routes or targets.
        </Callout>
      )}
      <Remarks finding={finding} />
      {href !== undefined && files.length > 1 && (
        <ShortList
          items={files}
          limit={3}
          noun="file"
          class="lines"
          all={isStored ? href : undefined}
          each={(file) => <code>{file}</code>}
        />
      )}
      <p class="meta">
        <bdi>{finding.scanner}</bdi>
        <code>{finding.ruleId}</code>
        <span>
          Raw severity <bdi>{finding.rawSeverity ?? "not given"}</bdi>
        </span>
        {path !== null && files.length > 0 && path !== files[0] && (
          <span>
            Reported as <code>{path}</code>
          </span>
        )}
        {href !== undefined && <Link href={href}>Link to this finding</Link>}
      </p>
      <ReviewForms finding={finding} />
    </>
  );
}
