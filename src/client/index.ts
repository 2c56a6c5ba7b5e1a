import type { Assessment, Finding, Remark } from "../domain/finding.js";
import type { Manifest } from "../domain/manifest.js";
import type { FindingFilter } from "../server/finding-query.js";
import type { Envelope, PublicKey } from "../server/proof/envelope.js";
import type { Statement } from "../server/proof/statement.js";
import type { TriageRequest } from "../server/request-schema.js";
import type {
  Artifact,
  ArtifactQuery,
  Delivery,
  EventQuery,
  FeedEvent,
  FindingSearch,
  Found,
  LinkOptions,
  ListedRun,
  NewLink,
  SharedLink,
  Webhook,
  WebhookRequest,
} from "../store/registry-views.js";
import type {
  Act,
  InboxItem,
  ListedAct,
  Mark,
  RemarkFilter,
  Sample,
  SampleRequest,
  SampleSummary,
} from "../store/review-views.js";
import type {
  ChainState,
  Decision,
  DecisionFilter,
  Job,
  JobFilter,
  KeptVerification,
  Page,
  Paging,
  RatePoint,
  ReportInfo,
  Run,
  RunQuery,
  RunSummary,
  Totals,
} from "../store/views.js";
import type { RunDiff } from "../triage/diff.js";
import { ApiError, type CallOptions, type ClientOptions, Transport } from "./transport.js";

export type {
  Act,
  Artifact,
  Decision,
  Envelope,
  FeedEvent,
  Job,
  JobFilter,
  Page,
  Run,
  RunSummary,
  Sample,
  Statement,
  TriageRequest,
};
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

export interface FindingQuery extends Paging, InstallQuery, FindingFilter {}

/** Some of a run's findings. */
export type Selection = { readonly findings: readonly string[] } | { readonly filter: FindingFilter & InstallQuery };

export type DecisionQuery = Omit<DecisionFilter, "outcome"> &
  Paging & { readonly sample?: number; readonly seed?: string };

type Acted<On> = On extends string ? Remark : Act;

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

  /** Polls until the job is done, and throws its error if it fails. */
  async waitForJob(id: string, { signal }: CallOptions = {}): Promise<Job> {
    for (let wait = 50; ; wait = Math.min(wait * 2, 2000)) {
      const job = await this.job(id, { signal });
      if (job.error) throw new ApiError(job.error);
      if (job.status === "done") return job;
      await this.#http.pause(wait, signal);
    }
  }

  /** The same, and gets its run. */
  async waitForRun(id: string, options: CallOptions & InstallQuery = {}): Promise<Run> {
    await this.waitForJob(id, options);
    return this.run(id, options);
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

  /** Newest first. With `artifact`, its history in version order. */
  runs(query: RunQuery = {}): Promise<Page<ListedRun>> {
    return this.#http.json(["triage"], { query });
  }

  /** Against the artifact's previous run, unless `from` names another. */
  diff(id: string, from?: string, query: InstallQuery & FindingFilter = {}): Promise<RunDiff> {
    return this.#http.json(["triage", id, "diff"], { query: { ...query, from } });
  }

  findings(id: string, query: FindingQuery = {}): Promise<Page<Finding>> {
    return this.#http.json(["triage", id, "findings"], { query });
  }

  finding(id: string, findingId: string, query: InstallQuery = {}): Promise<Finding> {
    return this.#http.json(["triage", id, "findings", findingId], { query });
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

  /** Like the other acts, it takes a finding's id, or a selection to cover with one record. */
  reinstate<On extends string | Selection>(
    id: string,
    on: On,
    note: string,
    options: NoteOptions = {},
  ): Promise<Acted<On>> {
    return this.#act(id, on, "reinstatements", { note, public: options.public });
  }

  withdraw<On extends string | Selection>(
    id: string,
    on: On,
    note: string,
    options: NoteOptions = {},
  ): Promise<Acted<On>> {
    return this.#act(id, on, "withdrawals", { note, public: options.public });
  }

  assess<On extends string | Selection>(
    id: string,
    on: On,
    verdict: Assessment["verdict"],
    note: string,
    options: NoteOptions = {},
  ): Promise<Acted<On> & Assessment> {
    return this.#act(id, on, "assessments", { verdict, note, public: options.public });
  }

  annotate<On extends string | Selection>(
    id: string,
    on: On,
    note: string,
    options: NoteOptions = {},
  ): Promise<Acted<On>> {
    return this.#act(id, on, "annotations", { note, public: options.public });
  }

  remarks(query: RemarkFilter & Paging = {}): Promise<Page<ListedAct>> {
    return this.#http.json(["remarks"], { query });
  }

  inbox(query: Paging = {}): Promise<Page<InboxItem>> {
    return this.#http.json(["inbox"], { query });
  }

  drawSample(request: Partial<SampleRequest> = {}): Promise<Sample> {
    return this.#http.json(["samples"], { body: JSON.stringify(request) });
  }

  sample(id: string): Promise<Sample> {
    return this.#http.json(["samples", id]);
  }

  samples(query: Paging = {}): Promise<Page<SampleSummary>> {
    return this.#http.json(["samples"], { query });
  }

  mark(id: string, item: number, verdict: Mark["verdict"], note?: string): Promise<Mark> {
    return this.#http.json(["samples", id, "items", `${item}`, "marks"], { body: JSON.stringify({ verdict, note }) });
  }

  async exportSample(id: string, format: "csv" | "eval"): Promise<string> {
    return (await this.#http.send(["samples", id], { query: { format } })).text();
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

  verifyChain(): Promise<KeptVerification> {
    return this.#http.json(["chain", "verifications"], { body: "{}" });
  }

  artifacts(query: ArtifactQuery = {}): Promise<Page<Artifact>> {
    return this.#http.json(["artifacts"], { query });
  }

  /** In every artifact's current run. */
  searchFindings(query: FindingSearch = {}): Promise<Page<Found>> {
    return this.#http.json(["findings"], { query });
  }

  /** Oldest first. Keep the last id that you handled, and pass it as `after`. */
  events(query: EventQuery = {}): Promise<Page<FeedEvent>> {
    return this.#http.json(["events"], { query });
  }

  addWebhook(request: WebhookRequest): Promise<Webhook & { secret: string }> {
    return this.#http.json(["webhooks"], { body: JSON.stringify(request) });
  }

  async webhooks(): Promise<Webhook[]> {
    return (await this.#http.json<{ items: Webhook[] }>(["webhooks"])).items;
  }

  removeWebhook(id: string): Promise<Webhook> {
    return this.#http.json(["webhooks", id], { method: "DELETE" });
  }

  deliveries(id: string, query: Paging & { status?: Delivery["status"] } = {}): Promise<Page<Delivery>> {
    return this.#http.json(["webhooks", id, "deliveries"], { query });
  }

  redeliver(id: string, deliveryId: string): Promise<Delivery> {
    return this.#http.json(["webhooks", id, "deliveries", deliveryId, "redeliveries"], { body: "{}" });
  }

  shareRun(id: string, options: LinkOptions = {}): Promise<NewLink> {
    return this.#http.json(["triage", id, "links"], { body: JSON.stringify(options) });
  }

  /** The link follows the artifact's current run. */
  shareArtifact(artifact: string, options: LinkOptions = {}): Promise<NewLink> {
    return this.#http.json(["links"], { body: JSON.stringify({ ...options, artifact }) });
  }

  links(query: Paging = {}): Promise<Page<SharedLink>> {
    return this.#http.json(["links"], { query });
  }

  revokeLink(id: string): Promise<SharedLink> {
    return this.#http.json(["links", id], { method: "DELETE" });
  }

  /** Its `payload` is a `Statement`. */
  attestation(id: string, query: InstallQuery = {}): Promise<Envelope> {
    return this.#http.json(["triage", id, "attestation"], { query });
  }

  async keys(): Promise<PublicKey[]> {
    return (await this.#http.json<{ items: PublicKey[] }>(["keys"])).items;
  }

  #act<T>(id: string, on: string | Selection, noun: string, fields: object): Promise<T> {
    if (typeof on === "string")
      return this.#http.json(["triage", id, "findings", on, noun], { body: JSON.stringify(fields) });
    return this.#http.json(["triage", id, noun], { body: JSON.stringify({ ...on, ...fields }) });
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
