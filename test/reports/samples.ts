import { createHash } from "node:crypto";
import { readReport } from "../../src/reports/read-report.js";

export { asText, at, build, STREAMS, sarifLog } from "./sample-reports.mjs";

/** Looks random and is the same in every run, so that no token is committed. */
export const randomText = (seed: string, length: number) =>
  `q7Z${createHash("sha512").update(seed).digest("base64").replace(/\W/g, "")}`.repeat(4).slice(0, length);

export const githubToken = `ghp_${randomText("github", 36)}`;

export const read = (report: unknown, format?: string) =>
  readReport({ content: typeof report === "string" ? report : JSON.stringify(report), name: "scan.json", format });
export const scanOf = (report: unknown, format?: string) => read(report, format)[0];
export const findingsOf = (report: unknown) => read(report).flatMap(({ findings }) => findings);
