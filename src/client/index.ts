import type { Finding, Remark } from "../domain/finding.js";
import type { Manifest } from "../domain/manifest.js";
import type { TriageRequest } from "../server/request-schema.js";
import type {
  ChainState,
  Decision,
  DecisionFilter,
  Job,
  JobFilter,
  Page,
  Paging,
  RatePoint,
  ReportInfo,
  Run,
  RunSummary,
  Totals,
} from "../store/views.js";
import type { RunDiff } from "../triage/diff.js";
import { ApiError, type CallOptions, type ClientOptions, Transport } from "./transport.js";

export type { Decision, Job, JobFilter, Page, Run, RunSummary, TriageRequest };
export { ApiError, type ClientOptions };

export interface SubmitOptions extends CallOptions {
  /** With a key, a failed connection or a 503 is tried again, and still gives one run. */
  readonly idempotencyKey?: string;
  /** Sent as multipart: `artifact`, `report`, `published` and `serverJson`, each with `:SOURCE` for one of several sources. */
  readonly files?: Readonly<Record<string, Blob | readonly Blob[]>>;
}

export interface NoteOptions {
  /** Lets readers without a token see the note and who wrote it. */
  readonly public?: boolean;
}

export interface InstallQuery {
  /** As if these installs had been chosen: each an id, a route's name or a package URL. */
  readonly install?: string | readonly string[] | undefined;
}

export interface FindingQuery extends Paging, InstallQuery, Partial<Pick<Finding, "outcome" | "severity" | "scanner">> {
  readonly reason?: NonNullable<Finding["reason"]>;
  readonly code?: NonNullable<Finding["code"]>;
  readonly rule?: string;
  readonly path?: string;
}

export type DecisionQuery = Omit<DecisionFilter, "outcome"> &
  Paging & { readonly sample?: number; readonly seed?: string };

/** A client for `twokey serve`. It needs only `fetch`, and throws `ApiError` for every refusal. */
export class TwokeyClient {
  readonly #http: Transport;

  constructor(options: ClientOptions) {
    this.#http = new Transport(options);
  }

  /** Waits for the result. */
  triage(request: TriageRequest, options: SubmitOptions = {}): Promise<Run> {
    return this.#submit(request, options, {});
  }

  /** Returns as soon as the job is safe on disk. */
  enqueue(request: TriageRequest, options: SubmitOptions = {}): Promise<Job> {
    return this.#submit(request, options, { prefer: "respond-async" });
  }

  job(id: string, options?: CallOptions): Promise<Job> {
    return this.#http.json(["jobs", id], options);
  }

  /** Newest first. Without a `status`, every job that is not done. */
  jobs(query: JobFilter & Paging = {}): Promise<Page<Job>> {
    return this.#http.json(["jobs"], { query });
  }

  /** The job fails with `cancelled`. One that has ended otherwise throws `job_ended`. */
  cancelJob(id: string, options?: CallOptions): Promise<Job> {
    return this.#http.json(["jobs", id], { ...options, method: "DELETE" });
  }

  /** Polls until the job is done, and gets its run. */
  async waitForRun(id: string, options: CallOptions & InstallQuery = {}): Promise<Run> {
    for (let wait = 50; ; wait = Math.min(wait * 2, 2000)) {
      const { status, error } = await this.job(id, { signal: options.signal });
      if (error) throw new ApiError(error);
      if (status === "done") return this.run(id, options);
      await this.#http.pause(wait, options.signal);
    }
  }

  run(id: string, options?: CallOptions & InstallQuery): Promise<Run> {
    return this.#http.json(["triage", id], { signal: options?.signal, query: { install: options?.install } });
  }

  async export(
    id: string,
    format: "text" | "sarif" | "github-sarif" | "markdown" | "csv" | "html",
    { install }: InstallQuery = {},
  ): Promise<string> {
    return (await this.#http.send(["triage", id], { query: { format, install } })).text();
  }

  /** Newest first. With `artifact`, its history. */
  runs(query: Paging & { artifact?: string; search?: string } = {}): Promise<Page<RunSummary>> {
    return this.#http.json(["triage"], { query });
  }

  /** Against the artifact's previous run, unless `from` names another. */
  diff(id: string, from?: string, { install }: InstallQuery = {}): Promise<RunDiff> {
    return this.#http.json(["triage", id, "diff"], { query: { from, install } });
  }

  findings(id: string, query: FindingQuery = {}): Promise<Page<Finding>> {
    return this.#http.json(["triage", id, "findings"], { query });
  }

  manifests(id: string): Promise<Record<string, Manifest>> {
    return this.#http.json(["triage", id, "manifests"]);
  }

  policy(id: string): Promise<Record<string, unknown>> {
    return this.#http.json(["triage", id, "policy"]);
  }

  async reports(id: string): Promise<ReportInfo[]> {
    return (await this.#http.json<{ items: ReportInfo[] }>(["triage", id, "reports"])).items;
  }

  async rawReport(id: string, index: number): Promise<Uint8Array> {
    return new Uint8Array(await (await this.#http.send(["triage", id, "reports", `${index}`])).arrayBuffer());
  }

  reinstate(id: string, findingId: string, note: string, options: NoteOptions = {}): Promise<Remark> {
    return this.#http.json(["triage", id, "findings", findingId, "reinstatements"], {
      body: JSON.stringify({ note, public: options.public }),
    });
  }

  annotate(id: string, findingId: string, note: string, options: NoteOptions = {}): Promise<Remark> {
    return this.#http.json(["triage", id, "findings", findingId, "annotations"], {
      body: JSON.stringify({ note, public: options.public }),
    });
  }

  refusals(query: DecisionQuery = {}): Promise<Page<Decision> & { totals: Totals }> {
    return this.#http.json(["refusals"], { query });
  }

  dismissals(query: DecisionQuery = {}): Promise<Page<Decision> & { totals: Totals }> {
    return this.#http.json(["dismissals"], { query });
  }

  async refusalRate(query: Pick<DecisionFilter, "model" | "from" | "to"> = {}): Promise<RatePoint[]> {
    return (await this.#http.json<{ items: RatePoint[] }>(["refusals", "rate"], { query })).items;
  }

  chain(): Promise<ChainState> {
    return this.#http.json(["chain"]);
  }

  #submit<T>(request: TriageRequest, options: SubmitOptions, headers: Record<string, string>): Promise<T> {
    const { idempotencyKey, files, signal } = options;
    if (idempotencyKey !== undefined) headers["idempotency-key"] = idempotencyKey;
    const json = JSON.stringify(request);
    return this.#http.json(["triage"], { headers, signal, body: files ? toForm(json, files) : json });
  }
}

function toForm(json: string, files: NonNullable<SubmitOptions["files"]>): FormData {
  const form = new FormData();
  form.append("request", json);
  for (const [part, blobs] of Object.entries(files)) for (const blob of [blobs].flat()) form.append(part, blob);
  return form;
}
