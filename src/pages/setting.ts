import { createContext, useContext } from "hono/jsx";
import { type Query, runUrl } from "./urls.js";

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
  /** Whether a standalone page is meant for another site's frame. */
  readonly framed?: boolean;
  readonly viewer?: Viewer;
  /** The selectors of the installs that the run is shown for. Links to its other pages keep them. */
  readonly installs?: readonly string[] | undefined;
  /** The list's filter. A finding's own page keeps it, so that next and previous stay in that list. */
  readonly filter?: Query | undefined;
  /** How many findings the form that led here was saved for. */
  readonly saved?: number | undefined;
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
  if (runId === undefined) return `#finding-${findingId}`;
  return useViewUrl()(runId, `/findings/${encodeURIComponent(findingId)}`, useSetting().filter);
}

/** A page below the run being shown. Undefined in the standalone file. */
export function useRunUrl(below: string, query?: Query): string | undefined {
  const runId = useRunId();
  const viewUrl = useViewUrl();
  return runId === undefined ? undefined : viewUrl(runId, below, query);
}

/** Like `runUrl`, for the installs being shown. */
export function useViewUrl(): typeof runUrl {
  const { installs } = useSetting();
  return (runId, below, query) => runUrl(runId, below, { install: installs, ...query });
}
