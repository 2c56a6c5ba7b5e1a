import { plural } from "../format.js";
import type { Html } from "../html.js";
import { Empty } from "../parts/basics.js";
import { CursorPager } from "../parts/pager.js";
import { useSetting } from "../setting.js";
import { SignInLink } from "../site/header.js";
import { withQuery } from "../urls.js";
import type { Batch } from "../views.js";
import { ChainCard, type ChainCheck } from "./chain.js";
import { DecisionCard } from "./decision-card.js";
import { DeskPage } from "./desk-page.js";
import { AuditFilters, Rankings } from "./filters.js";
import { RateChart } from "./rate-chart.js";
import { DrawForm } from "./samples.js";
import type { AuditedFinding, AuditFilter, AuditTotals, DayRate } from "./view.js";

const TABS = {
  refused: { title: "Refusals", noun: "refusal", lead: "The model named a reason, and the checker did not agree." },
  dismissed: {
    title: "Dismissals",
    noun: "dismissal",
    lead: "Both keys turned. A wrong one is the real risk, so sample them.",
  },
} as const;

interface AuditProps {
  readonly filter: AuditFilter;
  readonly totals: AuditTotals;
  readonly decisions: Batch<AuditedFinding>;
  readonly rates: readonly DayRate[];
  readonly chain: ChainCheck;
  /** Of recent artifacts. */
  readonly names: readonly string[];
}

export function AuditPage(props: AuditProps): Html {
  const { filter, totals, decisions, rates, chain, names } = props;
  return (
    <DeskPage part="/audit" title="The auditor's desk">
      <div class="columns">
        <RateChart rates={rates} filter={filter} />
        <ChainCard chain={chain} />
      </div>
      <section id="decisions">
        <nav class="tabs" aria-label="Decisions">
          {Object.entries(TABS).map(([outcome, { title }]) => (
            <a
              href={`${withQuery("/audit", { ...filter, outcome, code: undefined })}#decisions`}
              aria-current={outcome === filter.outcome ? "page" : undefined}
            >
              {title}
            </a>
          ))}
        </nav>
        <ListHeading {...props} />
        <div class="desk">
          <AuditFilters filter={filter} totals={totals} names={names} />
          <div class="stack">
            {filter.outcome === "dismissed" && totals.total > 0 && <DrawForm filter={filter} />}
            {decisions.items.length === 0 && (
              <div class="card">
                <Empty>No {TABS[filter.outcome].noun} matches.</Empty>
              </div>
            )}
            {decisions.items.map((decision) => (
              <DecisionCard {...decision} />
            ))}
            <CursorPager next={decisions.next} anchor="#decisions" />
          </div>
          {totals.total > 0 && <Rankings filter={filter} totals={totals} />}
        </div>
      </section>
    </DeskPage>
  );
}

function ListHeading({ filter, totals }: AuditProps): Html {
  const { noun, lead } = TABS[filter.outcome];
  const all = plural(totals.total, noun);
  return (
    <div class="heading">
      <div>
        <h2>{all}</h2>
        <p class="muted">
          {lead}{" "}
          {!useSetting().viewer?.canReview && totals.total > 0 && (
            <>
              <SignInLink /> with a reviewer's token to add notes and draw samples.
            </>
          )}
        </p>
      </div>
      {totals.total > 0 && (
        <a class="button" href={withQuery("/audit/decisions.csv", filter)}>
          Download CSV
        </a>
      )}
    </div>
  );
}
