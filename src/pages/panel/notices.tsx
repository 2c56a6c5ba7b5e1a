import type { Child } from "hono/jsx";
import type { Finding } from "../../domain/finding.js";
import type { TriageResult } from "../../domain/result.js";
import { applyFilter } from "../findings/filter.js";
import { number, plural } from "../format.js";
import type { Html } from "../html.js";
import { Callout, Link } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";
import { useRunUrl, useSetting } from "../setting.js";
import { inFormWords } from "../site/form-words.js";

/** With the wrong archive nothing is "in installed files", which would read as good news. */
export function WrongArchive({ findings }: { findings: readonly Finding[] }): Html | null {
  const unresolved = applyFilter(findings, { status: "unresolved" }).length;
  const withPath = findings.length - applyFilter(findings, { status: "no_file" }).length;
  if (unresolved <= withPath / 2) return null;
  return (
    <Callout tone="red" title="Is this the right archive?">
      <Link href={useRunUrl("/findings", { status: "unresolved" })}>
        {number(unresolved)} of {plural(withPath, "finding")}
      </Link>{" "}
      with a path name no file in it, so the counts of what is installed say little. Send the tree that the scanners
      read, or give its scan root.
    </Callout>
  );
}

/** Whatever limits how far the figures above can be trusted. */
export function Notices({ result }: { result: TriageResult }): Html | null {
  const { scan, counts, review, notices, sources, findings } = result;
  const narrowed = findings.filter((finding) => finding.narrowed).length;
  const items: { title: string; text: Child }[] = [];
  if (scan?.status === "halted" || scan?.status === "rejected") {
    items.push({
      title: `The scan was ${scan.status}.`,
      text: "The sender marked it so. Its findings may be incomplete.",
    });
  }
  if (counts.notReviewed > 0) {
    items.push({
      title: `${plural(counts.notReviewed, "finding was", "findings were")} not reviewed.`,
      text: (
        <>
          That is not the same as clean. <a href="#not_reviewed">See why</a>
        </>
      ),
    });
  }
  for (const { message, findings: unanswered } of review.failures) {
    const title = unanswered > 0 ? `The model failed on ${plural(unanswered, "finding")}.` : "The model failed.";
    items.push({ title, text: <bdi>{message}</bdi> });
  }
  // A reader who switched to an install has the table to say so.
  if (narrowed > 0 && !useSetting().installs?.length) {
    const href = useRunUrl("/findings", { outcome: "narrowed" }) ?? "#dismissed";
    items.push({
      title: `${plural(narrowed, "dismissal depends", "dismissals depend")} on narrowing.`,
      text: (
        <>
          For a way to install that was not chosen, such findings count. <Link href={href}>See which</Link>
        </>
      ),
    });
  }
  for (const { code, source, message } of notices) {
    const topic = NOTICE_TITLES.get(code) ?? "Notice";
    const text = useSetting().mode === "standalone" ? message : inFormWords(message);
    items.push({ title: `${topic}${source && sources.length > 1 ? ` (${source})` : ""}.`, text: <bdi>{text}</bdi> });
  }
  if (items.length === 0) return null;
  return (
    <ShortList
      items={items}
      limit={3}
      noun="notice"
      class="notices"
      each={({ title, text }) => (
        <Callout tone="amber" title={title}>
          {text}
        </Callout>
      )}
    />
  );
}

const NOTICE_TITLES = new Map([
  ["hidden_matches", "Matches may be hidden"],
  ["repeated_scan", "One scan, sent twice"],
  ["published_only", "Only in the published archive"],
  ["needs_scan", "Generated files"],
  ["scan_root", "Paths did not resolve"],
  ["unreliable_paths", "Unreliable paths"],
  ["no_target", "Nothing installable found"],
]);
