import type { Finding } from "../../domain/finding.js";
import type { TriageResult } from "../../domain/result.js";
import type { RunDiff } from "../../triage/diff.js";
import { asMeant, type Filter } from "../findings/filter.js";
import { FullFilter } from "../findings/filter-form.js";
import { FindingRow } from "../findings/finding.js";
import { urgentFirst } from "../findings/groups.js";
import { JudgementsContext } from "../findings/other-installs.js";
import { number, plural } from "../format.js";
import type { Html } from "../html.js";
import { BADGE_LABELS, CODE_NAMES, OUTCOME_LABELS, REASON_NAMES, SEVERITY_LABELS } from "../labels.js";
import { Callout, Chip, Empty, Time } from "../parts/basics.js";
import { Paged } from "../parts/pager.js";
import { RunPage } from "../parts/run-page.js";
import { List } from "../parts/short-list.js";
import { RunContext, useSetting, useViewUrl } from "../setting.js";
import { withQuery } from "../urls.js";
import { type RunLine, titleOf } from "../views.js";
import { filterDiff } from "./filter-diff.js";
import { InstallChanges } from "./install-changes.js";

const KINDS = {
  new: "New",
  changed: "Changed",
  gone: "Gone",
  notRescanned: "Not rescanned",
  firstScanned: "First scanned",
} as const;
/** Findings of a scanner that finished only one of the runs. */
const APART = {
  notRescanned: "finish the later run. Nobody looked for these again, so they are not known to be fixed.",
  firstScanned: "examine the earlier run. These may have been there all along.",
} as const;
type Kind = keyof typeof KINDS;
type Change = RunDiff["changed"][number];

interface DiffProps {
  readonly before: RunLine;
  readonly after: RunLine;
  readonly diff: RunDiff;
  readonly results: readonly [before: TriageResult, after: TriageResult];
  readonly filter: Filter;
  readonly show: string | undefined;
  readonly page: number;
}

export function DiffPage({ before, after, results, diff: whole, filter: typed, show, page }: DiffProps): Html {
  const { installs } = useSetting();
  const [earlier, later] = results;
  const both = {
    findings: [...later.findings, ...earlier.findings],
    scanners: [...later.scanners, ...earlier.scanners],
    sources: later.sources,
  };
  const filter = asMeant(typed, both.findings);
  const diff = filterDiff(whole, filter);
  const kinds = (Object.keys(KINDS) as Kind[]).filter((each) => !(each in APART) || whole[each].length > 0);
  const kind = kinds.find((each) => each === show) ?? kinds.find((each) => diff[each].length > 0) ?? "new";
  const isEarlier = kind === "gone" || kind === "notRescanned";
  const rows: { finding: Finding; change?: Change }[] =
    kind === "changed"
      ? diff.changed.map((change) => ({ finding: change.after, change }))
      : diff[kind].map((finding) => ({ finding }));
  rows.sort((a, b) => urgentFirst(a.finding, b.finding));
  const row = ({ finding, change }: (typeof rows)[number]): Html => (
    <FindingRow finding={finding} line={change && describeChange(change)} />
  );
  return (
    <RunPage run={after} title="What changed" hasFindings>
      <div class="keys">
        <Side name="Before" run={before} />
        <Side name="After" run={after} />
      </div>
      {!installs?.length && isChoiceChanged(before, after) && (
        <Callout tone="amber" title="The runs count different installs.">
          That alone can change a finding's outcome.
        </Callout>
      )}
      {(["notRescanned", "firstScanned"] as const).map(
        (each) =>
          whole[each].length > 0 && (
            <Callout tone="amber" title={`${KINDS[each]}: ${plural(whole[each].length, "finding")}.`}>
              <bdi>{[...new Set(whole[each].map(({ scanner }) => scanner))].join(", ")}</bdi> did not {APART[each]}
            </Callout>
          ),
      )}
      <FullFilter result={both} filter={filter} diff={{ show }} />
      <nav class="tabs" aria-label="Kinds of change">
        {kinds.map((each) => (
          <a
            href={withQuery("", { ...filter, install: installs, show: each })}
            aria-current={each === kind ? "page" : undefined}
          >
            {KINDS[each]} <span class="tally">{number(diff[each].length)}</span>
          </a>
        ))}
      </nav>
      <div class="card" id="findings">
        {rows.length === 0 && (
          <Empty>
            No finding {Object.values(filter).some(Boolean) && "that matches "}is {KINDS[kind].toLowerCase()}.
          </Empty>
        )}
        <RunContext.Provider value={isEarlier ? before.id : after.id}>
          <JudgementsContext.Provider value={isEarlier ? earlier : later}>
            <Paged items={rows} page={page} size={50} show={(shown) => <List items={shown} each={row} />} />
          </JudgementsContext.Provider>
        </RunContext.Provider>
      </div>
      <p class="muted">
        {plural(diff.unchanged, "finding is", "findings are")} unchanged. One that only moved to another line counts as
        unchanged.
      </p>
      {[before, after].some((run) => (run.installs?.length ?? 0) > 1) && (
        <InstallChanges changes={diff.installs ?? []} />
      )}
    </RunPage>
  );
}

function isChoiceChanged({ installs: before = [] }: RunLine, { installs: after = [] }: RunLine): boolean {
  const [was, is] = [before, after].map((all) => new Set(all.filter(({ chosen }) => chosen).map(({ id }) => id)));
  const earlier = new Set(before.map(({ id }) => id));
  return after.some(({ id }) => earlier.has(id) && was?.has(id) !== is?.has(id));
}

function Side({ name, run: { id, subject, createdAt, score, counts } }: { name: string; run: RunLine }): Html {
  return (
    <div class="card padded">
      <h2 class="key-name">{name}</h2>
      <p class="chips">
        <Chip label={BADGE_LABELS[score.badge]} />
        <a href={useViewUrl()(id)} class="name">
          {titleOf(subject)}
        </a>
      </p>
      <p class="meta">
        <Time at={createdAt} />
        {score.composite !== null && <span>Score {number(score.composite)}</span>}
        <span>{plural(counts.total, "finding")}</span>
      </p>
    </div>
  );
}

function describeChange({ before, after, fields }: Change): string {
  const describe = ({ severity, outcome, code, reason }: Finding): string => {
    const why = code ? CODE_NAMES[code] : reason && REASON_NAMES[reason];
    const decision = why ? `${OUTCOME_LABELS[outcome].text} (${why})` : OUTCOME_LABELS[outcome].text;
    return fields.includes("severity") ? `${SEVERITY_LABELS[severity].text}, ${decision}` : decision;
  };
  return `${describe(before)} → ${describe(after)}`;
}
