import { Document } from "../document.js";
import { number, plural } from "../format.js";
import type { Html } from "../html.js";
import type { Label } from "../labels.js";
import { Callout, Chip, Fact, Time } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";
import { useSetting } from "../setting.js";
import { SignInLink } from "../site/header.js";
import { runUrl } from "../urls.js";
import type { ChainSummary, Verified } from "./view.js";

export interface ChainCheck extends ChainSummary {
  readonly lastAt: string | null;
  /** How many of the newest links `linksHold` speaks for. */
  readonly checked: number;
  readonly linksHold: boolean;
  readonly lastVerification: Verified | null;
}

function stateOf({ linksHold, lastVerification }: ChainCheck): Label {
  if (lastVerification?.faults.length) return { text: "Altered", tone: "alarm" };
  return linksHold ? { text: "Newest links hold", tone: "grey" } : { text: "Broken", tone: "alarm" };
}

export function ChainCard({ chain }: { chain: ChainCheck }): Html {
  const { linksHold, checked, lastAt, lastVerification: last } = chain;
  return (
    <div class="card padded">
      <h2 class="card-title">
        The chain <Chip label={stateOf(chain)} />
      </h2>
      <p class="muted">
        {checked === 0
          ? "Nothing is stored yet."
          : `${linksHold ? "No fault" : "There is a fault"} in the newest ${plural(checked, "link")}, recomputed just now. That reads no record.`}
      </p>
      {last ? (
        <p>
          At <Time at={last.at} />, <bdi>{last.by}</bdi> verified {plural(last.records, "record")} and found{" "}
          <b>{last.faults.length === 0 ? "no fault" : plural(last.faults.length, "fault")}</b>.
        </p>
      ) : (
        <p>No full verification has been kept.</p>
      )}
      {last && <Faults faults={last.faults} limit={3} />}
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

function Faults({ faults, limit }: Pick<Verified, "faults"> & { limit: number }): Html | null {
  if (faults.length === 0) return null;
  const each = ({ text, runId }: Verified["faults"][number]): Html => (
    <>
      <bdi>{text}</bdi> {runId && <a href={runUrl(runId)}>Open its run</a>}
    </>
  );
  return <ShortList items={faults} limit={limit} noun="fault" class="lines" each={each} />;
}

function ChainFacts({
  chain: { head, records, prunedRuns = 0 },
  lastAt,
}: {
  chain: Omit<ChainSummary, "prunedRuns"> & { prunedRuns?: number };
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

export function VerificationPage({ chain }: { chain: Verified }): Html {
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
        <Faults faults={faults} limit={20} />
        <ChainFacts chain={chain} />
      </div>
    </Document>
  );
}
