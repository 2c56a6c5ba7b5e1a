import type { Finding, Remark } from "../../domain/finding.js";
import type { Html } from "../html.js";
import { ACT_LABELS, ASSESSMENT_LABELS, type Label } from "../labels.js";
import { Time } from "../parts/basics.js";

/** Later acts, laid over the stored finding. */
export function Remarks({
  finding: { reinstated, withdrawn, assessment, annotations = [] },
}: {
  finding: Finding;
}): Html {
  const verdict = assessment && ASSESSMENT_LABELS[assessment.verdict];
  return (
    <>
      {reinstated && (
        <RemarkNote
          label={ACT_LABELS.reinstatement}
          remark={reinstated}
          aside="laid over the record, which still says dismissed"
        />
      )}
      {withdrawn && <RemarkNote label={ACT_LABELS.withdrawal} remark={withdrawn} />}
      {assessment && verdict && (
        <RemarkNote label={{ ...verdict, text: `${verdict.text}, assessed` }} remark={assessment} />
      )}
      {annotations.map((remark) => (
        <RemarkNote label={ACT_LABELS.annotation} remark={remark} />
      ))}
    </>
  );
}

export function RemarkNote({ label, remark, aside }: { label: Label; remark: Remark; aside?: string }): Html {
  return (
    <div class={`callout ${label.tone}`}>
      <strong>
        {label.text} by <bdi>{remark.by}</bdi>
      </strong>{" "}
      <span class="muted">
        <Time at={remark.at} />
        {aside && ` · ${aside}`}
        {remark.public && " · public"}
      </span>
      {remark.note !== "" && <p class="text">{remark.note}</p>}
    </div>
  );
}
