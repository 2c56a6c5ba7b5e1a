import { ROUTES } from "../../domain/manifest.js";
import { REFUSAL_CODES } from "../../domain/outcome.js";
import { number } from "../format.js";
import type { Html } from "../html.js";
import { CODE_NAMES, REASON_NAMES } from "../labels.js";
import { type Choice, Input, Select } from "../parts/fields.js";
import { ShortList } from "../parts/short-list.js";
import { withQuery } from "../urls.js";
import { AUDIT_FILTERS, type AuditFilter, type AuditTotals, type Tally } from "./view.js";

const CODE_CHOICES = REFUSAL_CODES.map((code): Choice => [code, CODE_NAMES[code]]);
const REASON_CHOICES: Choice[] = Object.entries(REASON_NAMES);
const OVERALL_CHOICES: Choice[] = [
  ["true", "Overall"],
  ["false", "Only for some installs"],
];
const KNOWN_NAMES = new Map([...CODE_CHOICES, ...REASON_CHOICES]);

const choicesOf = (tally: Tally): Choice[] => tally.map(({ value }) => [value, value]);

interface Props {
  readonly filter: AuditFilter;
  readonly totals: AuditTotals;
}

export function AuditFilters({ filter, totals, names }: Props & { names: readonly string[] }): Html {
  const { outcome, code, reason, rule, scanner, model, artifact, install, overall, from, to } = filter;
  return (
    <search class="card padded">
      <form class="filters" action="/audit#decisions" autocomplete="off">
        <input type="hidden" name="outcome" value={outcome} />
        {outcome === "refused" && <Select label="Checker's code" name="code" value={code} choices={CODE_CHOICES} />}
        <Select label="Model's reason" name="reason" value={reason} choices={REASON_CHOICES} />
        <Select label="Scanner" name="scanner" value={scanner} choices={choicesOf(totals.byScanner)} />
        <Select label="Model" name="model" value={model} choices={choicesOf(totals.byModel)} />
        <Input label="Rule" name="rule" value={rule} offers={totals.byRule.map(({ value }) => value)} />
        <Input label="Artifact" name="artifact" value={artifact} offers={names} />
        <Input label="Install" name="install" value={install} placeholder="npm:. or go" offers={ROUTES} />
        <Select label="Holds" name="overall" value={overall} choices={OVERALL_CHOICES} />
        <Input label="From (UTC)" type="date" name="from" value={from} />
        <Input label="To (UTC)" type="date" name="to" value={to} />
        <button type="submit" class="primary">
          Apply
        </button>
        {AUDIT_FILTERS.some((name) => filter[name]) && (
          <a href={`${withQuery("/audit", { outcome })}#decisions`}>Clear filters</a>
        )}
      </form>
    </search>
  );
}

/** The commonest values among the matches. Each narrows the filter. */
export function Rankings({ filter, totals }: Props): Html {
  const rankings = [
    ["code", totals.byCode],
    ["reason", totals.byReason],
    ["rule", totals.byRule],
    ["model", totals.byModel],
  ] as const;
  const entry = (name: (typeof rankings)[number][0], { value, count }: Tally[number]): Html => (
    <>
      <a class="name" href={`${withQuery("/audit", { ...filter, [name]: value })}#decisions`}>
        {((name === "code" || name === "reason") && KNOWN_NAMES.get(value)) || value}
      </a>
      <span class="tally">{number(count)}</span>
    </>
  );
  return (
    <div class="card padded">
      {rankings
        .filter(([name]) => name !== "code" || filter.outcome === "refused")
        .map(([name, tally]) => (
          <div>
            <h3 class="key-name">By {name}</h3>
            <ShortList items={tally} limit={5} noun={name} class="ranking" each={(each) => entry(name, each)} />
          </div>
        ))}
    </div>
  );
}
