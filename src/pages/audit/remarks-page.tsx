import type { Assessment, Finding, Remark } from "../../domain/finding.js";
import type { Subject } from "../../domain/subject.js";
import { Place } from "../findings/row.js";
import { number } from "../format.js";
import type { Html } from "../html.js";
import { ACT_LABELS, ASSESSMENT_LABELS } from "../labels.js";
import { Chip, Empty, Time } from "../parts/basics.js";
import { type Choice, Input, Select } from "../parts/fields.js";
import { CursorPager } from "../parts/pager.js";
import { List } from "../parts/short-list.js";
import { findingUrl, runUrl } from "../urls.js";
import { type Batch, titleOf } from "../views.js";
import { DeskPage } from "./desk-page.js";

interface ActLine extends Remark {
  readonly kind: keyof typeof ACT_LABELS;
  readonly verdict?: Assessment["verdict"] | undefined;
  readonly runId: string;
  readonly subject?: Subject | undefined;
  readonly findings: readonly string[];
  readonly first?: Pick<Finding, "ruleId" | "path" | "line" | "files"> | undefined;
}

interface RemarksProps {
  readonly acts: Batch<ActLine>;
  readonly filter: { readonly [name in "kind" | "by" | "artifact" | "from" | "to"]?: string | undefined };
  /** Of recent artifacts. */
  readonly names: readonly string[];
}

const KIND_CHOICES = Object.entries(ACT_LABELS).map(([kind, { text }]): Choice => [kind, text]);

export function RemarksPage({ acts, filter, names }: RemarksProps): Html {
  return (
    <DeskPage part="/audit/remarks" title="People's acts">
      <search class="card padded">
        <form class="filters" action="/audit/remarks" autocomplete="off">
          <Select label="Act" name="kind" value={filter.kind} choices={KIND_CHOICES} />
          <Input label="By" name="by" value={filter.by} offers={acts.items.map(({ by }) => by)} />
          <Input label="Artifact" name="artifact" value={filter.artifact} offers={names} />
          <Input label="From (UTC)" type="date" name="from" value={filter.from} />
          <Input label="To (UTC)" type="date" name="to" value={filter.to} />
          <button type="submit" class="primary">
            Apply
          </button>
        </form>
      </search>
      <div class="card">
        {acts.items.length === 0 ? (
          <Empty>No act matches.</Empty>
        ) : (
          <List items={acts.items} each={(act) => <ActRow {...act} />} />
        )}
        <CursorPager next={acts.next} />
      </div>
    </DeskPage>
  );
}

function ActRow({ kind, verdict, by, at, note, public: isPublic, runId, subject, findings, first }: ActLine): Html {
  return (
    <div class="lines padded">
      <p class="chips">
        <Chip label={verdict ? ASSESSMENT_LABELS[verdict] : ACT_LABELS[kind]} />{" "}
        {first && (
          <a class="name" href={findingUrl(runId, findings[0] ?? "")}>
            {first.ruleId || "No rule"}
          </a>
        )}{" "}
        {first && <Place finding={first} />}{" "}
        {findings.length > 1 && <span class="muted">and {number(findings.length - 1)} more</span>}
      </p>
      <p class="text">{note}</p>
      <p class="meta">
        <b class="name">{by}</b> <Time at={at} />{" "}
        {first ? (
          <a class="name" href={runUrl(runId)}>
            {titleOf(subject)}
          </a>
        ) : (
          <span>Its run was pruned</span>
        )}{" "}
        {isPublic && <span>Public</span>}
      </p>
    </div>
  );
}
