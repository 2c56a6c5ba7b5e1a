import type { Finding } from "../domain/finding.js";
import type { Filter } from "../pages/findings/filter.js";
import type { Judgements } from "../store/finding-decisions.js";
import type { LinkRequest } from "../store/links.js";
import type {
  Artifact,
  ArtifactQuery,
  Delivery,
  EventQuery,
  FeedEvent,
  FindingSearch,
  Found,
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
  Caller,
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
  RunQuery,
  RunSummary,
  Scope,
  Totals,
} from "../store/views.js";
import type { ServiceConfig } from "./config.js";
import type { Download } from "./download.js";
import type { Envelope, PublicKey } from "./proof/envelope.js";
import type { View } from "./work/read-tasks.js";

/**
 * What the API and the pages both call. Whatever is missing or refused throws, and `toProblem` says how to answer.
 * Methods that take a caller check its scope. Before any other, call `admit`.
 */
export interface Service
  extends Access,
    Intake,
    Jobs,
    Runs,
    Audit,
    Reviews,
    Samples,
    Catalogue,
    Feed,
    Links,
    Attestations {
  readonly config: ServiceConfig;
  /** The service as one request sees it. Without this, it shows only what the public may see. */
  as(caller: Caller | undefined, request: Request): Service;
}

export interface Access {
  /** Undefined for an unknown or revoked token. */
  authenticate(token: string): Promise<Caller | undefined>;
  /** Whether the caller, or the public, has a scope. */
  may(caller: Caller | undefined, scope: Scope): boolean;
  /** Call once a request. Counts it against the token, else against the address, and throws 401, 403 or 429. */
  admit(caller: Caller | undefined, scope: Scope, address?: string): void;
}

/** Both take a request whose body, JSON or multipart, is still unread, and heed its Idempotency-Key. */
export interface Intake {
  submit(request: Request, caller: Caller): Promise<{ id: string; replayed: boolean; json: Uint8Array }>;
  /** `onTyped` hears a form's text fields, also when the request is then refused. */
  enqueue(request: Request, caller: Caller, onTyped?: (fields: Record<string, string>) => void): Promise<Job>;
}

/** A job is visible to its submitter, and to whoever may read. */
export interface Jobs {
  job(id: string, caller: Caller | undefined): Promise<Job>;
  jobs(query: JobFilter & Paging, caller: Caller | undefined): Promise<Page<Job>>;
  /** For its submitter, or an admin. */
  cancel(id: string, caller: Caller | undefined): Promise<Job>;
}

export interface RenderOptions {
  /** Selectors. The run is shown as if these installs had been chosen. */
  readonly installs?: readonly string[] | undefined;
  /** The id of the run that a diff starts from. */
  readonly before?: string | undefined;
}

export interface Runs {
  runs(query: RunQuery): Promise<Page<RunSummary>>;
  summary(id: string): Promise<RunSummary>;
  /** A run's findings in order, a few at a time, from a position on. */
  findings(
    id: string,
    from: number,
    installs?: readonly string[],
  ): AsyncIterable<{ position: number; finding: Finding }>;
  finding(id: string, findingId: string, installs?: readonly string[]): Promise<Finding>;
  /** What tells a finding's outcome for each install. */
  judgements(id: string): Promise<Judgements>;
  policy(id: string): Promise<Record<string, unknown>>;
  reports(id: string): Promise<ReportInfo[]>;
  /** Byte for byte. Needs a token even when reads are public. */
  rawReport(id: string, index: number, caller: Caller | undefined): Promise<Uint8Array>;
  /** Whatever needs a whole run. It is made in another process, and cached. */
  render(id: string, view: View, options?: RenderOptions): Promise<Download>;
  maskNote(id: string, note: string): Promise<string>;
}

export interface Catalogue {
  artifacts(query: ArtifactQuery): Promise<Page<Artifact>>;
  /** Like `runs`, with what is left in each. */
  reviewedRuns(query: RunQuery): Promise<Page<ListedRun>>;
  /** In artifacts' current runs. */
  searchFindings(query: FindingSearch): Promise<Page<Found>>;
}

/** Events tell of private acts, so they need a token even when reads are public. Webhooks need an admin. */
export interface Feed {
  events(query: EventQuery, caller: Caller | undefined): Promise<Page<FeedEvent>>;
  addWebhook(request: WebhookRequest, caller: Caller | undefined): Promise<Webhook & { secret: string }>;
  webhooks(caller: Caller | undefined): Promise<Webhook[]>;
  removeWebhook(id: string, caller: Caller | undefined): Promise<Webhook>;
  deliveries(
    id: string,
    query: Paging & { status?: Delivery["status"] | undefined },
    caller: Caller | undefined,
  ): Promise<Page<Delivery>>;
  redeliver(id: string, delivery: string, caller: Caller | undefined): Promise<Delivery>;
}

export interface Links {
  share(request: LinkRequest, origin: string, caller: Caller | undefined): Promise<NewLink>;
  links(paging: Paging, caller: Caller | undefined): Promise<Page<SharedLink>>;
  revokeLink(id: string, caller: Caller | undefined): Promise<SharedLink>;
  /** What a link's key opens. An artifact may have no run yet. */
  shared(key: string): Promise<{ run: RunSummary | undefined; installs: string[] | undefined }>;
}

export interface Attestations {
  publicKeys(): PublicKey[];
  /** Signed now, once the whole run has been checked against the chain. So it needs a token even when reads are public. */
  attest(id: string, installs: readonly string[] | undefined, caller: Caller | undefined): Promise<Envelope>;
}

export type Selection =
  | { readonly findings: readonly string[] }
  | { readonly filter: Filter; readonly installs?: readonly string[] | undefined };

export interface Deed extends Pick<Act, "kind" | "verdict" | "note"> {
  /** Whether readers without a token may see it, and who wrote it. */
  readonly public?: boolean | undefined;
  /** For forms: the same act twice in a row is stored once. */
  readonly once?: boolean;
}

/** Its lists hold private notes, so they need a token even when reads are public. */
export interface Reviews {
  /** One record, for those of the findings that the act fits. It throws when it fits none. */
  act(runId: string, selection: Selection, deed: Deed, caller: Caller | undefined): Promise<Act>;
  remarks(query: RemarkFilter & Paging, caller: Caller | undefined): Promise<Page<ListedAct>>;
  /** Runs with open appeals or unassessed criticals, newest first. */
  inbox(paging: Paging, caller: Caller | undefined): Promise<Page<InboxItem>>;
}

export interface Samples {
  drawSample(request: SampleRequest, caller: Caller | undefined): Promise<Sample>;
  keptSample(id: string, caller: Caller | undefined): Promise<Sample>;
  samples(paging: Paging, caller: Caller | undefined): Promise<Page<SampleSummary>>;
  mark(
    id: string,
    item: string,
    mark: Pick<Mark, "verdict"> & { note?: string | undefined },
    caller: Caller | undefined,
  ): Promise<Mark>;
}

export interface Audit {
  /** Newest run first. */
  decisions(filter: DecisionFilter, paging?: Paging): Promise<Page<Decision>>;
  totals(filter: DecisionFilter): Promise<Totals>;
  /** Drawn evenly from all that match. The same seed draws the same while nothing new is stored. */
  sample(filter: DecisionFilter, size: number, seed: string): Promise<Decision[]>;
  /** All that match, streamed. */
  decisionsCsv(filter: DecisionFilter): Promise<ReadableStream<Uint8Array>>;
  /** Oldest day first. */
  refusalRate(filter: Pick<DecisionFilter, "model" | "from" | "to">): Promise<RatePoint[]>;
  chain(): Promise<ChainState>;
  /** Reads everything that is stored, so it needs a token even when reads are public. */
  verify(caller: Caller | undefined): Promise<KeptVerification>;
}
