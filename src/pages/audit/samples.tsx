import { SEVERITIES } from "../../domain/severity.js";
import { RemarkNote } from "../findings/remarks.js";
import { ActButtons, NoteField } from "../findings/review-forms.js";
import { number, plural } from "../format.js";
import type { Html } from "../html.js";
import { SEVERITY_LABELS } from "../labels.js";
import { Empty, Fold, Time } from "../parts/basics.js";
import { type Choice, Hidden, Select } from "../parts/fields.js";
import { CursorPager, Paged } from "../parts/pager.js";
import { Table } from "../parts/table.js";
import { useSetting } from "../setting.js";
import { withQuery } from "../urls.js";
import type { Batch } from "../views.js";
import { DecisionCard } from "./decision-card.js";
import { DeskPage } from "./desk-page.js";
import type { AuditedFinding, AuditFilter } from "./view.js";

interface SampleLine {
  readonly id: string;
  readonly createdAt: string;
  readonly drawnBy: string;
  readonly filter: object;
  readonly spread: readonly string[];
  readonly population: number;
  readonly drawn: number;
  readonly marked: number;
  readonly wrong: number;
  readonly rate: number | null;
  readonly upperBound: number;
  readonly drawnBound: number;
}

interface Item extends AuditedFinding {
  readonly item: number;
  readonly mark?: { by: string; at: string; note: string; verdict: "right" | "wrong" } | undefined;
}

export const MARK_BUTTONS = [
  ["right", "Rightly dismissed"],
  ["wrong", "Wrongly dismissed"],
] as const;
const MARK_LABELS = {
  right: { text: "Marked right", tone: "green" },
  wrong: { text: "Marked wrong", tone: "red" },
} as const;

const SIZES = ["60", "150", "300"].map((size): Choice => [size, size]);
const SPREADS: Choice[] = [
  ["rule,artifact", "Rules and artifacts"],
  ["rule", "Rules"],
  ["artifact", "Artifacts"],
];
const NARROWED: Choice[] = [
  ["true", "Yes"],
  ["false", "No"],
];

/** It draws from what the desk's filter matches. */
export function DrawForm({
  filter: { outcome: _outcome, code: _code, ...filter },
}: {
  filter: AuditFilter;
}): Html | null {
  if (!useSetting().viewer?.canReview) return null;
  return (
    <form class="card padded draw" method="post" action={withQuery("/audit/samples", filter)}>
      <Select label="Sample size" name="size" choices={SIZES} blank="20" />
      <Select label="Severity" name="severity" choices={SEVERITIES.map((each) => [each, SEVERITY_LABELS[each].text])} />
      <Select label="Narrowed" name="narrowed" choices={NARROWED} />
      <Select label="Spread over" name="spread" value="rule,artifact" choices={SPREADS} blank="Nothing: a plain draw" />
      <button type="submit" class="primary">
        Draw a sample
      </button>
    </form>
  );
}

/** A bound is rounded up, so that it stays one. */
const roundedUp = (bound: number): string => `${number(Math.ceil(bound * 1000 - 1e-6) / 10)}%`;
const boundOf = ({ upperBound }: SampleLine): string => roundedUp(upperBound);
const rateOf = ({ rate }: SampleLine): string => (rate === null ? "–" : `${number(rate * 100)}%`);

function describe({ drawn, population, spread, filter }: SampleLine): string {
  const over = spread.length > 0 ? `, spread over ${spread.map((each) => `${each}s`).join(" and ")}` : "";
  const tests = Object.entries(filter).map(([name, value]) => `; ${name}: ${value}`);
  return `${number(drawn)} of ${plural(population, "dismissal")}${over}${tests.join("")}`;
}

export function SamplesPage({ samples }: { samples: Batch<SampleLine> }): Html {
  return (
    <DeskPage part="/audit/samples" title="Samples">
      <DrawForm filter={{ outcome: "dismissed" }} />
      <p class="muted">
        To draw from one rule, artifact, install or period,{" "}
        <a href="/audit?outcome=dismissed#decisions">filter the dismissals</a> first.
      </p>
      <div class="card">
        {samples.items.length === 0 ? (
          <Empty>No sample has been drawn.</Empty>
        ) : (
          <Table
            rows={samples.items}
            columns={[
              {
                name: "Sample",
                cell: (sample) => (
                  <>
                    <a class="name" href={`/audit/samples/${sample.id}`}>
                      {describe(sample)}
                    </a>
                    <p class="meta">
                      <Time at={sample.createdAt} /> <bdi>{sample.drawnBy}</bdi>
                    </p>
                  </>
                ),
              },
              { name: "Marked", numeric: true, cell: ({ marked }) => number(marked) },
              { name: "Wrong", numeric: true, cell: ({ wrong }) => number(wrong) },
              { name: "Rate", numeric: true, cell: rateOf },
              { name: "95% bound", numeric: true, cell: boundOf },
            ]}
          />
        )}
        <CursorPager next={samples.next} />
      </div>
    </DeskPage>
  );
}

export function SamplePage({ sample, page }: { sample: SampleLine & { items: readonly Item[] }; page: number }): Html {
  const { id, drawn, marked, wrong, spread, items } = sample;
  const url = `/audit/samples/${id}`;
  return (
    <DeskPage part="/audit/samples" title="A sample of dismissals">
      <div class="heading">
        <p class="meta">
          <bdi>{describe(sample)}</bdi> <Time at={sample.createdAt} />{" "}
          <span>
            Drawn by <bdi>{sample.drawnBy}</bdi>
          </span>
        </p>
        <span class="chips">
          <a class="button" href={`${url}/csv`}>
            Download CSV
          </a>
          {marked > 0 && (
            <a class="button" href={`${url}/eval`}>
              Download for twokey eval
            </a>
          )}
        </span>
      </div>
      <p class="card tally-bar sticky" id="rate">
        <span>
          <b>
            {number(marked)} of {number(drawn)}
          </b>{" "}
          marked, <b>{number(wrong)}</b> wrong
        </span>{" "}
        <span>
          Estimated rate <b>{rateOf(sample)}</b>
        </span>{" "}
        <span>
          At most <b>{boundOf(sample)}</b> with 95% confidence
        </span>{" "}
        {spread.length > 0 && drawn < sample.population && (
          <span>
            Weighted as drawn, at most <b>{roundedUp(sample.drawnBound)}</b>
          </span>
        )}
      </p>
      <p class="muted">
        The rate and its bound are the share of wrong ones among all the dismissals that matched. The bound counts
        unmarked items as wrong.
        {spread.length > 0 &&
          " A spread draw sees little of the commonest rules, so that bound is wide. Weighted as drawn, rare and common ones count about equally."}
        {items.length < drawn && ` The runs of ${plural(drawn - items.length, "item")} were pruned.`}
      </p>
      <h2>Items</h2>
      <Paged
        items={items}
        page={page}
        size={50}
        show={(shown) => (
          <>
            {shown.map((item) => (
              <ItemCard url={url} item={item} />
            ))}
          </>
        )}
      />
    </DeskPage>
  );
}

function ItemCard({ url, item: { item, mark, ...decision } }: { url: string; item: Item }): Html {
  const setting = useSetting();
  return (
    <DecisionCard {...decision}>
      <div class="stack" id={`item-${item}`}>
        {mark && <RemarkNote label={MARK_LABELS[mark.verdict]} remark={mark} />}
        {setting.viewer?.canReview && (
          <form class="note-form" method="post" action={`${url}/items/${item}`}>
            <Hidden fields={[["next", `${setting.url}#item-${item}`]]} />
            <ActButtons acts={MARK_BUTTONS} />
            <Fold title="Say why">
              <NoteField />
            </Fold>
          </form>
        )}
      </div>
    </DecisionCard>
  );
}
