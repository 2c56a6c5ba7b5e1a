import { gunzipSync } from "node:zlib";
import type { Finding } from "../../domain/finding.js";
import { DEFAULT_LIMITS, type Limits } from "../../domain/limits.js";
import type { TriageResult } from "../../domain/result.js";
import type { Manifests } from "../../pages/views.js";
import { maskNames } from "../../redact/names.js";
import { maskedReportText, maskedReportTexts, secretsIn } from "../../reports/read-report.js";
import { unpack, unpackFindings } from "../../store/documents.js";
import { skimFindings } from "../../store/skim-findings.js";
import type { Run } from "../../store/views.js";
import { afterReviewOf } from "../after-review.js";
import { notFound } from "../problem.js";
import { type RunHandle, viewOf } from "../run-view.js";
import type { Host } from "./tasks.js";

/** What was stored has passed the limits of its day, which may have been higher. */
const STORED: Limits = {
  ...DEFAULT_LIMITS,
  reportBytes: Infinity,
  unpackedBytes: Infinity,
  findings: Infinity,
  nesting: 1000,
};

/** Unpacks the documents of one stored run. */
export class Shelf {
  readonly #handle: RunHandle;
  readonly #host: Host;

  constructor(handle: RunHandle, host: Host) {
    this.#handle = handle;
    this.#host = host;
  }

  async result(read = (parts: Uint8Array[]): Finding[] => parts.flatMap(unpackFindings)): Promise<TriageResult> {
    const { seq } = this.#handle;
    // The head comes last, so that a run which is pruned meanwhile is missing and not empty.
    const [lines] = await this.#host.documents(seq, "findings");
    const [head] = await this.#host.documents(seq, "result");
    if (!lines || !head?.parts.length) throw notFound("run");
    const findings = read(lines.parts);
    return viewOf(this.#handle, { ...JSON.parse(unpack(head.parts).toString()), findings });
  }

  async run(): Promise<Run> {
    const result = await this.result();
    return { ...this.#handle.stamp, afterReview: afterReviewOf(result.findings), ...result };
  }

  /** For a page that shows few of the findings. A choice of installs, like a remark, copies those that it changes. */
  async skimmedRun(): Promise<Omit<Run, "afterReview">> {
    const { stamp, installs, overlay } = this.#handle;
    return installs.length > 0
      ? this.run()
      : { ...stamp, ...(await this.result((parts) => skimFindings(parts, overlay))) };
  }

  async manifests(): Promise<Manifests> {
    const documents = await this.#host.documents(this.#handle.seq, "manifest");
    return Object.fromEntries(
      documents.map(({ source, parts }) => {
        const manifest = JSON.parse(unpack(parts).toString());
        // Format version 1, which knew no installs, stored the names unmasked.
        return [source, "installs" in manifest ? manifest : maskNames(manifest)];
      }),
    );
  }

  async maskedReports(): Promise<{ source: string; name: string; text: string }[]> {
    const reports = await this.#reports();
    const texts = maskedReportTexts(
      reports.map(({ content }) => content),
      STORED,
    );
    return reports.map(({ source, name }, index) => ({ source, name, text: texts[index] ?? "" }));
  }

  async maskedReport(index: number): Promise<string> {
    const contents = (await this.#reports()).map(({ content }) => content);
    const [own] = contents.splice(index, 1);
    if (own === undefined) throw notFound("report");
    return maskedReportText(own, STORED, secretsIn(contents, STORED));
  }

  async secrets(): Promise<string[]> {
    return secretsIn(
      (await this.#reports()).map(({ content }) => content),
      STORED,
    );
  }

  async #reports(): Promise<{ source: string; name: string; content: Buffer }[]> {
    return (await this.#host.documents(this.#handle.seq, "report")).map(({ source, name, parts }) => {
      const bytes = unpack(parts);
      // Unpacked here, past the guard on inflation that new reports meet.
      return { source, name, content: bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes) : bytes };
    });
  }
}
