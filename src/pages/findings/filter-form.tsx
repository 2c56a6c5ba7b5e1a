import { outcomeCodeSchema } from "../../domain/outcome.js";
import type { TriageResult } from "../../domain/result.js";
import { SEVERITIES } from "../../domain/severity.js";
import type { Html } from "../html.js";
import {
  ASSESSMENT_LABELS,
  CODE_NAMES,
  INSTALL_LABELS,
  OUTCOME_LABELS,
  OUTCOME_ORDER,
  REASON_NAMES,
  SEVERITY_LABELS,
} from "../labels.js";
import { Fold } from "../parts/basics.js";
import { type Choice, Hidden, Input, Select } from "../parts/fields.js";
import { useRunUrl, useSetting } from "../setting.js";
import { type Filter, STATES } from "./filter.js";

const OUTCOME_CHOICES: Choice[] = [
  ...OUTCOME_ORDER.map((outcome): Choice => [outcome, OUTCOME_LABELS[outcome].text]),
  ...[...STATES].map(([name, { text }]): Choice => [name, text]),
];
const SEVERITY_CHOICES = SEVERITIES.map((severity): Choice => [severity, SEVERITY_LABELS[severity].text]);
const INSTALL_CHOICES = Object.entries(INSTALL_LABELS).map(([status, { text }]): Choice => [status, text]);
const CODE_CHOICES = outcomeCodeSchema.options.map((code): Choice => [code, CODE_NAMES[code]]);
const ASSESSMENT_CHOICES: Choice[] = [
  ["none", "Not assessed"],
  ...Object.entries(ASSESSMENT_LABELS).map(([verdict, { text }]): Choice => [verdict, text]),
];
const REINSTATED_CHOICES: Choice[] = [
  ["true", "Yes"],
  ["false", "No"],
];
const GROUP_CHOICES: Choice[] = [
  ["rule", "Rule"],
  ["file", "File"],
];

function named(things: readonly { name: string }[]): Choice[] {
  return [...new Set(things.map(({ name }) => name))].map((name) => [name, name]);
}

interface FormProps {
  readonly result: Pick<TriageResult, "findings" | "scanners" | "sources">;
  readonly filter: Filter;
}

/** On the panel. It leads to the list of findings; in the standalone file a script shows it and filters in place. */
export function QuickFilter({ result }: { result: TriageResult }): Html {
  const { mode } = useSetting();
  return (
    <search id="filter" hidden={mode === "standalone"}>
      <form
        class="filters"
        autocomplete="off"
        action={useRunUrl("/findings")}
        target={mode === "embedded" ? "_blank" : undefined}
      >
        <MainFields result={result} filter={{}} />
        <button type="submit">Search</button>
      </form>
      {mode === "standalone" && <p class="muted" role="status" />}
    </search>
  );
}

/** Without `diff` it is the list's, and can group. With it, it stays on the diff's page and tab. */
export function FullFilter({
  result,
  filter,
  group,
  diff,
}: FormProps & { group?: string | undefined; diff?: { show: string | undefined } }): Html {
  const { reason, code, status, rule, path, source, assessment, reinstated, file, folder, scan } = filter;
  const action = diff ? useSetting().url.split("?")[0] : useRunUrl("/findings")?.split("?")[0];
  const files = result.findings.flatMap(({ files }) => files[0] ?? []);
  return (
    <search class="card padded">
      <form action={action} autocomplete="off">
        <Hidden fields={[["show", diff?.show]]} />
        <div class="filters">
          <MainFields result={result} filter={filter} />
          {!diff && <Select label="Group by" name="group" value={group} choices={GROUP_CHOICES} blank="Nothing" />}
          <button type="submit" class="primary">
            Apply
          </button>
        </div>
        <Fold
          title="More filters"
          open={[reason, code, status, rule, path, source, assessment, reinstated, file, folder, scan].some(Boolean)}
        >
          <div class="filters">
            <Select label="Model's reason" name="reason" value={reason} choices={Object.entries(REASON_NAMES)} />
            <Select label="Code" name="code" value={code} choices={CODE_CHOICES} />
            <Select label="File is" name="status" value={status} choices={INSTALL_CHOICES} />
            <Input label="Rule" name="rule" value={rule} offers={result.findings.map(({ ruleId }) => ruleId)} />
            <Input label="File or folder" name="path" value={path} offers={files} />
            <Select label="Assessment" name="assessment" value={assessment} choices={ASSESSMENT_CHOICES} />
            <Select label="Reinstated" name="reinstated" value={reinstated} choices={REINSTATED_CHOICES} />
            {file && <Select label="Exactly at" name="file" value={file} choices={[]} />}
            {folder && <Select label="In the tree at" name="folder" value={folder} choices={[]} />}
            {scan && (
              <Select
                label="Report"
                name="scan"
                value={scan}
                choices={result.scanners.map(({ name }, at) => [`${at}`, name])}
              />
            )}
            {(result.sources.length > 1 || source) && (
              <Select label="Source" name="source" value={source} choices={named(result.sources)} />
            )}
          </div>
        </Fold>
      </form>
    </search>
  );
}

function MainFields({ result, filter }: FormProps): Html {
  return (
    <>
      {useSetting().installs?.map((selector) => (
        <input type="hidden" name="install" value={selector} />
      ))}
      <Input label="Search findings" type="search" name="q" value={filter.q} placeholder="Path, rule or message" wide />
      <Select label="Outcome" name="outcome" value={filter.outcome} choices={OUTCOME_CHOICES} />
      <Select label="Severity" name="severity" value={filter.severity} choices={SEVERITY_CHOICES} />
      <Select label="Scanner" name="scanner" value={filter.scanner} choices={named(result.scanners)} />
    </>
  );
}
