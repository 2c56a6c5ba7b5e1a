import { TwokeyError } from "../domain/errors.js";
import type { TriageResult } from "../domain/result.js";
import { layOver, type Overlay } from "../store/overlay.js";
import type { Stamp } from "../store/views.js";
import { forInstalls } from "../triage/for-installs.js";

/** A stored run as one reader sees it. */
export interface RunHandle {
  readonly seq: number;
  readonly stamp: Stamp;
  readonly overlay: Overlay;
  /** With the reader's rights, it stands for the overlay in a cache's key. */
  readonly revision: number;
  /** Selectors. With none, the verdict is the stored one. */
  readonly installs: readonly string[];
}

/** `stored` may hold only some of the run's findings, and then only its findings are right. */
export function viewOf({ stamp, overlay, installs }: RunHandle, stored: TriageResult): TriageResult {
  try {
    const view = installs.length === 0 ? stored : forInstalls(stored, installs);
    if (overlay.size === 0) return view;
    return { ...view, findings: view.findings.map((finding) => layOver(finding, overlay, view)) };
  } catch (error) {
    // A diff has two runs.
    throw error instanceof TwokeyError ? new TwokeyError(error.code, `run ${stamp.id}: ${error.message}`) : error;
  }
}
