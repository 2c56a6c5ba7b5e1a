import { installLabels, prominence } from "../domain/install-label.js";
import type { InstallVerdict, TriageResult } from "../domain/result.js";

export interface InstallRow extends Pick<InstallVerdict, "id" | "source" | "chosen" | "command" | "purl" | "dismissible"> {
  /** Such as "npm package" or "Gemini extension". It may hold a name from the artifact. */
  readonly label: string;
  /** Findings, and critical ones, in what it installs. */
  readonly inside: number;
  readonly criticals: number;
  /** Findings that may be inside it. */
  readonly undecided: number;
  readonly dismissed: number;
}

export interface InstallTable {
  readonly headings: typeof HEADINGS;
  /** When the caller chose, those come first. Then come those that users most likely get. */
  readonly rows: readonly InstallRow[];
  /** Whether some installs do not count for the overall verdict. */
  readonly isNarrowed: boolean;
  /** Why little is dismissed, and what would change it. It may quote the artifact. */
  readonly why: string | null;
}

const HEADINGS = {
  label: "Way to install",
  id: "Selector",
  command: "Command",
  inside: "Inside",
  criticals: "Critical",
  undecided: "Undecided",
  dismissible: "Dismissible",
  dismissed: "Dismissed",
} as const;

/** The table that every view for people opens with. A result of an earlier release has no rows. */
export function installTable({ installs = [], headline }: Pick<TriageResult, "installs" | "headline">): InstallTable {
  const labels = installLabels(installs);
  const rows = installs
    .map((install, at) => ({ install, label: labels[at] as string }))
    .sort(({ install: a }, { install: b }) => Number(b.chosen) - Number(a.chosen) || prominence(b) - prominence(a))
    .map(({ install: { id, source, chosen, command, purl, findings, criticals, counts, dismissible }, label }) => ({
      id,
      source,
      chosen,
      label: capitalised(label),
      ...(command !== undefined && { command }),
      ...(purl !== undefined && { purl }),
      inside: findings.inside,
      criticals: criticals.inside,
      undecided: findings.undecided,
      dismissible,
      dismissed: counts.dismissed,
    }));
  return { headings: HEADINGS, rows, isNarrowed: rows.some(({ chosen }) => !chosen), why: headline?.why ?? null };
}

export function capitalised(label: string): string {
  return label.startsWith("npm ") ? label : label.charAt(0).toUpperCase() + label.slice(1);
}
