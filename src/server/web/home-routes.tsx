import { Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { BADGES } from "../../domain/score.js";
import type { CatalogueProps } from "../../pages/site/catalogue.js";
import { inFormWords } from "../../pages/site/form-words.js";
import { HomePage } from "../../pages/site/home.js";
import { JobPage, UploadAgainPage, type UploadOptions } from "../../pages/site/upload.js";
import { runUrl, withQuery } from "../../pages/urls.js";
import { REPORT_FORMATS } from "../../reports/read-report.js";
import { demand } from "../access.js";
import { addressOf, originOf } from "../address.js";
import { toProblem } from "../problem.js";
import type { Service } from "../service.js";
import { recentNames } from "./artifact-names.js";
import { needs, show, type WebContext, type WebEnv } from "./context.js";
import { queryOf } from "./params.js";

export function homeRoutes(service: Service): Hono<WebEnv> {
  const { policies, model } = service.config;
  const options = { policies, model, formats: REPORT_FORMATS };
  const again = (
    c: WebContext,
    typed: UploadOptions["typed"],
    detail: string,
    status: ContentfulStatusCode,
  ): Response => show(c, <UploadAgainPage {...options} typed={typed} problem={inFormWords(detail)} />, status);

  /** A token that may only submit still gets the form, and its jobs. Says whether the caller may read. */
  const admitReaderOrSubmitter = (c: WebContext): boolean => {
    const reads = service.may(c.var.caller, "read");
    service.admit(c.var.caller, reads ? "read" : "submit", addressOf(c));
    return reads;
  };

  /** Undefined where the runs say more: none has a name, or only runs match, as when an id is searched for. */
  const catalogueOf = async (c: WebContext): Promise<CatalogueProps | undefined> => {
    const { q: search, badge: typed, cursor } = queryOf(c, ["q", "badge", "cursor"]);
    const badge = BADGES.find((each) => each === typed);
    const { items, next } = await c.var.service.artifacts({
      search: search?.trim(),
      badge,
      cursor,
      sort: "recent",
      limit: 25,
    });
    const artifacts = { items: items.map((artifact) => ({ ...artifact, id: artifact.runId })), next };
    if (items.length > 0 || badge) return { artifacts, search, badge };
    const runsMatch = !search || (await service.runs({ search: search.trim(), limit: 1 })).items.length > 0;
    return runsMatch ? undefined : { artifacts, search, badge };
  };

  return new Hono<WebEnv>()
    .on("GET", ["/", "/runs"], async (c) => {
      const { q: search, cursor } = queryOf(c, ["q", "cursor"]);
      const reads = admitReaderOrSubmitter(c);
      const catalogue = reads && c.req.path === "/" ? await catalogueOf(c) : undefined;
      const runs = reads && !catalogue ? await service.runs({ search: search?.trim(), cursor, limit: 25 }) : undefined;
      const upload = { ...options, names: reads && c.var.viewer?.canSubmit ? await recentNames(service) : undefined };
      const jobs = c.var.caller && !search && !cursor ? (await service.jobs({ limit: 5 }, c.var.caller)).items : [];
      return show(
        c,
        <HomePage catalogue={catalogue} runs={runs} search={search} jobs={jobs} upload={upload} origin={originOf(c)} />,
      );
    })
    .post("/upload", needs(service, "submit"), async (c) => {
      let typed: Record<string, string> = {};
      try {
        const job = await service.enqueue(c.req.raw, demand(c.var.caller, "submit"), (fields) => {
          typed = fields;
        });
        // A failed job keeps nothing of its upload, so its address holds what was typed.
        return c.redirect(withQuery(`/jobs/${job.id}`, typed), 303);
      } catch (error) {
        const { status, message, headers } = toProblem(error);
        if (status === 499 || status >= 500) throw error;
        for (const [name, value] of Object.entries(headers)) c.header(name, value);
        return again(c, typed, message, status);
      }
    })
    .get("/jobs/:id", async (c) => {
      const reads = admitReaderOrSubmitter(c);
      const { id, status, error } = await service.job(c.req.param("id"), c.var.caller);
      if (status === "failed") return again(c, c.req.query(), error?.detail ?? "The run failed.", 422);
      if (status === "done" && reads) return c.redirect(runUrl(id), 303);
      if (status !== "done") c.header("refresh", "1");
      return show(c, <JobPage id={id} status={status} />);
    });
}
