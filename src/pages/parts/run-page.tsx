import type { Child } from "hono/jsx";
import { Document } from "../document.js";
import type { Html } from "../html.js";
import { RunContext, useSetting, useViewUrl } from "../setting.js";
import { type RunName, titleOf } from "../views.js";
import { Time } from "./basics.js";

interface RunPageProps {
  readonly run: RunName;
  readonly title: string;
  /** Shown beside the title. */
  readonly aside?: Child;
  readonly hasFindings?: boolean;
  readonly children: Child;
}

/** A page below a run's panel. */
export function RunPage({ run, title, aside, hasFindings, children }: RunPageProps): Html {
  const { installs = [] } = useSetting();
  return (
    <Document title={`${title} · ${titleOf(run.subject)}`} hasFindings={hasFindings}>
      <RunContext.Provider value={run.id}>
        <div class="heading">
          <div>
            <p class="meta">
              <a href={useViewUrl()(run.id)}>
                ← <bdi>{titleOf(run.subject)}</bdi>
              </a>
              <Time at={run.createdAt} />
              {installs.length > 0 && (
                <span>
                  For <code>{installs.join(", ")}</code>
                </span>
              )}
            </p>
            <h1>
              <bdi>{title}</bdi>
            </h1>
          </div>
          {aside}
        </div>
        {children}
      </RunContext.Provider>
    </Document>
  );
}
