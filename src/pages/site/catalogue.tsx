import { BADGES } from "../../domain/score.js";
import { number, plural } from "../format.js";
import { RUN_COLUMNS } from "../history/history.js";
import type { Html } from "../html.js";
import { BADGE_LABELS } from "../labels.js";
import { Empty, Time } from "../parts/basics.js";
import { Input, Select } from "../parts/fields.js";
import { CursorPager } from "../parts/pager.js";
import { type Column, Table } from "../parts/table.js";
import { runUrl, withQuery } from "../urls.js";
import { type Batch, type RunLine, titleOf } from "../views.js";

/** An artifact's current run. */
export interface ArtifactLine extends RunLine {
  readonly afterReview: { readonly left: number };
}

export interface CatalogueProps {
  readonly artifacts: Batch<ArtifactLine>;
  readonly search: string | undefined;
  readonly badge: string | undefined;
}

const INSTALLS_SHOWN = 3;

export const ARTIFACT_COLUMN: Column<RunLine> = {
  name: "Artifact",
  cell: ({ id, subject, createdAt, change }) => (
    <div>
      <a href={runUrl(id)}>
        <b class="name">{titleOf(subject)}</b>
      </a>
      <p class="meta">
        <Time at={createdAt} />
        {change !== null && <b>{change}</b>}
      </p>
    </div>
  ),
};

const COLUMNS: Column<ArtifactLine>[] = [
  ARTIFACT_COLUMN,
  ...RUN_COLUMNS.slice(0, 1),
  { name: "Installs", cell: (run) => <InstallLinks run={run} /> },
  {
    name: "Left",
    numeric: true,
    cell: ({ id, afterReview: { left }, counts }) => (
      <a class="whole" href={runUrl(id, "/findings", { outcome: "left" })}>
        {number(left)} of {plural(counts.total, "finding")}
      </a>
    ),
  },
];

function InstallLinks({ run: { id, installs = [] } }: { run: RunLine }): Html {
  const ids = [...new Set(installs.filter(({ chosen }) => chosen).map((each) => each.id))];
  return (
    <span class="chips">
      {ids.slice(0, INSTALLS_SHOWN).map((install) => (
        <a href={runUrl(id, "", { install })}>
          <code>{install}</code>
        </a>
      ))}
      {ids.length > INSTALLS_SHOWN && <span class="muted">and {number(ids.length - INSTALLS_SHOWN)} more</span>}
    </span>
  );
}

export function Catalogue({ artifacts, search, badge }: CatalogueProps): Html {
  return (
    <>
      <search class="padded">
        <form class="filters" action="/" autocomplete="off">
          <Input
            label="Search artifacts"
            type="search"
            name="q"
            value={search}
            placeholder="Name, version or package URL"
            wide
          />
          <Select
            label="Raw badge"
            name="badge"
            value={badge}
            choices={BADGES.map((each) => [each, BADGE_LABELS[each].text])}
          />
          <button type="submit">Search</button>
        </form>
      </search>
      {artifacts.items.length === 0 ? (
        <Empty>No artifact matches.</Empty>
      ) : (
        <Table rows={artifacts.items} columns={COLUMNS} />
      )}
      <CursorPager next={artifacts.next} />
      <a class="more" href={withQuery("/runs", { q: search })}>
        All runs →
      </a>
    </>
  );
}
