import type { Finding } from "../../domain/finding.js";
import { ONLY_SOURCE } from "../../triage/input.js";
import type { Html } from "../html.js";
import { OUTCOME_LABELS } from "../labels.js";
import { Chip, Link } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";
import { useFindingUrl, useRunId } from "../setting.js";
import { Excerpt } from "./excerpt.js";
import { statesOf } from "./filter.js";
import { placesOf } from "./groups.js";
import { Keys } from "./keys.js";
import { InstallLinks, useDismissedFor } from "./other-installs.js";
import { Remarks } from "./remarks.js";
import { ReviewForm, Tick } from "./review-forms.js";
import { gistOf, Marks, Place, Row, Tags } from "./row.js";
import { searchText } from "./words.js";

interface FindingRowProps {
  readonly finding: Finding;
  /** Set when a heading above already names it. */
  readonly knownOutcome?: boolean;
  readonly knownRule?: boolean;
  /** Its id, on a page that shows several runs. */
  readonly anchor?: string;
  /** Said in place of the message. */
  readonly line?: string | undefined;
}

/** One line that opens to both keys. */
export function FindingRow({
  finding,
  knownOutcome,
  knownRule,
  line,
  anchor = `finding-${finding.id}`,
}: FindingRowProps): Html {
  // The standalone file's filter reads these.
  const facets = useRunId() === undefined && {
    "data-outcome": statesOf(finding).join(" "),
    "data-severity": finding.severity,
    "data-scanner": finding.scanner,
    "data-text": searchText(finding),
  };
  const title = (
    <>
      {(!knownRule || placesOf(finding).length === 0) && <b class="name">{finding.ruleId}</b>}{" "}
      <Place finding={finding} />
    </>
  );
  return (
    <>
      <Tick finding={finding} />
      <details class="finding" {...facets}>
        <Row finding={finding} title={title} line={<bdi>{line ?? gistOf(finding, knownRule)}</bdi>}>
          <Marks findings={[finding]} />
          {!knownRule && <Tags findings={[finding]} />}
          {!knownOutcome && !finding.reinstated && <Chip label={OUTCOME_LABELS[finding.outcome]} />}
        </Row>
        <div class="finding-body" id={anchor}>
          <FindingBody finding={finding} href={useFindingUrl(finding.id)} anchor={anchor} />
        </div>
      </details>
    </>
  );
}

/** `href` is the finding's own address, and is left out on that page, which lists the files itself. */
export function FindingBody({ finding, href, anchor }: { finding: Finding; href?: string; anchor?: string }): Html {
  const { files, path } = finding;
  const dismissing = useDismissedFor(finding);
  const isStored = useRunId() !== undefined;
  return (
    <>
      <p class="text">{finding.message}</p>
      <Excerpt finding={finding} />
      <Keys finding={finding} />
      {finding.outcome !== "dismissed" && dismissing.length > 0 && (
        <InstallLinks lead="Dismissed only for" ids={dismissing} finding={finding} />
      )}
      {finding.narrowed && <p class="muted">This dismissal holds only for the chosen installs.</p>}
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
        {finding.source !== ONLY_SOURCE && (
          <span>
            Source <bdi>{finding.source}</bdi>
          </span>
        )}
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
      <ReviewForm finding={finding} anchor={anchor} open={href === undefined} />
    </>
  );
}
