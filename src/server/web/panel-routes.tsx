import { Hono } from "hono";
import { FindingPage } from "../../pages/findings/pages.js";
import { HistoryPage } from "../../pages/history/history.js";
import { runUrl } from "../../pages/urls.js";
import type { Page, Paging, RunSummary } from "../../store/views.js";
import type { Service } from "../service.js";
import type { PageView } from "../work/read-tasks.js";
import { needs, settingOf, show, type WebContext, type WebEnv } from "./context.js";
import { findReport } from "./download-routes.js";
import { filterOf, pageOf, queryOf, selectorsOf } from "./params.js";

export function panelRoutes(service: Service): Hono<WebEnv> {
  const read = needs(service, "read");

  /** Runs are linked by their subject's name, so one without a name has no history. */
  const historyOf = async (
    { subject }: Pick<RunSummary, "subject">,
    paging: Paging,
  ): Promise<Page<RunSummary> | undefined> => subject && service.runs({ artifact: subject.name, ...paging });

  const rendered = async (c: WebContext, page: PageView, before?: string): Promise<Response> => {
    const view = { kind: "page", setting: settingOf(c), page } as const;
    const options = { before, installs: selectorsOf(c) };
    const { bytes, mediaType } = await c.var.service.render(c.req.param("id") ?? "", view, options);
    return new Response(bytes, { headers: { "content-type": mediaType } });
  };

  const panel = async (c: WebContext, id: string): Promise<Response> => {
    const [run, reports] = await Promise.all([service.summary(id), service.reports(id)]);
    return rendered(c, {
      of: "panel",
      reports,
      previous: run.previous?.id,
      history: await historyOf(run, { limit: 5 }),
    });
  };

  return new Hono<WebEnv>()
    .basePath("/triage/:id")
    .get("/", read, (c) => panel(c, c.req.param("id")))
    .get("/embed", read, (c) => panel(c, c.req.param("id")))
    .get("/findings", read, (c) => {
      const { group } = queryOf(c, ["group"]);
      return rendered(c, { of: "findings", filter: filterOf(c), group, page: pageOf(c) });
    })
    .get("/findings/:finding", read, async (c) => {
      const run = await service.summary(c.req.param("id"));
      const finding = await c.var.service.finding(run.id, c.req.param("finding"), selectorsOf(c));
      const { installs, proofs } = await service.judgements(run.id);
      return show(c, <FindingPage run={{ ...run, installs, proofs }} finding={finding} page={pageOf(c)} />);
    })
    .get("/findings/:finding/:step{next|previous}", read, async (c) => {
      const { id, finding, step } = c.req.param();
      const [filter, installs] = [filterOf(c), selectorsOf(c)];
      const view = { kind: "neighbour", of: finding, step: step === "next" ? 1 : -1, filter } as const;
      const neighbour = Buffer.from((await c.var.service.render(id, view, { installs })).bytes).toString();
      return c.redirect(
        runUrl(id, neighbour ? `/findings/${neighbour}` : "/findings", { install: installs, ...filter }),
        303,
      );
    })
    .get("/files", read, (c) => rendered(c, { of: "files", ...queryOf(c, ["source", "path"]), page: pageOf(c) }))
    .get("/lists/:list", read, (c) =>
      rendered(c, { of: "list", list: c.req.param("list"), source: c.req.query("source"), page: pageOf(c) }),
    )
    .get("/reports/:index", read, async (c) => {
      const run = await service.summary(c.req.param("id"));
      const { name, index } = await findReport(service, run.id, c.req.param("index"));
      return rendered(c, { of: "report", run, name, index, page: pageOf(c) });
    })
    .get("/history", read, async (c) => {
      const run = await service.summary(c.req.param("id"));
      const history = (await historyOf(run, queryOf(c, ["cursor"]))) ?? { items: [run], next: null };
      return show(c, <HistoryPage run={run} history={history} />);
    })
    .get("/diff/:before", read, async (c) => {
      const [before, after] = await Promise.all([
        service.summary(c.req.param("before")),
        service.summary(c.req.param("id")),
      ]);
      return rendered(
        c,
        { of: "diff", before, after, filter: filterOf(c), show: c.req.query("show"), page: pageOf(c) },
        before.id,
      );
    });
}
