import { Document } from "../document.js";
import { number, plural } from "../format.js";
import type { Html } from "../html.js";
import { Callout, Chip, Fact, Time } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";
import { useSetting } from "../setting.js";
import { SignInLink } from "../site/header.js";
import type { ChainSummary } from "./view.js";

export interface ChainCheck extends ChainSummary {
  readonly lastAt: string | null;
  /** How many of the newest links `intact` speaks for. */
  readonly checked: number;
  readonly intact: boolean;
}

export function ChainCard({ chain }: { chain: ChainCheck }): Html {
  const { intact, checked, lastAt } = chain;
  return (
    <div class="card padded">
      <h2 class="card-title">
        The chain <Chip label={intact ? { text: "Intact", tone: "green" } : { text: "Broken", tone: "alarm" }} />
      </h2>
      <p class="muted">
        {checked === 0
          ? "Nothing is stored yet."
          : `${intact ? "Judged by" : "There is a fault in"} the newest ${plural(checked, "link")}, recomputed just now.`}
      </p>
      {chain.records > 0 && <ChainFacts chain={chain} lastAt={lastAt} />}
      {useSetting().viewer ? (
        <form method="post" action="/audit/verify">
          <button type="submit">Verify every record</button>
        </form>
      ) : (
        <p class="muted">
          <SignInLink /> to verify every record.
        </p>
      )}
    </div>
  );
}

function ChainFacts({
  chain: { head, records, prunedRuns },
  lastAt,
}: {
  chain: ChainSummary;
  lastAt?: string | null;
}): Html {
  return (
    <dl class="lines">
      <Fact name="Records">
        {number(records)}
        {prunedRuns > 0 && `, with ${plural(prunedRuns, "run")} pruned`}
        {lastAt && (
          <>
            , the last at <Time at={lastAt} />
          </>
        )}
      </Fact>
      <Fact name="Head">
        <code>{head}</code>
      </Fact>
    </dl>
  );
}

export function VerificationPage({ chain }: { chain: ChainSummary & { readonly faults: readonly string[] } }): Html {
  const { faults } = chain;
  return (
    <Document title="Verification">
      <div class="heading">
        <div>
          <a href="/audit">← The auditor's desk</a>
          <h1>Verification</h1>
        </div>
      </div>
      <div class="card padded">
        {faults.length === 0 ? (
          <Callout tone="green" title="Every record holds.">
            Keep the head somewhere else. <code>twokey verify --head</code> can then show that nothing before it was
            rewritten.
          </Callout>
        ) : (
          <Callout tone="red" title="The record was altered.">
            The check found {plural(faults.length, "fault")}.
          </Callout>
        )}
        {faults.length > 0 && (
          <ShortList items={faults} limit={20} noun="fault" class="lines" each={(fault) => <bdi>{fault}</bdi>} />
        )}
        <ChainFacts chain={chain} />
      </div>
    </Document>
  );
}
