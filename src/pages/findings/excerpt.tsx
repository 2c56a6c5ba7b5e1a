import { useContext } from "hono/jsx";
import type { Finding } from "../../domain/finding.js";
import type { Subject } from "../../domain/subject.js";
import { lineIn, mainFile } from "../../export/wording.js";
import type { Html } from "../html.js";
import { Fold } from "../parts/basics.js";
import { JudgementsContext } from "./other-installs.js";

/** The source's lines with the reported one marked, or else what the scanner quoted. */
export function Excerpt({ finding }: { finding: Finding }): Html {
  const { excerpt, line, snippet } = finding;
  const href = sourceUrl(useContext(JudgementsContext).subject, finding);
  const isQuoted = !snippet || excerpt?.text.includes(snippet.trim());
  return (
    <>
      {excerpt && (
        <pre class="excerpt">
          {excerpt.text.split("\n").map((text, at) => {
            const Line = excerpt.startLine + at === line ? "mark" : "span";
            return (
              <Line data-line={excerpt.startLine + at}>
                <bdi>{text}</bdi>
              </Line>
            );
          })}
        </pre>
      )}
      {!isQuoted &&
        (excerpt ? (
          <Fold title="What the scanner quoted">
            <pre>{snippet}</pre>
          </Fold>
        ) : (
          <pre>{snippet}</pre>
        ))}
      {href && (
        <p>
          <a href={href} target="_blank" rel="noreferrer">
            Open in the repository
          </a>
        </p>
      )}
    </>
  );
}

/** Other hosts are taken to have GitHub's addresses, which GitLab answers too. */
const HOSTS = new Map([
  ["bitbucket.org", { view: "src", line: "lines-" }],
  ["codeberg.org", { view: "src", line: "L" }],
]);

export function sourceUrl(subject: Subject | undefined, finding: Finding): string | undefined {
  const file = mainFile(finding);
  const base = subject?.repository?.replace(/^git\+|(\.git)?\/*$/g, "");
  // A line in the history is not that of today's file.
  if (!base || file === undefined || finding.code === "history" || !URL.canParse(base)) return undefined;
  const host = HOSTS.get(new URL(base).host) ?? { view: "blob", line: "L" };
  const path = Buffer.from(file).toString().split("/").map(encodeURIComponent).join("/");
  const line = lineIn(file, finding);
  return `${base}/${host.view}/${subject?.commit ?? "HEAD"}/${path}${line ? `#${host.line}${line}` : ""}`;
}
