import { provenanceSchema } from "../../domain/subject.js";
import { Document } from "../document.js";
import type { Html } from "../html.js";
import { Fold } from "../parts/basics.js";
import { type Choice, Input, Select } from "../parts/fields.js";
import { UPLOAD_SCRIPT } from "../scripts/upload.js";
import { useSetting } from "../setting.js";
import { runUrl } from "../urls.js";
import { UPLOAD_LABELS as LABELS } from "./form-words.js";
import { SignInLink } from "./header.js";

export interface UploadOptions {
  readonly policies: readonly string[];
  readonly formats: readonly string[];
  readonly model: string | null;
  /** Of recent artifacts. */
  readonly names?: readonly string[] | undefined;
  /** What a refused form held, and why it was refused. */
  readonly typed?: Readonly<Record<string, string | undefined>> | undefined;
  readonly problem?: string | undefined;
}

const asChoices = (names: readonly string[]): Choice[] => names.map((name) => [name, name]);

export function UploadCard(options: UploadOptions): Html {
  return (
    <div class="card padded">
      <h2 class="card-title">New run</h2>
      {useSetting().viewer?.canSubmit ? (
        <UploadForm {...options} />
      ) : (
        <p class="muted">
          <SignInLink /> with a token that may submit, to upload reports and an archive.
        </p>
      )}
    </div>
  );
}

export function UploadAgainPage(options: UploadOptions): Html {
  return (
    <Document title="The run failed" script={useSetting().viewer?.canSubmit ? UPLOAD_SCRIPT : undefined}>
      <div class="slim stack">
        <h1>The run failed</h1>
        <p class="callout amber" id="detail" role="alert">
          {options.problem}
        </p>
        <UploadCard {...options} />
      </div>
    </Document>
  );
}

function UploadForm({ policies, formats, model, names, typed = {} }: UploadOptions): Html {
  const field = (name: keyof typeof LABELS): { label: string; name: string; value: string | undefined } => ({
    label: LABELS[name],
    name,
    value: typed[name],
  });
  return (
    <form id="upload" method="post" action="/upload" enctype="multipart/form-data">
      <FileField label={LABELS.report} name="report" multiple required />
      <FileField label={`${LABELS.artifact} (tar or zip)`} name="artifact" required />
      <div class="filters">
        <Input {...field("name")} offers={names} placeholder="For history" />
        <Input {...field("version")} />
      </div>
      <Input {...field("scanRoot")} placeholder="Where the scanners saw it: /repo" />
      <label class="field">
        <span>{LABELS.install}, one a line</span>
        <textarea name="install" rows={1} placeholder="Such as pkg:npm/NAME. Empty: all">
          {typed.install}
        </textarea>
      </label>
      <Fold title="More options">
        <div>
          <Input {...field("repository")} placeholder="https://github.com/OWNER/NAME" />
          <Input {...field("commit")} />
          <Input {...field("purl")} placeholder="pkg:npm/NAME@1.0.0" />
          <FileField label={`${LABELS.serverJson}, to choose its packages`} name="serverJson" />
          <Select
            label="Ask the model for"
            name="perInstall"
            value={typed.perInstall}
            choices={[["false", "The overall verdict alone"]]}
            blank="A verdict for each install"
          />
          <FileField label={LABELS.published} name="published" multiple />
          <Select {...field("policy")} choices={asChoices(policies)} blank="The server's default" />
          <Select {...field("provenance")} choices={asChoices(provenanceSchema.options)} blank="Not given" />
          <Select {...field("format")} choices={asChoices(formats)} blank="Detect" />
        </div>
      </Fold>
      <button type="submit" class="primary">
        Upload and triage
      </button>
      <progress aria-label="Upload" hidden />
      <p role="status" />
      {model === null && <p class="muted">This server asks no model, so nothing will be dismissed.</p>}
    </form>
  );
}

function FileField({ label, ...input }: { label: string; name: string; multiple?: boolean; required?: boolean }): Html {
  return (
    <label class="field">
      <span>{label}</span>
      <input type="file" {...input} />
    </label>
  );
}

const STEPS = ["Uploaded and saved", "Waiting for a worker", "Checking the files and asking the model"];

const CURRENT_STEP = { queued: 1, running: 2, done: STEPS.length } as const;

/** It shows `done` only to a token that may not read the run. */
export function JobPage({ id, status }: { id: string; status: keyof typeof CURRENT_STEP }): Html {
  const current = CURRENT_STEP[status];
  const title = status === "done" ? "Triage is done" : "Triage is under way";
  return (
    <Document title={title}>
      <div class="card padded slim">
        <h1>{title}</h1>
        <ol class="steps">
          {STEPS.map((step, index) => (
            <li class={index < current ? "done" : undefined} aria-current={index === current ? "step" : undefined}>
              {step}
            </li>
          ))}
        </ol>
        {status !== "done" && <progress aria-label="Triage" />}
        <p class="muted">
          {status === "done" ? (
            <>
              With a token that may read, open <a href={runUrl(id)}>its panel</a>.
            </>
          ) : (
            "The panel opens here when it is ready. If you leave, the run goes on."
          )}
        </p>
      </div>
    </Document>
  );
}
