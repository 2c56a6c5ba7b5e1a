import type { Finding } from "../../domain/finding.js";
import { number, plural } from "../format.js";
import type { Html } from "../html.js";
import { OUTCOME_LABELS, SEVERITY_LABELS } from "../labels.js";
import { WrongArchive } from "../panel/notices.js";
import { Chip, Empty, Fold, Section } from "../parts/basics.js";
import { Paged } from "../parts/pager.js";
import { RunPage } from "../parts/run-page.js";
import { List } from "../parts/short-list.js";
import { useSetting, useViewUrl } from "../setting.js";
import { SignInLink } from "../site/header.js";
import type { RunName, StoredRun } from "../views.js";
import { applyFilter, asMeant, type Filter } from "./filter.js";
import { FullFilter } from "./filter-form.js";
import { FindingBody, FindingRow } from "./finding.js";
import { FileRow, RuleRow, SeverityCounts } from "./group-list.js";
import { groupByFile, groupByRule, urgentFirst } from "./groups.js";
import { type Judgements, JudgementsContext } from "./other-installs.js";
import { SelectionForm, TicksContext } from "./review-forms.js";
import { Marks, Place } from "./row.js";

interface FindingsPageProps {
  readonly run: StoredRun;
  readonly filter: Filter;
  readonly group: string | undefined;
  readonly page: number;
}

export function FindingsPage(props: FindingsPageProps): Html {
  const { run, group } = props;
  const filter = asMeant(props.filter, run.findings);
  const findings = applyFilter(run.findings, filter);
  const unfiltered = useViewUrl()(run.id, "/findings", { group });
  return (
    <RunPage run={run} title="Findings" hasFindings>
      <WrongArchive findings={run.findings} />
      <FullFilter result={run} filter={filter} group={group} />
      <div class="card" id="findings">
        <div class="card-head">
          <p>
            <b>{number(findings.length)}</b> of {plural(run.findings.length, "finding")}{" "}
            {Object.values(filter).some(Boolean) && <a href={unfiltered}>Clear filters</a>}
          </p>
          <SeverityCounts findings={findings} />
        </div>
        <JudgementsContext.Provider value={run}>
          <SelectionForm findings={findings} filter={filter} />
          <TicksContext.Provider value={true}>
            {findings.length === 0 ? (
              <Empty>No finding matches.</Empty>
            ) : (
              <Matches {...props} filter={filter} findings={findings} />
            )}
          </TicksContext.Provider>
        </JudgementsContext.Provider>
      </div>
    </RunPage>
  );
}

function Matches({ findings, filter, group, page }: FindingsPageProps & { findings: readonly Finding[] }): Html {
  const paged = <T,>(items: readonly T[], each: (item: T) => Html): Html => (
    <Paged items={items} page={page} size={50} show={(shown) => <List items={shown} each={each} />} />
  );
  if (group === "rule") return paged(groupByRule(findings), (each) => <RuleRow group={each} filter={filter} />);
  if (group === "file") return paged(groupByFile(findings), (each) => <FileRow group={each} filter={filter} />);
  return paged(findings.toSorted(urgentFirst), (finding) => <FindingRow finding={finding} />);
}

export function FindingPage({
  run,
  finding,
  page,
}: {
  run: RunName & Judgements;
  finding: Finding;
  page: number;
}): Html {
  const { files, source, outcome } = finding;
  const { viewer, filter } = useSetting();
  const viewUrl = useViewUrl();
  const fileLink = (path: string): Html => (
    <a href={viewUrl(run.id, "/files", { source, path })}>
      <code>{path}</code>
    </a>
  );
  const steps = (
    <nav class="chips" aria-label="Other findings">
      <a
        class="button"
        rel="prev"
        aria-keyshortcuts="k"
        href={viewUrl(run.id, `/findings/${finding.id}/previous`, filter)}
      >
        ← Previous <kbd>k</kbd>
      </a>
      <a class="button" href={viewUrl(run.id, "/findings", filter)}>
        List
      </a>
      <a class="button" rel="next" aria-keyshortcuts="j" href={viewUrl(run.id, `/findings/${finding.id}/next`, filter)}>
        Next <kbd>j</kbd> →
      </a>
    </nav>
  );
  return (
    <RunPage run={run} title={finding.ruleId || "No rule"} aside={steps}>
      <div class="card">
        <div class="card-head">
          <span class="chips">
            <Chip label={SEVERITY_LABELS[finding.severity]} />
            <Chip label={OUTCOME_LABELS[outcome]} />
            <Marks findings={[finding]} />
          </span>
          <Place finding={finding} />
        </div>
        <div class="finding-body padded">
          <JudgementsContext.Provider value={run}>
            <FindingBody finding={finding} />
          </JudgementsContext.Provider>
          {!viewer?.canReview && (
            <p class="muted">
              <SignInLink /> with a reviewer's token to review this finding.
            </p>
          )}
          <Fold title="The scanner's own record, with secrets masked">
            <pre>{JSON.stringify(finding.record, null, 2)}</pre>
          </Fold>
        </div>
      </div>
      {files.length > 0 && (
        <Section id="files" title="Files" count={files.length}>
          <div class="card">
            <Paged
              items={files}
              page={page}
              size={200}
              show={(shown) => <List items={shown} class="lines padded" each={fileLink} />}
            />
          </div>
        </Section>
      )}
    </RunPage>
  );
}
