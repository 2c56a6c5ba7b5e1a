import { NOTHING_TICKED } from "../../pages/findings/review-forms.js";
import { inFormWords } from "../../pages/site/form-words.js";
import { type Offered, RetryPage } from "../../pages/site/retry-page.js";
import { unauthorized } from "../access.js";
import { addressOf } from "../address.js";
import { Problem, toProblem } from "../problem.js";
import type { Service } from "../service.js";
import { show, type WebContext } from "./context.js";
import { formOf, localUrl } from "./params.js";
import { signIn, UNKNOWN_TOKEN } from "./session.js";

export class NothingTicked extends Problem {
  constructor(readonly offered: Offered) {
    super(400, "invalid_input", NOTHING_TICKED);
  }
}

interface NoteForm {
  readonly buttons: readonly (readonly [value: string, text: string])[];
  readonly mayBePublic: boolean;
  /** Where it leads when the form does not say. */
  readonly home: string;
  /** May give the number of findings to confirm. */
  save(form: URLSearchParams, note: string): Promise<number | undefined>;
}

/** Answers a reviewer's form. A refusal shows it again as it was typed, with a field for the token if that is the lack. */
export async function answerNoteForm(
  c: WebContext,
  service: Service,
  { buttons, mayBePublic, home, save }: NoteForm,
): Promise<Response> {
  const form = await formOf(c);
  const back = localUrl(form.get("next"), home);
  try {
    if (form.has("token") && !(await signIn(c, service, form.get("token")))) throw unauthorized(UNKNOWN_TOKEN);
    service.admit(c.var.caller, "review", addressOf(c));
    const saved = await save(form, (form.get("note") ?? "").replaceAll("\r\n", "\n"));
    return c.redirect(
      saved === undefined ? back : back.replace(/#.*|$/, `${back.includes("?") ? "&" : "?"}saved=${saved}`),
      303,
    );
  } catch (error) {
    const { status, message, headers } = toProblem(error);
    if (status === 499) throw error;
    if (status >= 500) c.error = error as Error;
    for (const [name, value] of Object.entries(headers)) c.header(name, value);
    const problem =
      status === 401 && !form.has("token")
        ? "Your sign-in has lapsed. Give your token to save this."
        : inFormWords(message);
    // After a conflict another act may fit. Otherwise Enter must send the one that was chosen.
    const chosen = buttons.filter(([value]) => value === form.get("act"));
    const acts = status === 409 || chosen.length === 0 ? buttons : chosen;
    const offered = error instanceof NothingTicked ? error.offered : undefined;
    return show(
      c,
      <RetryPage
        {...{ form, problem, acts, mayBePublic, back, offered }}
        needsToken={status === 401 || status === 403}
      />,
      status,
    );
  }
}
