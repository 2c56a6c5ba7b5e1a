import { type Fields, fields, omit, records, text } from "../fields.js";
import type { Reader } from "../reader.js";
import { readRun } from "../sarif/run.js";

export const sarif: Reader = {
  format: "sarif",
  recognises: (document) => /^2\.1\.0(?:-|$)/.test(text(fields(document).version) ?? "") && "runs" in fields(document),
  read(document) {
    const log: Fields = fields(document);
    if (log.runs === null) return [{ status: "incomplete", caveats: ["The tool failed before it ran."], findings: [] }];
    const runs = records(log.runs, "runs");
    if (runs.length === 0) return [{ status: "not_applicable", caveats: ["The log holds no run."], findings: [] }];
    const envelope = omit(log, ["$schema", "version", "runs"]);
    return runs.map((run, index) => readRun(run, `runs[${index}]`, index === 0 ? envelope : {}));
  },
};
