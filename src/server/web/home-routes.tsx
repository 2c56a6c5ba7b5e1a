import { Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { inFormWords } from "../../pages/site/form-words.js";
import { HomePage } from "../../pages/site/home.js";
import { JobPage, UploadAgainPage, type UploadOptions } from "../../pages/site/upload.js";
import { runUrl, withQuery } from "../../pages/urls.js";
import { REPORT_FORMATS } from "../../reports/read-report.js";
import { demand } from "../access.js";
import { addressOf } from "../address.js";
import { toProblem } from "../problem.js";
import type { Service } from "../service.js";
import { recentNames } from "./artifact-names.js";
import { needs, show, type WebContext, type WebEnv } from "./context.js";
import { originOf, queryOf } from "./params.js";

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

  return new Hono<WebEnv>()
    .get("/", async (c) => {
      const { q: search, cursor } = queryOf(c, ["q", "cursor"]);
      const runs = admitReaderOrSubmitter(c)
        ? await service.runs({ search: search?.trim(), cursor, limit: 25 })
        : undefined;
      const upload = { ...options, names: runs && c.var.viewer?.canSubmit ? await recentNames(service) : undefined };
      const jobs = c.var.caller && !search && !cursor ? (await service.jobs({ limit: 5 }, c.var.caller)).items : [];
      return show(c, <HomePage runs={runs} search={search} jobs={jobs} upload={upload} origin={originOf(c)} />);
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
