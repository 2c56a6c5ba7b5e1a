import type { CheckedFile, CheckerAnswer, Finding } from "../../domain/finding.js";
import type { Evidence, Step } from "../../domain/manifest.js";
import { CODE_MEANINGS } from "../../domain/outcome.js";
import type { Html } from "../html.js";
import { CODE_NAMES, INSTALL_LABELS, type Label, REASON_NAMES } from "../labels.js";
import { Chip } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";

const TURNED: Label = { text: "Turned", tone: "green" };
const NOT_TURNED: Label = { text: "Not turned", tone: "grey" };
const REFUSED: Label = { text: "Refused", tone: "violet" };

const CHECKER_FINDINGS: Readonly<Record<CheckerAnswer["status"], string>> = {
  installed: "In the installed artifact",
  outside: "Outside the installed artifact",
  unknown: "Not proven to be outside the install",
  unresolved: "The path names no file for certain",
  no_file: "No file to check",
};

/** The model's answer and the checker's, side by side. */
export function Keys({ finding }: { finding: Finding }): Html {
  return (
    <div class="keys">
      <ModelKey finding={finding} />
      <CheckerKey finding={finding} />
    </div>
  );
}

function ModelKey({ finding: { classifier, outcome, code, unanswered } }: { finding: Finding }): Html {
  const reason = classifier?.reason;
  const silence = outcome === "stands" && !unanswered ? "Not asked" : "No answer";
  return (
    <div class="key">
      <p class="key-name">
        Key 1 · Model <Chip label={reason ? TURNED : NOT_TURNED} />
      </p>
      <strong>{reason ? REASON_NAMES[reason] : classifier ? "Named no reason to dismiss it" : silence}</strong>
      {classifier?.rationale && <blockquote>{classifier.rationale}</blockquote>}
      {outcome === "stands" && (
        <p class="muted">
          {classifier || unanswered
            ? "It was asked for the sake of another install."
            : "No answer could dismiss this finding."}
        </p>
      )}
      {unanswered && <p class="muted">{CODE_MEANINGS[unanswered]}</p>}
      {outcome === "not_reviewed" && code && <p class="muted">{CODE_MEANINGS[code]}</p>}
    </div>
  );
}

function CheckerKey({ finding: { checker, outcome } }: { finding: Finding }): Html {
  const state = outcome === "dismissed" ? TURNED : outcome === "refused" ? REFUSED : NOT_TURNED;
  // These two only repeat the evidence, which is laid out below.
  const objections = checker.objections.filter(
    ({ code }) => checker.files.length === 0 || (code !== "installed" && code !== "install_unknown"),
  );
  return (
    <div class="key">
      <p class="key-name">
        Key 2 · Checker <Chip label={state} />
      </p>
      {(outcome !== "refused" || checker.status !== "outside") && <strong>{CHECKER_FINDINGS[checker.status]}</strong>}
      {objections.map(({ code, detail }) => (
        <p>
          <b>{CODE_NAMES[code]}:</b> <bdi>{detail}</bdi>
        </p>
      ))}
      {state === NOT_TURNED && checker.accepts.length > 0 && (
        <p class="muted">It would accept: {checker.accepts.map((reason) => REASON_NAMES[reason]).join("; ")}</p>
      )}
      {checker.files.map((file) => (
        <FileEvidence file={file} />
      ))}
    </div>
  );
}

function FileEvidence({ file }: { file: CheckedFile }): Html {
  return (
    <div class="proof">
      <p class="chips">
        <Chip label={INSTALL_LABELS[file.status]} /> <code>{file.path}</code>
      </p>
      {file.roles.length > 0 && <p class="muted">Role: {file.roles.map((role) => REASON_NAMES[role]).join("; ")}</p>}
      <EvidenceList evidence={file.evidence} />
    </div>
  );
}

export function EvidenceList({ evidence }: { evidence: readonly Evidence[] }): Html {
  return <ShortList items={evidence} limit={3} noun="route" class="evidence" each={(each) => <Chain of={each} />} />;
}

function Chain({ of: evidence }: { of: Evidence }): Html {
  return (
    <>
      <span class="route">{evidence.route}</span>
      <span>
        {[...(evidence.via ?? []), evidence].map((step) => (
          <ChainStep step={step} />
        ))}
        {evidence.target && evidence.target !== "." && (
          <span class="muted">
            for <code>{evidence.target}</code>
          </span>
        )}
      </span>
    </>
  );
}

function ChainStep({ step: { file, line, rule } }: { step: Step }): Html {
  return (
    <span class="step">
      {file !== undefined && <code>{line === undefined ? file : `${file}:${line}`}</code>} <bdi>{rule}</bdi>
    </span>
  );
}
