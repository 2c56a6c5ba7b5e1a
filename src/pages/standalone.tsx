import type { TriageResult } from "../domain/result.js";
import { renderPage } from "./document.js";
import { Panel } from "./panel/panel.js";
import type { Manifests } from "./views.js";

interface StandalonePanel {
  readonly result: TriageResult;
  readonly manifests: Manifests;
  /** Already masked, and in each source's order. */
  readonly reports: readonly { readonly source: string; readonly name: string; readonly text: string }[];
}

/** The whole panel as one file that loads nothing. */
export function renderStandalonePanel(panel: StandalonePanel, { framed } = { framed: false }): string {
  return renderPage({ mode: "standalone", url: "", framed }, <Panel {...panel} />);
}
