import { createContext, useContext } from "hono/jsx";
import type { Finding } from "../../domain/finding.js";
import { dismissedFor } from "../../domain/outcome-under.js";
import type { TriageResult } from "../../domain/result.js";
import { number } from "../format.js";
import type { Html } from "../html.js";
import { Link } from "../parts/basics.js";
import { useRunId } from "../setting.js";
import { findingUrl } from "../urls.js";

export type Judgements = Pick<TriageResult, "installs" | "proofs" | "subject">;

/** Those of the run whose findings are being shown. */
export const JudgementsContext = createContext<Judgements>({});

const INSTALLS_NAMED = 6;

/** The ids of the installs for which a finding is dismissed, whichever are being shown. */
export function useDismissedFor(finding: Finding): string[] {
  return dismissedFor(useContext(JudgementsContext), finding).map(({ id }) => id);
}

/** Each id leads to the finding as it is for that install. */
export function InstallLinks({ lead, ids, finding }: { lead: string; ids: readonly string[]; finding: Finding }): Html {
  const runId = useRunId();
  const more = ids.length - INSTALLS_NAMED;
  return (
    <p class="chips">
      <b>{lead}</b>{" "}
      {ids.slice(0, INSTALLS_NAMED).map((id) => (
        <>
          <Link href={runId && findingUrl(runId, finding.id, [id])}>
            <code>{id}</code>
          </Link>{" "}
        </>
      ))}
      {more > 0 && <span class="muted">and {number(more)} more</span>}
    </p>
  );
}
