import { nameOf } from "../artifact/paths.js";
import type { Automation } from "./automation.js";
import type { CallGraph } from "./call-graph.js";
import { eventOf } from "./workflow.js";

const UPLOADS = /\buses: *["']?[\w./-]{0,200}upload-(?:\w+-)?artifact/i;
const DOWNLOADS = /download-?(?:\w{1,20}-)?artifact|\bgh run download\b|\/actions\/artifacts\b/i;
/** Without one of these, a download takes what its own run uploaded. */
const FROM_ANOTHER_RUN =
  /\brun[-_]id:|\bgh run download\b|action-download-artifact|downloadArtifact|\/actions\/artifacts\b/i;
const RESTORES_CACHE = /\bactions\/cache\/restore@|\bfail-on-cache-miss: true/;

/** The workflows whose files `taker` fetches from another run, each with the line that hands them over. */
export function suppliersOf(
  taker: Automation,
  workflows: readonly Automation[],
  graph: CallGraph,
): Map<string, number> {
  const others = workflows.filter((other) => other !== taker);
  const suppliers = new Map<string, number>();
  for (const other of downloadedFrom(taker, others, graph)) {
    const line = graph.search(other, UPLOADS);
    if (line !== undefined) suppliers.set(other.path, line);
  }
  if (RESTORES_CACHE.test(taker.commands)) {
    const keys = new Set(cacheKeysOf(taker).keys());
    for (const other of others) {
      for (const [key, line] of cacheKeysOf(other)) if (keys.has(key)) suppliers.set(other.path, line);
    }
  }
  return suppliers;
}

function downloadedFrom(taker: Automation, others: readonly Automation[], graph: CallGraph): readonly Automation[] {
  if (graph.search(taker, DOWNLOADS) === undefined) return [];
  const awaited = (taker.workflow ?? [])
    .filter((setting) => eventOf(setting) === "workflow_run" && setting.keys[2] === "workflows")
    .map(({ value }) => value.toLowerCase());
  if (awaited.length === 0 && graph.search(taker, FROM_ANOTHER_RUN) === undefined) return [];
  const isNamed = (other: Automation): boolean =>
    awaited.includes(titleOf(other)) || taker.commands.includes(nameOf(other.path));
  const titles = new Set(others.map(titleOf));
  // A pattern, or a run that is chosen by its number, may be any workflow's.
  return others.some(isNamed) && awaited.every((title) => titles.has(title)) ? others.filter(isNamed) : others;
}

function titleOf({ workflow, path }: Automation): string {
  return (workflow?.find(({ keys }) => keys[0] === "name")?.value ?? path).toLowerCase();
}

/** Two workflows may spell the computed part of one key differently, so only its start is compared. */
function cacheKeysOf({ workflow = [] }: Automation): Map<string, number> {
  const keys = workflow.filter((setting) => setting.key === "key" && setting.keys.at(-2) === "with");
  return new Map(keys.map(({ value, line }) => [value.split("${{")[0] || value, line]));
}
