import { type Child, createContext, useContext } from "hono/jsx";
import { ASSESSMENTS, type Finding, MAX_NOTE_LENGTH } from "../../domain/finding.js";
import { dismissedFor } from "../../domain/outcome-under.js";
import { number, plural } from "../format.js";
import type { Html } from "../html.js";
import { ASSESSMENT_LABELS } from "../labels.js";
import { Fold } from "../parts/basics.js";
import { Hidden } from "../parts/fields.js";
import { useRunId, useRunUrl, useSetting } from "../setting.js";
import type { Filter } from "./filter.js";
import { JudgementsContext } from "./other-installs.js";

/** By the value that the form sends as `act`. There is no way to dismiss by hand. */
export const ACT_BUTTONS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(ASSESSMENTS.map((verdict) => [verdict, ASSESSMENT_LABELS[verdict].text])),
  reinstate: "Reinstate",
  withdraw: "Withdraw the reinstatement",
  notes: "Save note",
};

export const NOTHING_TICKED = "No finding is ticked. Tick some, or choose all that match.";

export function useMayReview(): boolean {
  const { mode, viewer } = useSetting();
  return mode === "served" && viewer?.canReview === true && useRunId() !== undefined;
}

export function NoteField({ value, required }: { value?: string | undefined; required?: boolean }): Html {
  return (
    <label class="field">
      <span>Your note. It is stored under your token's name, and cannot be changed.</span>
      <textarea name="note" rows={2} required={required} maxlength={MAX_NOTE_LENGTH}>
        {value}
      </textarea>
    </label>
  );
}

export function PublicBox({ checked }: { checked?: boolean }): Html {
  return (
    <label class="check">
      <input type="checkbox" name="public" checked={checked} /> Show this and my token's name to readers without a token
    </label>
  );
}

export function ActButtons({ acts }: { acts: readonly (readonly [value: string, text: string])[] }): Html {
  return (
    <div class="chips">
      {acts.map(([value, text]) => (
        <button type="submit" name="act" value={value}>
          {text}
        </button>
      ))}
    </div>
  );
}

interface FormProps {
  readonly title: string;
  /** Those that it may act on. */
  readonly findings: readonly Finding[];
  readonly action: string | undefined;
  /** The element to come back to on this page. */
  readonly anchor?: string | undefined;
  readonly id?: string;
  readonly open?: boolean | undefined;
  readonly children?: Child;
}

function ActForm({ title, findings, action, anchor, id, open, children }: FormProps): Html {
  const judgements = useContext(JudgementsContext);
  const isDismissed = (each: Finding): boolean =>
    each.outcome === "dismissed" || dismissedFor(judgements, each).length > 0;
  const fits: Record<string, boolean> = {
    reinstate: findings.some((each) => !each.reinstated && isDismissed(each)),
    withdraw: findings.some(({ reinstated }) => reinstated),
  };
  return (
    <Fold title={title} open={open}>
      <form class="note-form" id={id} method="post" action={action}>
        <Hidden fields={[["next", `${useSetting().url}${anchor ? `#${anchor}` : ""}`]]} />
        {children}
        <NoteField required />
        <PublicBox />
        <ActButtons acts={Object.entries(ACT_BUTTONS).filter(([act]) => fits[act] ?? true)} />
        <p class="muted">All but a note carry over to later runs. None changes an outcome or the score.</p>
      </form>
    </Fold>
  );
}

export function ReviewForm({
  finding,
  anchor,
  open,
}: {
  finding: Finding;
  anchor?: string | undefined;
  open?: boolean;
}): Html | null {
  if (!useMayReview()) return null;
  const action = useRunUrl(`/findings/${finding.id}/acts`);
  return <ActForm title="Review this finding" findings={[finding]} action={action} anchor={anchor} open={open} />;
}

interface ManyProps {
  readonly findings: readonly Finding[];
  /** Selects exactly these findings. */
  readonly filter: Filter;
}

export function GroupForm({ findings, filter }: ManyProps): Html | null {
  if (!useMayReview() || findings.length < 2) return null;
  return (
    <div class="card-foot">
      <ActForm
        title={`Review these ${number(findings.length)} findings`}
        findings={findings}
        action={useRunUrl("/acts", filter)}
      >
        <Hidden fields={[["scope", "all"]]} />
      </ActForm>
    </div>
  );
}

const SELECTION_FORM = "selection";

/** Above a list. Its rows' boxes belong to this form. */
export function SelectionForm({ findings, filter }: ManyProps): Html | null {
  if (!useMayReview() || findings.length === 0) return null;
  return (
    <div class="card-foot selection">
      <ActForm
        title="Review several at once"
        id={SELECTION_FORM}
        findings={findings}
        action={useRunUrl("/acts", filter)}
      >
        <Scope count={findings.length} />
      </ActForm>
    </div>
  );
}

export function Scope({ count }: { count: number }): Html {
  return (
    <>
      <label class="check">
        <input type="radio" name="scope" value="ticked" checked /> The findings that I have ticked
      </label>
      <label class="check">
        <input type="radio" name="scope" value="all" /> All that match: {plural(count, "finding")}
      </label>
    </>
  );
}

export const TicksContext = createContext(false);

export function Tick({ finding: { id, ruleId } }: { finding: Finding }): Html | null {
  if (!useContext(TicksContext) || !useMayReview()) return null;
  return (
    <input
      type="checkbox"
      class="tick"
      form={SELECTION_FORM}
      name="finding"
      value={id}
      aria-label={`Tick ${ruleId} ${id}`}
    />
  );
}
