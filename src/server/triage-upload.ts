import { openReview } from "../classifier/review.js";
import type { ModelUsage } from "../domain/classifier.js";
import type { Counts, TriageResult } from "../domain/result.js";
import type { Upload } from "../store/jobs.js";
import { findManifest } from "../store/manifests.js";
import { type PackedRun, packRun } from "../store/pack-run.js";
import { recordRun } from "../store/record-run.js";
import type { Submission } from "../store/submissions.js";
import { closeReview, collectVotes, type Votes } from "../triage/conclude.js";
import type { Asked } from "../triage/examination.js";
import type { Holding } from "./intake-budget.js";
import type { Runtime } from "./runtime.js";
import type { Policies } from "./work/intake-tasks.js";
import type { ExaminedUpload } from "./work/run-tasks.js";
import type { Order } from "./work/tasks.js";

export interface RunOrder extends Pick<Order, "owner"> {
  readonly token: string;
  readonly policies: Policies;
  readonly upload: () => Promise<Upload>;
  readonly holding: Holding;
  readonly signal: AbortSignal;
  /** Told when the run turns out to be slow to examine, and again when that is over. */
  readonly onLong?: (isLong: boolean) => void;
}

export interface Triaged {
  readonly requestDigest: string;
  readonly packed: PackedRun;
  /** The result as pieces of JSON, without its braces. */
  readonly fields: Uint8Array[];
  readonly counts: Counts;
  readonly seconds: number;
}

/** Examines in a child process, asks the model from this one, and concludes in a child again. */
export async function triageUpload(runtime: Runtime, run: RunOrder): Promise<Triaged> {
  const { runners, model, health, metrics } = runtime;
  const { classifier, budget, cache, timing } = model;
  const { token, owner, signal } = run;
  const started = performance.now();
  const order: Order = { owner, signal, spent: {} };
  const { questions, examination, ...examined } = await examineUpload(runtime, run, order);

  // With the token in the scope, nobody can plant answers under another submitter's artifact name.
  const review = openReview(classifier, {
    scope: JSON.stringify([token, examined.scope]),
    budget,
    cache,
    timing,
    signal,
  });
  try {
    const ask = async (some: readonly Asked[]): Promise<Votes> => {
      const release = classifier && some.length > 0 ? await runtime.asking.take(owner, signal) : undefined;
      return collectVotes(review, some).finally(release);
    };
    const votes = await ask(questions.filter(({ further }) => !further));
    const further = questions.filter((question) => question.further);
    const early = further.length === 0 && (await runners.runs.run("conclude", { examination, votes }, order));
    const remaining = early ? early.remaining : await runners.runs.run("remaining", { examination, votes }, order);
    // Further questions come after the summary, so that they cannot spend its budget.
    const summed = await closeReview(review, remaining, examined.settings);
    const all = new Map([...votes, ...(await ask(further))]);
    const { conclusion } = early || (await runners.runs.run("conclude", { examination, votes: all }, order));
    const closed = withFurtherUsage(summed, await review.usage());
    // A review that was cut short says nothing of the model, and must not be stored.
    signal.throwIfAborted();
    health.observe(closed);
    return {
      ...(await packRun(examined.attachments, conclusion, closed)),
      requestDigest: examined.requestDigest,
      counts: conclusion.outline.counts,
      seconds: (performance.now() - started) / 1000,
    };
  } finally {
    const usage = await review.usage();
    metrics.review(signal.aborted ? { ...usage, failures: [] } : usage);
  }
}

function withFurtherUsage(earlier: TriageResult["review"], usage: ModelUsage): TriageResult["review"] {
  const known = new Set(earlier.failures.map(({ kind }) => kind));
  const failures = usage.failures.map((each) => (known.has(each.kind) ? each : { ...each, further: true as const }));
  return { ...earlier, ...usage, failures };
}

async function examineUpload(runtime: Runtime, run: RunOrder, order: Order): Promise<ExaminedUpload> {
  const { store, runners, model, limits, metrics } = runtime;
  const { policies, upload, holding, onLong } = run;
  const host = {
    upload,
    unpacked: async (bytes: number) => holding.set("unpacked", bytes),
    manifest: (key: string) => findManifest(store, key),
  };
  const { sendSnippets, sendExcerpts } = model;
  const input = { policies, limits, sendSnippets, sendExcerpts, unreviewed: model.classifier === undefined };
  try {
    const examined = await runners.runs.run("examine", input, { ...order, host, onLong: () => onLong?.(true) });
    holding.set(
      "examination",
      examined.examination.reduce((sum, piece) => sum + piece.length, 0),
    );
    metrics.manifests(examined.reusedManifests, examined.attachments.manifests.length);
    return examined;
  } finally {
    holding.set("unpacked", 0);
    onLong?.(false);
  }
}

/** False when the run was stored already, or its job was cancelled. */
export async function recordTriaged(runtime: Runtime, submission: Submission, triaged: Triaged): Promise<boolean> {
  const { packed, counts, seconds } = triaged;
  if (!(await recordRun(runtime.store, submission, packed))) return false;
  runtime.fullSince = undefined;
  runtime.metrics.run(counts, seconds);
  runtime.log.info(
    { run: submission.id, token: submission.token, counts, ms: Math.round(seconds * 1000) },
    "run stored",
  );
  return true;
}
