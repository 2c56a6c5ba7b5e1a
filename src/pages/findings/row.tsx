import type { Child } from "hono/jsx";
import { ROOT } from "../../artifact/paths.js";
import { ASSESSMENTS, type Finding } from "../../domain/finding.js";
import { ONLY_SOURCE } from "../../triage/input.js";
import { excerpt, number, plural } from "../format.js";
import type { Html } from "../html.js";
import { ACT_LABELS, ASSESSMENT_LABELS, CODE_NAMES, type Label, REASON_NAMES, SEVERITY_LABELS } from "../labels.js";
import { Chip } from "../parts/basics.js";
import { NONE, shownPlace } from "./groups.js";

interface RowProps {
  /** The finding itself, or the one that speaks for a group. */
  readonly finding: Finding;
  readonly title: Child;
  readonly line?: Child;
  readonly children: Child;
}

/** The summary of a finding or a group: severity, two lines of text, and `children` at the end. */
export function Row({ finding, title, line, children }: RowProps): Html {
  return (
    <summary class="row">
      <Chip label={SEVERITY_LABELS[finding.severity]} />
      <span class="row-main">
        <span class="row-title">{title}</span>
        {line && <span class="muted clip">{line}</span>}
      </span>
      <span class="row-end">{children}</span>
    </summary>
  );
}

/** The message, or for a refusal, how the keys disagree. Under a rule's heading, the snippet tells more. */
export function gistOf({ outcome, message, snippet, classifier, checker }: Finding, knownRule = false): string {
  const [objection] = checker.objections;
  if (outcome !== "refused" || !classifier?.reason || !objection) return excerpt((knownRule && snippet) || message);
  return excerpt(`Model: ${REASON_NAMES[classifier.reason]}. Checker: ${objection.detail}.`);
}

export function Path({ path }: { path: string }): Html {
  if (path === NONE) return <span>No file</span>;
  return path === ROOT ? <span>the whole tree</span> : <code>{path}</code>;
}

export function Place({ finding }: { finding: Pick<Finding, "files" | "path" | "line"> }): Html | null {
  const { files, line } = finding;
  const place = shownPlace(finding);
  if (place === undefined) return null;
  if (files.length <= 1) return <Path path={line === undefined ? place : `${place}:${line}`} />;
  return (
    <span>
      <Path path={place} /> <span class="muted whole">({plural(files.length, "file")})</span>
    </span>
  );
}

/** Which sources these findings come from, where there are names, and why they stand, where they do. */
export function Tags({ findings }: { findings: readonly Finding[] }): Html {
  const sources = new Set(findings.map(({ source }) => source !== ONLY_SOURCE && source));
  const codes = new Set(findings.map(({ outcome, code }) => outcome === "stands" && code && CODE_NAMES[code]));
  return <>{[...sources, ...codes].map((text) => text && <bdi class="tag">{text}</bdi>)}</>;
}

/** What was laid over these findings. */
export function Marks({ findings }: { findings: readonly Finding[] }): Html {
  const notes = findings.reduce((sum, { annotations = [] }) => sum + annotations.length, 0);
  const mark = (label: Label, holds: (finding: Finding) => unknown): Html | false => {
    const { length } = findings.filter(holds);
    const text = length === findings.length ? label.text : `${number(length)} ${label.text.toLowerCase()}`;
    return length > 0 && <Chip label={{ ...label, text }} />;
  };
  return (
    <>
      {mark(ACT_LABELS.reinstatement, ({ reinstated }) => reinstated)}
      {ASSESSMENTS.map((verdict) =>
        mark(ASSESSMENT_LABELS[verdict], ({ assessment }) => assessment?.verdict === verdict),
      )}
      {notes > 0 && <Chip label={{ text: plural(notes, "note"), tone: "blue" }} />}
    </>
  );
}
