import { Hono } from "hono";
import { ASSESSMENTS, type Finding } from "../../domain/finding.js";
import { ACT_BUTTONS } from "../../pages/findings/review-forms.js";
import { InboxPage } from "../../pages/site/inbox.js";
import { findingUrl, runUrl } from "../../pages/urls.js";
import { matcherOf } from "../finding-query.js";
import { Problem } from "../problem.js";
import type { Deed, Selection, Service } from "../service.js";
import { needs, show, type WebContext, type WebEnv } from "./context.js";
import { answerNoteForm, NothingTicked } from "./note-form.js";
import { filterOf, queryOf, selectorsOf, smallForm } from "./params.js";

const DEEDS = new Map<string, Pick<Deed, "kind" | "verdict">>([
  ...ASSESSMENTS.map((verdict) => [verdict, { kind: "assessment", verdict }] as const),
  ["reinstate", { kind: "reinstatement" }],
  ["withdraw", { kind: "withdrawal" }],
  ["notes", { kind: "annotation" }],
]);

const MOST_OFFERED = 50;

async function selectionOf(c: WebContext, id: string, form: URLSearchParams): Promise<Selection> {
  const [filter, installs] = [filterOf(c), selectorsOf(c)];
  if (form.get("scope") === "all") return { filter, installs };
  const findings = form.getAll("finding");
  if (findings.length > 0) return { findings };
  const [matches, first] = [matcherOf(filter), [] as Finding[]];
  let count = 0;
  for await (const { finding } of c.var.service.findings(id, 0, installs)) {
    if (matches(finding) && count++ < MOST_OFFERED) first.push(finding);
  }
  throw new NothingTicked({ count, first });
}

export function reviewRoutes(service: Service): Hono<WebEnv> {
  const answer = (c: WebContext): Promise<Response> => {
    const { id = "", finding, act } = c.req.param();
    return answerNoteForm(c, service, {
      buttons: Object.entries(ACT_BUTTONS),
      mayBePublic: true,
      home: finding ? findingUrl(id, finding, selectorsOf(c)) : runUrl(id, "/findings"),
      async save(form, note) {
        const deed = DEEDS.get(form.get("act") ?? act ?? "");
        if (deed === undefined) throw new Problem(400, "invalid_input", "Press one of the buttons.");
        const selection = finding ? { findings: [finding] } : await selectionOf(c, id, form);
        const written = { ...deed, note, public: form.has("public"), once: true };
        const { findings } = await c.var.service.act(id, selection, written, c.var.caller);
        return finding ? undefined : findings.length;
      },
    });
  };
  return new Hono<WebEnv>()
    .post("/triage/:id/acts", smallForm, answer)
    .post("/triage/:id/findings/:finding/:act{acts|reinstate|notes}", smallForm, answer)
    .get("/inbox", needs(service, "read"), async (c) => {
      const inbox = await c.var.service.inbox({ ...queryOf(c, ["cursor"]), limit: 10 }, c.var.caller);
      return show(c, <InboxPage inbox={inbox} />);
    });
}
