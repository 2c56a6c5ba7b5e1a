import { MAX_NOTE_LENGTH } from "../domain/finding.js";
import { CSV_MEDIA_TYPE } from "../export/csv.js";
import type { Sample } from "../store/review-views.js";
import { findSample, listSamples, recordMark, recordSample } from "../store/samples.js";
import type { Store } from "../store/store.js";
import { reportedLine } from "../triage/repeats.js";
import { demand } from "./access.js";
import { attachment } from "./attachment.js";
import { decisionsToCsv } from "./decisions-csv.js";
import { notFound, Problem } from "./problem.js";
import { type Reader, shownTo } from "./reader.js";
import type { Runs, Samples } from "./service.js";

export function createSamples(store: Store, runs: Runs, reader: Reader): Samples {
  const keptSample: Samples["keptSample"] = async (id, caller) => {
    demand(caller, "read");
    const sample = await findSample(store, id);
    if (sample === undefined) throw notFound("sample");
    return { ...sample, items: sample.items.map((item) => ({ ...item, finding: shownTo(reader, item.finding) })) };
  };
  return {
    keptSample,
    drawSample: async (request, caller) =>
      keptSample(await recordSample(store, request, demand(caller, "review").name), caller),
    async samples(paging, caller) {
      demand(caller, "read");
      return listSamples(store, paging);
    },
    async mark(id, number, { verdict, note = "" }, caller) {
      const by = demand(caller, "review").name;
      if (note.length > MAX_NOTE_LENGTH) {
        throw new Problem(400, "invalid_input", `note: write at most ${MAX_NOTE_LENGTH} characters`);
      }
      const found = (await keptSample(id, caller)).items.find(({ item }) => String(item) === number);
      if (found === undefined) throw notFound("item");
      return recordMark(store, id, found.item, {
        by,
        verdict,
        note: note.trim() && (await runs.maskNote(found.runId, note)),
      });
    },
  };
}

export function sampleFile(sample: Sample, format: "csv" | "eval"): Response {
  const name = `sample-${sample.id.slice(0, 8)}`;
  if (format === "eval")
    return attachment(JSON.stringify(labelledSet(sample), null, 2), "application/json", `${name}.json`);
  const csv = decisionsToCsv(sample.items, true, {
    item: ({ item }) => item,
    mark: ({ mark }) => mark?.verdict,
    marked_by: ({ mark }) => mark?.by,
    mark_note: ({ mark }) => mark?.note,
  });
  return attachment(csv, CSV_MEDIA_TYPE, `${name}.csv`);
}

/** Artifacts are not stored. A package that ships nothing stands in, since each of these files was proved outside. */
const STAND_IN = { "package.json": JSON.stringify({ name: "sample", version: "1.0.0", files: [] }) };
const LAST_LINE = 100_000;

/** For `twokey eval`. Each item is a project, so that no two files or lines collide. */
function labelledSet({ items }: Sample): object {
  const projects = items.flatMap(({ item, subject, finding, mark }) => {
    if (mark === undefined) return [];
    const { scanner, ruleId, severity, files, line, message, snippet, reason } = finding;
    const labelled = {
      scanner,
      ruleId: ruleId || "unnamed",
      severity,
      paths: files,
      line: line && line <= LAST_LINE ? line : undefined,
      message,
      snippet: snippet ?? reportedLine(finding),
      ...(mark.verdict === "right" ? { reasons: [reason] } : { reasons: [], why: "audit" }),
    };
    return { name: `${subject?.name ?? "unnamed"} ${item}`, files: STAND_IN, findings: [labelled] };
  });
  if (projects.length === 0) throw new Problem(409, "nothing_marked", "Mark an item of the sample first.");
  return { projects };
}
