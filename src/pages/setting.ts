import { createContext, useContext } from "hono/jsx";
import { findingUrl, type Query, runUrl } from "./urls.js";

export interface Viewer {
  readonly name: string;
  readonly canSubmit: boolean;
  readonly canReview: boolean;
}

/** Where a page is shown, and to whom. */
export interface Setting {
  /** `standalone` has no server to link to, and `embedded` has no forms that write. */
  readonly mode: "served" | "embedded" | "standalone";
  /** The page's own path and query, for coming back after a form. */
  readonly url: string;
  readonly viewer?: Viewer;
}

export const SettingContext = createContext<Setting>({ mode: "standalone", url: "" });

/** The id of the stored run that is being shown. */
export const RunContext = createContext<string | undefined>(undefined);

export function useSetting(): Setting {
  return useContext(SettingContext);
}

export function useRunId(): string | undefined {
  return useContext(RunContext);
}

/** Its own page, or its place in the standalone file. */
export function useFindingUrl(findingId: string): string {
  const runId = useRunId();
  return runId === undefined ? `#finding-${findingId}` : findingUrl(runId, findingId);
}

/** A page below the run being shown. Undefined in the standalone file. */
export function useRunUrl(below: string, query?: Query): string | undefined {
  const runId = useRunId();
  return runId === undefined ? undefined : runUrl(runId, below, query);
}
