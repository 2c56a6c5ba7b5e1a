import type { Finding } from "../../domain/finding.js";
import { Document } from "../document.js";
import { ActButtons, NoteField, PublicBox, Scope } from "../findings/review-forms.js";
import { Place } from "../findings/row.js";
import type { Html } from "../html.js";
import { Hidden } from "../parts/fields.js";

export interface Offered {
  readonly count: number;
  readonly first: readonly Finding[];
}

interface RetryProps {
  /** As it was sent. */
  readonly form: URLSearchParams;
  readonly problem: string;
  readonly needsToken: boolean;
  readonly acts: readonly (readonly [value: string, text: string])[];
  readonly mayBePublic: boolean;
  readonly back: string;
  /** When none was ticked: how many match, and the first of them. */
  readonly offered?: Offered | undefined;
}

const SHOWN = new Set(["note", "public", "act", "token"]);

/** A refused form again, with all that was typed. */
export function RetryPage({ form, problem, needsToken, acts, mayBePublic, back, offered }: RetryProps): Html {
  return (
    <Document title="Not saved">
      <div class="card padded slim">
        <h1>Not saved yet</h1>
        <p class="callout amber" id="detail" role="alert">
          {problem}
        </p>
        <form class="note-form" method="post">
          <Hidden fields={[...form].filter(([name]) => !SHOWN.has(name) && !(offered && name === "scope"))} />
          <NoteField value={form.get("note") ?? ""} />
          {offered && <Scope count={offered.count} />}
          {offered?.first.map((finding) => (
            <label class="check">
              <input type="checkbox" name="finding" value={finding.id} />{" "}
              <span>
                <bdi>{finding.ruleId}</bdi> <Place finding={finding} />
              </span>
            </label>
          ))}
          {offered && offered.count > offered.first.length && (
            <p class="muted">These are the first {offered.first.length}.</p>
          )}
          {mayBePublic && <PublicBox checked={form.has("public")} />}
          {needsToken && (
            <label class="field">
              <span>Token</span>
              <input type="password" name="token" autocomplete="current-password" required />
            </label>
          )}
          <ActButtons acts={acts} />
        </form>
        <a href={back}>Go back without saving</a>
      </div>
    </Document>
  );
}
