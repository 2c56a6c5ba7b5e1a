import { type Finding, MAX_NOTE_LENGTH, type Remark } from "../../domain/finding.js";
import type { Html } from "../html.js";
import { Fold, Time } from "../parts/basics.js";
import { useRunId, useSetting } from "../setting.js";
import { findingUrl } from "../urls.js";
import { useDismissedFor } from "./other-installs.js";

/** Later acts, laid over the stored finding. */
export function Remarks({ finding: { reinstated, annotations = [] } }: { finding: Finding }): Html {
  return (
    <>
      {reinstated && <RemarkNote act="Reinstated" remark={reinstated} />}
      {annotations.map((remark) => (
        <RemarkNote act="Note" remark={remark} />
      ))}
    </>
  );
}

function RemarkNote({ act, remark }: { act: "Reinstated" | "Note"; remark: Remark }): Html {
  return (
    <div class={`callout ${act === "Note" ? "blue" : "red"}`}>
      <strong>
        {act} by <bdi>{remark.by}</bdi>
      </strong>{" "}
      <span class="muted">
        <Time at={remark.at} />
        {act === "Reinstated" && " · laid over the record, which still says dismissed"}
        {remark.public && " · public"}
      </span>
      {!remark.withheld && <p class="text">{remark.note}</p>}
    </div>
  );
}

const ACTS = {
  reinstate: {
    title: "Reinstate this finding",
    label: "Why should it count? This holds for every install, and carries over to later runs.",
    button: "Reinstate",
  },
  notes: {
    title: "Add a note",
    label: "Your note. It is stored under your token's name, and cannot be changed.",
    button: "Save note",
  },
} as const;

interface FormsProps {
  readonly finding: Finding;
  /** The element to come back to on this page. Without one, a form leads to the finding's own page. */
  readonly anchor?: string;
}

/** What a signed-in reviewer may do. There is no way to dismiss by hand. */
export function ReviewForms({ finding, anchor }: FormsProps): Html | null {
  const { id, outcome, reinstated } = finding;
  const { mode, viewer, url, installs } = useSetting();
  const runId = useRunId();
  if (mode !== "served" || !viewer?.canReview || runId === undefined) return null;
  const isDismissed = useDismissedFor(finding).length > 0 || outcome === "dismissed";
  if (outcome !== "refused" && !isDismissed) return null;
  const form = (act: keyof typeof ACTS): Html => (
    <Fold title={ACTS[act].title}>
      <form class="note-form" method="post" action={findingUrl(runId, id, installs, `/${act}`)}>
        {anchor !== undefined && <input type="hidden" name="next" value={`${url}#${anchor}`} />}
        <label class="field">
          <span>{ACTS[act].label}</span>
          <textarea name="note" rows={2} required maxlength={MAX_NOTE_LENGTH} />
        </label>
        <label class="check">
          <input type="checkbox" name="public" /> Show this note and my token's name to readers without a token
        </label>
        <button type="submit" class="primary">
          {ACTS[act].button}
        </button>
      </form>
    </Fold>
  );
  return (
    <div class="acts">
      {isDismissed && !reinstated && form("reinstate")}
      {form("notes")}
    </div>
  );
}
