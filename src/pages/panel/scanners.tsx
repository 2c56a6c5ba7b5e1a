import type { Scanner, TriageResult } from "../../domain/result.js";
import { duration, number, plural } from "../format.js";
import type { Html } from "../html.js";
import { SCANNER_LABELS } from "../labels.js";
import { Chip, Empty, Fact, Fold, Link, Section } from "../parts/basics.js";
import { ShortList } from "../parts/short-list.js";
import { type Column, Table } from "../parts/table.js";
import { useRunUrl } from "../setting.js";
import type { Report } from "../views.js";
import { OwnWords, TrustDetails } from "./own-words.js";
import { describeCoverage } from "./verdict.js";

export function ScannersSection({ result, reports }: { result: TriageResult; reports: readonly Report[] }): Html {
  const { scanners, coverage, sources } = result;
  const gap = coverage.examined < coverage.total ? " A scanner that did not is no pass." : "";
  const labelOf = ({ source, name }: Scanner | Report): string => (sources.length > 1 ? `${name} (${source})` : name);
  const telling = scanners.filter(({ caveats, score }) => caveats.length > 0 || score !== undefined);
  const detailed = telling.filter(({ format }) => format === "mcptrustchecker");
  const plain = telling.filter(({ format }) => format !== "mcptrustchecker");
  const columns: Column<Scanner>[] = [
    { name: "Scanner", cell: (scanner) => <b class="name">{labelOf(scanner)}</b> },
    { name: "Version", cell: ({ version }) => <bdi>{version ?? "–"}</bdi> },
    { name: "Status", cell: ({ status }) => <Chip label={SCANNER_LABELS[status]} /> },
    { name: "Findings", numeric: true, cell: (scanner) => <Count scanner={scanner} all={scanners} /> },
    { name: "Duration", numeric: true, cell: ({ durationMs }) => (durationMs === null ? "–" : duration(durationMs)) },
    {
      name: "Own score",
      numeric: true,
      cell: ({ scoreValue }) => (scoreValue === undefined ? "–" : number(scoreValue)),
    },
  ];
  return (
    <Section id="scanners" title="Scanners" lead={`${describeCoverage(coverage)}.${gap}`}>
      <div class="card">
        {scanners.length === 0 ? <Empty>No report was sent.</Empty> : <Table rows={scanners} columns={columns} />}
        {reports.length > 0 && (
          <dl class="card-foot padded aspects">
            {plain.map((scanner) => (
              <OwnWords scanner={scanner} name={labelOf(scanner)} />
            ))}
            <Fact name="Their own reports">
              <p class="muted">Unchanged but for masked secrets.</p>
              <ShortList
                items={reports}
                limit={12}
                noun="report"
                class="lines"
                each={(report) => <OwnReport report={report} name={labelOf(report)} />}
              />
            </Fact>
          </dl>
        )}
      </div>
      {detailed.map((scanner) => (
        <TrustDetails scanner={scanner} name={labelOf(scanner)} />
      ))}
    </Section>
  );
}

function Count({ scanner, all }: { scanner: Scanner; all: readonly Scanner[] }): Html {
  const { name, source, count, skipped } = scanner;
  const hasTwin = all.some((other) => other !== scanner && other.name === name && other.source === source);
  const href = useRunUrl("/findings", { scanner: name, source, scan: hasTwin ? all.indexOf(scanner) : undefined });
  return (
    <span>
      <Link href={count > 0 ? href : undefined}>{number(count)}</Link>
      {skipped > 0 && <span class="muted"> and {plural(skipped, "other record")}</span>}
    </span>
  );
}

function OwnReport({ report, name }: { report: Report; name: string }): Html {
  const title = <code>{name}</code>;
  if ("index" in report) return <Link href={useRunUrl(`/reports/${report.index}`)}>{title}</Link>;
  return (
    <Fold title={title}>
      <pre>{report.text}</pre>
    </Fold>
  );
}
