import type { Child } from "hono/jsx";
import { Excerpt } from "../findings/excerpt.js";
import { Keys } from "../findings/keys.js";
import { InstallLinks, JudgementsContext } from "../findings/other-installs.js";
import { Remarks } from "../findings/remarks.js";
import { ReviewForm } from "../findings/review-forms.js";
import { Marks, Place } from "../findings/row.js";
import type { Html } from "../html.js";
import { OUTCOME_LABELS, SEVERITY_LABELS } from "../labels.js";
import { Chip, Time } from "../parts/basics.js";
import { RunContext } from "../setting.js";
import { findingUrl, runUrl } from "../urls.js";
import { titleOf } from "../views.js";
import type { AuditedFinding } from "./view.js";

export function DecisionCard(decision: AuditedFinding & { children?: Child }): Html {
  const { runId, createdAt, subject, model, finding, overall, installs, shownFor, children } = decision;
  const anchor = [runId, finding.id, finding.code].filter(Boolean).join("-");
  const install = shownFor === undefined ? [] : [shownFor];
  const lead = `${OUTCOME_LABELS[finding.outcome].text} ${overall && !finding.narrowed ? "overall, and for" : "only for"}`;
  return (
    <RunContext.Provider value={runId}>
      <article class="card padded finding-body" id={anchor}>
        <div class="lines">
          <h3 class="chips">
            <Chip label={SEVERITY_LABELS[finding.severity]} />
            <a class="name" href={findingUrl(runId, finding.id, install)}>
              {finding.ruleId || "No rule"}
            </a>
            <Marks findings={[finding]} />
          </h3>
          <Place finding={finding} />
          <p class="text muted">{finding.message}</p>
          <JudgementsContext.Provider value={{ subject }}>
            <Excerpt finding={finding} />
          </JudgementsContext.Provider>
        </div>
        {installs.length > 0 && <InstallLinks lead={lead} ids={installs} finding={finding} />}
        <Keys finding={finding} />
        <Remarks finding={finding} />
        <p class="meta">
          <a class="name" href={runUrl(runId, "", { install })}>
            {titleOf(subject)}
          </a>
          <Time at={createdAt} />
          <bdi>{finding.scanner}</bdi>
          <bdi>{model}</bdi>
        </p>
        {children}
        <ReviewForm finding={finding} anchor={anchor} />
      </article>
    </RunContext.Provider>
  );
}
