import { installLabels } from "../../domain/install-label.js";
import { dismissedFor } from "../../domain/outcome-under.js";
import type { TriageResult } from "../../domain/result.js";
import { type InstallRow, installTable } from "../../export/install-table.js";
import { allOf } from "../../export/wording.js";
import { excerpt, number } from "../format.js";
import type { Html } from "../html.js";
import { Chip } from "../parts/basics.js";
import { type Column, Table } from "../parts/table.js";
import { useSetting } from "../setting.js";
import { withQuery } from "../urls.js";

const ROWS_SHOWN = 6;

interface InstallsProps {
  readonly result: TriageResult;
  /** The ids of the installs that the reader can switch to. */
  readonly switchable: readonly string[];
}

/** In an order that does not depend on the choice, so that rows stay where they are when the reader switches. */
export function installRows({ installs = [] }: TriageResult): InstallRow[] {
  const chosen = new Set(installs.filter((each) => each.chosen).map(keyOf));
  const { rows } = installTable({ installs: installs.map((each) => ({ ...each, chosen: true })) });
  return rows.map((row) => ({ ...row, chosen: chosen.has(keyOf(row)) }));
}

const keyOf = ({ source, id }: Pick<InstallRow, "source" | "id">): string => JSON.stringify([source, id]);

/** Its links change only the query, so they work alike on the server, in a frame and in the standalone file. */
export function Installs({ result, switchable }: InstallsProps): Html | null {
  const { headings, isNarrowed, why } = installTable(result);
  const rows = installRows(result);
  if (rows.length === 0) return null;
  const { installs: selectors = [], mode } = useSetting();
  const reinstated = reinstatedByInstall(result);
  const suggested = rows.find((row) => result.headline?.suggested && keyOf(row) === keyOf(result.headline.suggested));
  const hrefOf = ({ id }: InstallRow): string | undefined =>
    switchable.includes(id) ? withQuery("", { install: id }) : undefined;

  const columns: Column<InstallRow>[] = [
    {
      name: headings.label,
      cell: (row) => (
        <div class="chips">
          {hrefOf(row) ? (
            <a class="name" href={hrefOf(row)} aria-current={selectors.length > 0 && row.chosen ? "true" : undefined}>
              {row.label}
            </a>
          ) : (
            <b class="name">{row.label}</b>
          )}{" "}
          <code class="muted">{row.id}</code> {result.sources.length > 1 && <bdi class="tag">{row.source}</bdi>}{" "}
          {isNarrowed && row.chosen && <Chip label={{ text: "Chosen", tone: "blue" }} />}
          {row.command && <code class="command">{excerpt(row.command, 200)}</code>}
        </div>
      ),
    },
    { name: headings.inside, numeric: true, cell: ({ inside }) => number(inside) },
    { name: headings.criticals, numeric: true, cell: ({ criticals }) => number(criticals) },
    { name: headings.undecided, numeric: true, cell: ({ undecided }) => number(undecided) },
    {
      name: headings.dismissed,
      numeric: true,
      cell: (row) => (
        <>
          <b>{number(row.dismissed)}</b>{" "}
          {reinstated.has(keyOf(row)) && (
            <p class="muted whole">{number(reinstated.get(keyOf(row)) ?? 0)} reinstated</p>
          )}
        </>
      ),
    },
  ];
  const isShown = (row: InstallRow, at: number): boolean =>
    at < ROWS_SHOWN || rows.length === ROWS_SHOWN + 1 || row === suggested || (isNarrowed && row.chosen);
  const rest = rows.filter((row, at) => !isShown(row, at));
  const unlinked = rows.length > 1 && rows.some((row) => !hrefOf(row));
  return (
    <div class="card installs" id="installs">
      <div class="card-head">
        <h2 class="card-title">
          Ways to install <span class="muted">{describeScope(result, isNarrowed)}</span>
        </h2>
        {selectors.length > 0 && <a href="?">Back to the overall verdict</a>}
      </div>
      {why && (
        <p class="callout blue">
          <bdi>{why}</bdi> {suggested && hrefOf(suggested) && <a href={hrefOf(suggested)}>Show that verdict</a>}
        </p>
      )}
      <Table rows={rows.filter(isShown)} columns={columns} />
      {rest.length > 0 && (
        <details class="rest">
          <summary class="more">{number(rest.length)} more</summary>
          <Table rows={rest} columns={columns} />
        </details>
      )}
      {unlinked && (
        <p class="card-foot muted">
          This file has no room for the other verdicts. Make one for the install that you need.
        </p>
      )}
      {mode === "standalone" && switchable.length > 0 && (
        <noscript>
          <p class="card-foot muted">Switching needs JavaScript.</p>
        </noscript>
      )}
    </div>
  );
}

function describeScope({ installs = [] }: TriageResult, isNarrowed: boolean): string {
  const [first, ...others] = installLabels(installs).filter((_, at) => installs[at]?.chosen);
  if (first === undefined) return "None counts for the verdict below";
  if (others.length === 0) return `The verdict below is for the ${first}`;
  const count = others.length + 1;
  return `The verdict below is for ${isNarrowed ? `the ${number(count)} chosen` : allOf(count)} at once`;
}

function reinstatedByInstall(result: TriageResult): Map<string, number> {
  const counts = new Map<string, number>();
  for (const finding of result.findings.filter(({ reinstated }) => reinstated)) {
    for (const key of dismissedFor(result, finding).map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}
