import type { Html } from "../html.js";
import { Paged } from "../parts/pager.js";
import { RunPage } from "../parts/run-page.js";
import { useSetting } from "../setting.js";
import { runUrl } from "../urls.js";
import type { RunName } from "../views.js";

interface ReportProps {
  readonly run: RunName;
  readonly name: string;
  readonly index: number;
  /** Already masked. */
  readonly text: string;
  readonly page: number;
}

/** A line, or a part of a long one, so that a report without line breaks is paged too. */
const LINE = /[^\n]{1,500}\n?|\n/gu;

export function ReportPage({ run, name, index, text, page }: ReportProps): Html {
  const downloads = (
    <span class="chips">
      <a class="button" href={runUrl(run.id, `/reports/${index}/masked`)}>
        Download
      </a>
      {useSetting().viewer && (
        <a class="button" href={runUrl(run.id, `/reports/${index}/raw`)}>
          Download unmasked
        </a>
      )}
    </span>
  );
  return (
    <RunPage run={run} title={name} aside={downloads}>
      <p class="muted">The scanner's own report, unchanged but for masked secrets.</p>
      <Paged items={text.match(LINE) ?? []} page={page} size={2000} show={(lines) => <pre>{lines.join("")}</pre>} />
    </RunPage>
  );
}
