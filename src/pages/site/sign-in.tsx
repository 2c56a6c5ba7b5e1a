import { Document } from "../document.js";
import type { Html } from "../html.js";

/** `problem` says why the viewer is here, or why the last try failed. */
export function SignInPage({ next, problem }: { next: string; problem?: string | undefined }): Html {
  return (
    <Document title="Sign in">
      <div class="card padded slim">
        <h1>Sign in</h1>
        {problem !== undefined && (
          <p class="callout amber" id="detail" role="alert">
            {problem}
          </p>
        )}
        <form method="post" action="/sign-in">
          <input type="hidden" name="next" value={next} />
          <label class="field">
            <span>Token</span>
            <input type="password" name="token" autocomplete="current-password" required autofocus />
          </label>
          <button type="submit" class="primary">
            Sign in
          </button>
        </form>
        <p class="muted">
          Use the token that the server printed when it first started, or its <code>TWOKEY_TOKEN</code>. Its operator
          makes more with <code>twokey token create</code>.
        </p>
      </div>
    </Document>
  );
}
