import { Document } from "../document.js";
import { ActButtons, NoteField, PublicBox } from "../findings/review-forms.js";
import type { Html } from "../html.js";
import { Hidden } from "../parts/fields.js";

interface RetryProps {
  /** As it was sent. */
  readonly form: URLSearchParams;
  readonly problem: string;
  readonly needsToken: boolean;
  readonly acts: readonly (readonly [value: string, text: string])[];
  readonly mayBePublic: boolean;
  readonly back: string;
}

const SHOWN = new Set(["note", "public", "act", "token"]);

/** A refused form again, with all that was typed. */
export function RetryPage({ form, problem, needsToken, acts, mayBePublic, back }: RetryProps): Html {
  return (
    <Document title="Not saved">
      <div class="card padded slim">
        <h1>Not saved yet</h1>
        <p class="callout amber" id="detail" role="alert">
          {problem}
        </p>
        <form class="note-form" method="post">
          <Hidden fields={[...form].filter(([name]) => !SHOWN.has(name))} />
          <NoteField value={form.get("note") ?? ""} />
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
