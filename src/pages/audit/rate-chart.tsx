import { number, percent, shortDigest } from "../format.js";
import type { Html } from "../html.js";
import { Empty, Fold } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";
import { Table } from "../parts/table.js";
import { AUDIT_FILTERS, type AuditFilter, CHART_FILTERS, type DayRate } from "./view.js";

const TONES = ["violet", "amber", "green", "blue", "red", "grey"];

interface Series {
  readonly name: string;
  readonly look: string;
  readonly days: DayRate[];
}

const rateOf = ({ refused, dismissed }: DayRate): number => refused / (refused + dismissed);

function nameOf({ model, promptDigest }: DayRate): string {
  return `${model ?? "No model"}${promptDigest === null ? "" : `, prompt ${shortDigest(promptDigest)}`}`;
}

/** One for each model and prompt, the most recently used first. */
function seriesOf(days: readonly DayRate[]): Series[] {
  const series = new Map<string, Series>();
  for (const day of days.toReversed()) {
    const name = nameOf(day);
    const look = `${TONES[series.size % TONES.length]}${series.size < TONES.length ? "" : " dashed"}`;
    if (!series.has(name)) series.set(name, { name, look, days: [] });
    series.get(name)?.days.push(day);
  }
  return [...series.values()];
}

/** `rates` is oldest first. */
export function RateChart({ rates, filter }: { rates: readonly DayRate[]; filter: AuditFilter }): Html {
  const days = rates.filter(({ refused, dismissed }) => refused + dismissed > 0);
  const series = seriesOf(days);
  return (
    <div class="card padded">
      <h2 class="card-title">
        Refusal rate <span class="muted">How often the checker disagreed when the model named a reason</span>
      </h2>
      {AUDIT_FILTERS.some((name) => filter[name] && !CHART_FILTERS.some((each) => each === name)) && (
        <p class="callout amber">The chart heeds only the model and the days. Your other filters do not narrow it.</p>
      )}
      {days.length === 0 ? (
        <Empty>No model has named a reason in this period.</Empty>
      ) : (
        <>
          <Plot days={days} series={series} />
          <ShortList items={series} limit={6} noun="line" class="legend" each={(each) => <Legend {...each} />} />
          <Fold title="The same as a table">
            <Table
              rows={days}
              columns={[
                { name: "Day", cell: ({ day }) => <time>{day}</time> },
                { name: "Model", cell: (day) => <bdi>{nameOf(day)}</bdi> },
                { name: "Refused", numeric: true, cell: ({ refused }) => number(refused) },
                { name: "Dismissed", numeric: true, cell: ({ dismissed }) => number(dismissed) },
                { name: "Rate", numeric: true, cell: (day) => percent(rateOf(day), 1) },
              ]}
            />
          </Fold>
        </>
      )}
    </div>
  );
}

function Legend({ name, look, days }: Series): Html {
  const refused = days.reduce((sum, day) => sum + day.refused, 0);
  const named = days.reduce((sum, day) => sum + day.dismissed, refused);
  return (
    <>
      <span class={`dot ${look}`} />
      <b>{percent(refused, named)}</b> <bdi>{name}</bdi>{" "}
      <span class="tally whole">
        {number(refused)} of {number(named)}
      </span>
    </>
  );
}

/** Placed in percent with no viewBox, so the plot stretches and its text does not. */
function Plot({ days, series }: { days: readonly DayRate[]; series: readonly Series[] }): Html {
  const [first = "", last = ""] = [days[0]?.day, days.at(-1)?.day];
  const span = Date.parse(last) - Date.parse(first);
  const top = [0.1, 0.2, 0.5].find((ceiling) => days.every((day) => rateOf(day) <= ceiling)) ?? 1;
  const x = (day: string): string =>
    span === 0 ? "50%" : `${((100 * (Date.parse(day) - Date.parse(first))) / span).toFixed(2)}%`;
  const y = (rate: number): string => `${(100 - (100 * rate) / top).toFixed(2)}%`;
  const ticks =
    span === 0
      ? [[first, "middle"]]
      : [
          [first, "start"],
          [last, "end"],
        ];
  return (
    <div class="chart-frame">
      <svg class="chart" role="img" aria-label={`Refusal rate by day, from ${first} to ${last}. A table follows.`}>
        {[0, top / 2, top].map((rate) => (
          <>
            <line x1="0" x2="100%" y1={y(rate)} y2={y(rate)} />
            <text x="-8" y={y(rate)} dy="4" text-anchor="end">
              {percent(rate, 1)}
            </text>
          </>
        ))}
        {ticks.map(([day = "", anchor]) => (
          <text x={x(day)} y="100%" dy="20" text-anchor={anchor}>
            {day}
          </text>
        ))}
        {series.toReversed().map(({ look, days: own }) => (
          <g class={look}>
            {own.slice(1).map((day, index) => {
              const next = own[index] ?? day;
              return <line x1={x(day.day)} y1={y(rateOf(day))} x2={x(next.day)} y2={y(rateOf(next))} />;
            })}
            {own.length <= 60 && own.map((day) => <circle cx={x(day.day)} cy={y(rateOf(day))} r="4" />)}
          </g>
        ))}
      </svg>
    </div>
  );
}
