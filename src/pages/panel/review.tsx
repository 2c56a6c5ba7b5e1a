import { CONCERNS, type Summary } from "../../domain/classifier.js";
import type { TriageResult } from "../../domain/result.js";
import { number, plural, shortDigest } from "../format.js";
import type { Html } from "../html.js";
import { Fact, Link, Section } from "../parts/basics.js";
import { useSetting } from "../setting.js";
import { runUrl } from "../urls.js";
import type { StoredRun } from "../views.js";

type Review = TriageResult["review"];

export function ModelSummary({ review, summary }: { review: Review; summary: Summary }): Html {
  return (
    <div class="card padded">
      <h2 class="card-title">The model's summary</h2>
      <blockquote>{summary.text}</blockquote>
      <div>
        <p class="scale">
          {CONCERNS.slice(1).map((concern) => (
            <span class={concern === summary.concern ? "on" : undefined} />
          ))}
          <b>Concern: {summary.concern}</b>
        </p>
        <p class="muted">
          The review's own scale. It is not the badge.
          {useSetting().installs?.length ? " The summary is of the overall verdict." : ""}
        </p>
      </div>
      <ModelNote review={review} />
    </div>
  );
}

export function ModelNote({
  review: { model, snippetsSent, excerptsSent, summary, calls, cached },
}: {
  review: Review;
}): Html {
  if (model === null) return <p class="muted fine">No model was asked, so nothing could be dismissed.</p>;
  if (calls + cached === 0 && summary === null) {
    return (
      <p class="muted fine">
        The model, <b class="name">{model}</b>, was asked nothing in this run.
      </p>
    );
  }
  return (
    <p class="muted fine">
      The model, <b class="name">{model}</b>, saw{" "}
      {excerptsSent ? "findings and their reported lines" : "findings, not code"}.{" "}
      {snippetsSent && "It was also sent the scanners' snippets, with secrets masked."}
      {!snippetsSent && !excerptsSent && "No snippets were sent."}
      {summary === null && " It gave no summary."}
    </p>
  );
}

export function RecordSection({ result: { review }, run }: { result: TriageResult; run: StoredRun | undefined }): Html {
  const { model, modelVersion, promptDigest, calls, cached, tokens } = review;
  return (
    <Section id="record" title="Record" lead="What decided this run.">
      <dl class="card padded facts">
        <Fact name="Model">
          <bdi>{model ?? "None"}</bdi> {modelVersion && <bdi class="muted">{modelVersion}</bdi>}
        </Fact>
        <Fact name="Prompt">{promptDigest === null ? "None" : <code>{shortDigest(promptDigest)}</code>}</Fact>
        <Fact name="Use">
          <p>
            {plural(calls, "call")}, {plural(cached, "cached answer")}
          </p>
          <p class="muted">
            {number(tokens.input)} tokens in, {number(tokens.output)} out
          </p>
        </Fact>
        <Fact name="Snippets sent">{review.snippetsSent ? "Yes, with secrets masked" : "No"}</Fact>
        <Fact name="Policy">
          <bdi>{review.policy}</bdi> <code class="muted">{shortDigest(review.policyDigest)}</code>
        </Fact>
        <Fact name="Checker">Version {review.checkerVersion}</Fact>
        {run && (
          <>
            <Fact name="Run">
              <code>{run.id}</code>
            </Fact>
            <Fact name="Link in the chain">
              <code>{run.record}</code>
            </Fact>
            <Fact name="Raw badge">
              <Link href={runUrl(run.id, "/badge.svg")}>badge.svg</Link>
            </Fact>
          </>
        )}
      </dl>
    </Section>
  );
}
