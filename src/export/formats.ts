import type { TriageResult } from "../domain/result.js";
import { CSV_MEDIA_TYPE, renderCsv } from "./csv.js";
import { renderMarkdown } from "./markdown.js";
import { toSafeJson } from "./plain-text.js";
import { renderGithubSarif } from "./sarif/github.js";
import { renderSarif } from "./sarif/log.js";
import { renderText } from "./text.js";

export interface Export {
  readonly mediaType: string;
  /** Without a dot. */
  readonly extension: string;
  render(result: TriageResult, options?: { readonly colour?: boolean; readonly repositoryPath?: string }): string;
}

export const EXPORTS: Readonly<Record<"text" | "json" | "sarif" | "github-sarif" | "markdown" | "csv", Export>> = {
  text: { mediaType: "text/plain; charset=utf-8", extension: "txt", render: renderText },
  json: { mediaType: "application/json", extension: "json", render: toSafeJson },
  sarif: { mediaType: "application/sarif+json", extension: "sarif", render: renderSarif },
  "github-sarif": { mediaType: "application/sarif+json", extension: "github.sarif", render: renderGithubSarif },
  markdown: { mediaType: "text/markdown; charset=utf-8", extension: "md", render: renderMarkdown },
  csv: { mediaType: CSV_MEDIA_TYPE, extension: "csv", render: renderCsv },
};
