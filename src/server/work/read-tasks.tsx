import { ROOT } from "../../artifact/paths.js";
import { EXPORTS } from "../../export/formats.js";
import { renderPage } from "../../pages/document.js";
import { findNode } from "../../pages/files/files-section.js";
import { FolderPage, SourceListPage } from "../../pages/files/pages.js";
import { SOURCE_LISTS } from "../../pages/files/source-lists.js";
import { applyFilter, asMeant, type Filter } from "../../pages/findings/filter.js";
import { isAppealed, urgentFirst } from "../../pages/findings/groups.js";
import { FindingsPage } from "../../pages/findings/pages.js";
import { DiffPage } from "../../pages/history/diff-page.js";
import { filterDiff } from "../../pages/history/filter-diff.js";
import type { Html } from "../../pages/html.js";
import { Panel } from "../../pages/panel/panel.js";
import { ReportPage } from "../../pages/panel/report-page.js";
import type { Setting } from "../../pages/setting.js";
import { renderStandalonePanel } from "../../pages/standalone.js";
import { maskText } from "../../redact/mask.js";
import type { InboxItem } from "../../store/review-views.js";
import type { Page, ReportInfo, Run, RunSummary } from "../../store/views.js";
import { diffRuns } from "../../triage/diff.js";
import { stemOf } from "../../triage/repeats.js";
import { afterReviewOf } from "../after-review.js";
import type { Download, DownloadFormat } from "../download.js";
import { notFound } from "../problem.js";
import { verdictOf } from "../proof/statement.js";
import type { RunHandle } from "../run-view.js";
import { Shelf } from "./shelf.js";
import type { Host } from "./tasks.js";

/** A way to show a stored run that needs the whole of it. It holds all else that the bytes depend on. */
export type View =
  | { kind: "download"; format: DownloadFormat }
  | { kind: "manifests" | "afterReview" | "verdict" | "shared" }
  | { kind: "maskedReport"; index: number }
  | { kind: "diff"; filter?: Filter }
  | { kind: "neighbour"; of: string; step: 1 | -1; filter: Filter }
  /** `passedOn` is given for a run that is not its artifact's current one. */
  | { kind: "inbox"; passedOn: string[] | undefined }
  | { kind: "page"; setting: Setting; page: PageView };

export type PageView =
  | { of: "panel"; reports: ReportInfo[]; previous: string | undefined; history: Page<RunSummary> | undefined }
  | { of: "findings"; filter: Filter; group: string | undefined; page: number }
  | { of: "files"; source?: string; path?: string; page: number }
  | { of: "list"; list: string; source: string | undefined; page: number }
  | { of: "report"; run: RunSummary; name: string; index: number; page: number }
  | { of: "diff"; before: RunSummary; after: RunSummary; filter: Filter; show: string | undefined; page: number };

interface RenderOrder {
  readonly view: View;
  readonly run: RunHandle;
  /** The run that a diff starts from. */
  readonly before?: RunHandle | undefined;
}

const HTML = { mediaType: "text/html; charset=utf-8", extension: "html" };
const TEXT = { mediaType: "text/plain; charset=utf-8", extension: "txt" };

export async function render({ view, run, before = run }: RenderOrder, host: Host): Promise<Download> {
  const { text, mediaType, extension } = await textOf(view, new Shelf(run, host), new Shelf(before, host));
  return { mediaType, extension, bytes: Buffer.from(text) };
}

/** A note may quote a secret that only the run's reports give away. */
export async function maskNote({ run, note }: { run: RunHandle; note: string }, host: Host): Promise<string> {
  return maskText(note, await new Shelf(run, host).secrets());
}

type Rendered = Omit<Download, "bytes"> & { text: string };

async function textOf(view: View, shelf: Shelf, before: Shelf): Promise<Rendered> {
  const json = (value: unknown): Rendered => ({ ...EXPORTS.json, text: JSON.stringify(value) });
  switch (view.kind) {
    case "manifests":
      return json(await shelf.manifests());
    case "afterReview":
      return json(afterReviewOf((await shelf.skimmedRun()).findings));
    case "verdict":
      return json(verdictOf(await shelf.run()));
    case "shared": {
      // One file that leads nowhere, so that the link opens nothing else.
      const panel = { result: await shelf.result(), manifests: await shelf.manifests(), reports: [] };
      return { ...HTML, text: renderStandalonePanel(panel, { framed: true }) };
    }
    case "diff":
      return json(filterDiff(diffRuns(await before.result(), await shelf.result()), view.filter ?? {}));
    case "neighbour":
      return { ...TEXT, text: neighbourOf(await shelf.run(), view) };
    case "inbox":
      return json(inboxItemOf(await shelf.run(), view.passedOn));
    case "maskedReport":
      return { ...TEXT, text: await shelf.maskedReport(view.index) };
    case "page":
      return { ...HTML, text: renderPage(view.setting, await pageOf(view.page, shelf, before)) };
    case "download": {
      const { format } = view;
      if (format === "json") return json(await shelf.run());
      const result = await shelf.result();
      if (format !== "html") return { ...EXPORTS[format], text: EXPORTS[format].render(result) };
      const [manifests, reports] = [await shelf.manifests(), await shelf.maskedReports()];
      return { ...HTML, text: renderStandalonePanel({ result, manifests, reports }) };
    }
  }
}

/** The next finding in the list's order, or nothing. The one that it starts from may have left the list by now. */
function neighbourOf({ findings }: Run, { of, step, filter }: Extract<View, { kind: "neighbour" }>): string {
  const listed = new Set(applyFilter(findings, asMeant(filter, findings)));
  const ordered = findings.toSorted(urgentFirst);
  if (step < 0) ordered.reverse();
  return ordered.slice(ordered.findIndex(({ id }) => id === of) + 1).find((finding) => listed.has(finding))?.id ?? "";
}

function inboxItemOf({ id, createdAt, subject, findings }: Run, passedOn: string[] | undefined): InboxItem {
  const urgent = applyFilter(findings, { outcome: "urgent" });
  const elsewhere = new Set(passedOn);
  const appeals = urgent.filter((finding) => isAppealed(finding) && !elsewhere.has(stemOf(finding.fingerprint)));
  const criticals = passedOn ? [] : urgent.filter((finding) => !isAppealed(finding));
  const first = [...appeals, ...criticals].slice(0, 10);
  return { runId: id, createdAt, subject, appeals: appeals.length, criticals: criticals.length, findings: first };
}

async function pageOf(view: PageView, shelf: Shelf, before: Shelf): Promise<Html> {
  if (view.of === "report") return <ReportPage {...view} text={await shelf.maskedReport(view.index)} />;
  if (view.of === "diff") {
    const results = [await before.result(), await shelf.result()] as const;
    return <DiffPage {...view} results={results} diff={diffRuns(...results)} />;
  }
  const run = await shelf.skimmedRun();
  switch (view.of) {
    case "panel":
      return <Panel {...view} result={run} manifests={await shelf.manifests()} />;
    case "findings":
      return <FindingsPage {...view} run={run} />;
    case "files": {
      const { source = run.sources[0]?.name ?? "", path = ROOT, page } = view;
      const node = findNode(run, await shelf.manifests(), source, path);
      if (node === undefined) throw notFound("file or folder");
      return <FolderPage run={run} source={source} node={node} page={page} />;
    }
    case "list": {
      const list = SOURCE_LISTS.get(view.list);
      const source = run.sources.find(({ name }) => name === view.source);
      if (list === undefined || source === undefined) throw notFound("list");
      return <SourceListPage run={run} source={source} list={list} page={view.page} />;
    }
  }
}
