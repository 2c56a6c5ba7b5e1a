import { Hono } from "hono";
import { HomePage } from "../../pages/site/home.js";
import { JobPage } from "../../pages/site/upload.js";
import { runUrl } from "../../pages/urls.js";
import { REPORT_FORMATS } from "../../reports/read-report.js";
import { demand } from "../access.js";
import { addressOf } from "../address.js";
import { Problem } from "../problem.js";
import type { Service } from "../service.js";
import { needs, show, type WebContext, type WebEnv } from "./context.js";
import { originOf, queryOf } from "./params.js";

export function homeRoutes(service: Service): Hono<WebEnv> {
  const { policies, model } = service.config;

  /** A token that may only submit still gets the form, and its jobs. Says whether the caller may read. */
  const admitReaderOrSubmitter = (c: WebContext): boolean => {
    const reads = service.may(c.var.caller, "read");
    service.admit(c.var.caller, reads ? "read" : "submit", addressOf(c));
    return reads;
  };

  return new Hono<WebEnv>()
    .get("/", async (c) => {
      const { q: search, cursor } = queryOf(c, ["q", "cursor"]);
      const runs = admitReaderOrSubmitter(c) ? await service.runs({ search, cursor, limit: 25 }) : undefined;
      const upload = { policies, model, formats: REPORT_FORMATS };
      return show(c, <HomePage runs={runs} search={search} upload={upload} origin={originOf(c)} />);
    })
    .post("/upload", needs(service, "submit"), async (c) => {
      const job = await service.enqueue(c.req.raw, demand(c.var.caller, "submit"));
      return c.redirect(`/jobs/${job.id}`, 303);
    })
    .get("/jobs/:id", async (c) => {
      const reads = admitReaderOrSubmitter(c);
      const { id, status, error } = await service.job(c.req.param("id"), c.var.caller);
      if (status === "failed") throw new Problem(422, "job_failed", error?.detail ?? "The run failed.");
      if (status === "done" && reads) return c.redirect(runUrl(id), 303);
      if (status !== "done") c.header("refresh", "1");
      return show(c, <JobPage id={id} status={status} />);
    });
}
