import { Hono } from "hono";
import { ROOT } from "../../artifact/paths.js";
import { findNode } from "../../pages/files/files-section.js";
import { FolderPage, SourceListPage } from "../../pages/files/pages.js";
import { SOURCE_LISTS } from "../../pages/files/source-lists.js";
import { FILTER_NAMES } from "../../pages/findings/filter.js";
import { FindingPage, FindingsPage } from "../../pages/findings/pages.js";
import { DiffPage } from "../../pages/history/diff-page.js";
import { HistoryPage } from "../../pages/history/history.js";
import { Panel } from "../../pages/panel/panel.js";
import { ReportPage } from "../../pages/panel/report-page.js";
import { findingUrl } from "../../pages/urls.js";
import type { Page, Paging, RunSummary } from "../../store/views.js";
import { notFound } from "../problem.js";
import type { Service } from "../service.js";
import { needs, show, type WebContext, type WebEnv } from "./context.js";
import { findReport } from "./download-routes.js";
import { formOf, localUrl, pageOf, queryOf, smallForm } from "./params.js";

export function panelRoutes(service: Service): Hono<WebEnv> {
  const read = needs(service, "read");

  /** Runs are linked by their subject's name, so one without a name has no history. */
  const historyOf = async (
    { subject }: Pick<RunSummary, "subject">,
    paging: Paging,
  ): Promise<Page<RunSummary> | undefined> => subject && service.runs({ artifact: subject.name, ...paging });

  const panel = async (c: WebContext, id: string): Promise<Response> => {
    const [run, manifests, reports] = await Promise.all([service.run(id), service.manifests(id), service.reports(id)]);
    return show(
      c,
      <Panel result={run} manifests={manifests} reports={reports} history={await historyOf(run, { limit: 5 })} />,
    );
  };

  return new Hono<WebEnv>()
    .basePath("/triage/:id")
    .get("/", read, (c) => panel(c, c.req.param("id")))
    .get("/embed", read, (c) => panel(c, c.req.param("id")))
    .get("/findings", read, async (c) => {
      const run = await service.run(c.req.param("id"));
      const { group } = queryOf(c, ["group"]);
      return show(c, <FindingsPage run={run} filter={queryOf(c, FILTER_NAMES)} group={group} page={pageOf(c)} />);
    })
    .get("/findings/:finding", read, async (c) => {
      const run = await service.summary(c.req.param("id"));
      const finding = await service.finding(run.id, c.req.param("finding"));
      return show(c, <FindingPage run={run} finding={finding} page={pageOf(c)} />);
    })
    .post("/findings/:finding/:act{reinstate|notes}", needs(service, "review"), smallForm, async (c) => {
      const { id, finding, act } = c.req.param();
      const form = await formOf(c);
      const note = (form.get("note") ?? "").replaceAll("\r\n", "\n");
      await service[act === "reinstate" ? "reinstate" : "annotate"](id, finding, note, c.var.caller);
      return c.redirect(localUrl(form.get("next"), findingUrl(id, finding)), 303);
    })
    .get("/files", read, async (c) => {
      const run = await service.run(c.req.param("id"));
      const { source = run.sources[0]?.name ?? "", path = ROOT } = queryOf(c, ["source", "path"]);
      const node = findNode(run, await service.manifests(run.id), source, path);
      if (node === undefined) throw notFound("file or folder");
      return show(c, <FolderPage run={run} source={source} node={node} page={pageOf(c)} />);
    })
    .get("/lists/:list", read, async (c) => {
      const run = await service.run(c.req.param("id"));
      const list = SOURCE_LISTS.get(c.req.param("list"));
      const source = run.sources.find(({ name }) => name === c.req.query("source"));
      if (list === undefined || source === undefined) throw notFound("list");
      return show(c, <SourceListPage run={run} source={source} list={list} page={pageOf(c)} />);
    })
    .get("/reports/:index", read, async (c) => {
      const run = await service.summary(c.req.param("id"));
      const { name, index } = await findReport(service, run.id, c.req.param("index"));
      const text = await service.maskedReport(run.id, index);
      return show(c, <ReportPage run={run} name={name} index={index} text={text} page={pageOf(c)} />);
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
      const diff = await service.diff(before.id, after.id);
      return show(
        c,
        <DiffPage before={before} after={after} diff={diff} show={c.req.query("show")} page={pageOf(c)} />,
      );
    });
}
