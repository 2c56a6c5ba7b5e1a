import { provenanceSchema } from "../../domain/subject.js";
import { Document } from "../document.js";
import type { Html } from "../html.js";
import { Fold } from "../parts/basics.js";
import { type Choice, Input, Select } from "../parts/fields.js";
import { useSetting } from "../setting.js";
import { runUrl } from "../urls.js";
import { SignInLink } from "./header.js";

export interface UploadOptions {
  readonly policies: readonly string[];
  readonly formats: readonly string[];
  readonly model: string | null;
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

function UploadForm({ policies, formats, model }: UploadOptions): Html {
  return (
    <form id="upload" method="post" action="/upload" enctype="multipart/form-data">
      <FileField label="Scanners' reports" name="report" multiple required />
      <FileField label="Archive of the artifact (tar or zip)" name="artifact" required />
      <div class="filters">
        <Input label="Name" name="name" placeholder="Keeps its history" />
        <Input label="Version" name="version" />
      </div>
      <Input label="Scan root" name="scanRoot" placeholder="Where the scanners saw it: /repo" />
      <label class="field">
        <span>Installs that count, one a line</span>
        <textarea name="install" rows={1} placeholder="Such as pkg:npm/NAME. Empty: all" />
      </label>
      <Fold title="More options">
        <div>
          <FileField label="Your registry's server.json, to choose its packages" name="serverJson" />
          <Select
            label="Ask the model for"
            name="perInstall"
            choices={[["false", "The overall verdict alone"]]}
            blank="A verdict for each install"
          />
          <FileField label="Published archives" name="published" multiple />
          <Select label="Policy" name="policy" choices={asChoices(policies)} blank="The server's default" />
          <Select
            label="Provenance"
            name="provenance"
            choices={asChoices(provenanceSchema.options)}
            blank="Not given"
          />
          <Select label="Format of the reports" name="format" choices={asChoices(formats)} blank="Detect" />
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
