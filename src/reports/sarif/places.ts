import type { Location } from "../../domain/report.js";
import { type Fields, fields, isFields, items, lineNumber, number, text } from "../fields.js";

/** A base that the log leaves undeclared is only taken for the scan root under one of these names. */
const ROOT_BASE = /^%?(?:(?:src|source|repo|repository|project|workspace)_?(?:root|dir)|root(?:_?path)?|workspace)%?$/i;
const ABSOLUTE = /^(?:[A-Za-z][A-Za-z\d+.-]*:|[\\/])/;
const MORE_PLACES = ["analysisTarget", "relatedLocations", "codeFlows", "graphs", "stacks"];
const MAX_BASES = 32;

export interface Place {
  /** As the result or its artifact spells it. */
  readonly reported: string | undefined;
  readonly snippet: string | undefined;
  readonly location: Location;
}

/** Every place that a result names, its own locations first. None when it has no file of its own. */
export function placesOf(result: Fields, run: Fields): Place[] {
  const own = items(result.locations).map((location) => placeOf(location, run));
  const [only] = own;
  if (only && own.length === 1 && !MORE_PLACES.some((key) => key in result)) return [only];
  const target = isFields(result.analysisTarget)
    ? [{ physicalLocation: { artifactLocation: result.analysisTarget } }]
    : [];
  if (!own.some((place) => place !== undefined) && target.length === 0) return [];
  const others = [...target, ...items(result.relatedLocations), ...flowSteps(result, run), ...frames(result)];
  return [
    ...own.filter((place) => place !== undefined),
    ...others.flatMap((location) => placeOf(location, run) ?? []),
    // A location that names no file may be anywhere.
    ...(own.includes(undefined) ? [unknownPlace()] : []),
  ];
}

function flowSteps({ codeFlows, graphs }: Fields, run: Fields): unknown[] {
  const steps = items(codeFlows)
    .flatMap((flow) => items(fields(flow).threadFlows))
    .flatMap((thread) => items(fields(thread).locations).map(fields))
    .map((step) => step.location ?? fields(items(run.threadFlowLocations)[number(step.index) ?? -1]).location);
  return [...steps, ...items(graphs).flatMap((graph) => nodeLocations(fields(graph).nodes))];
}

function nodeLocations(nodes: unknown): unknown[] {
  return items(nodes).flatMap((node) => [fields(node).location, ...nodeLocations(fields(node).children)]);
}

function frames({ stacks }: Fields): unknown[] {
  return items(stacks).flatMap((stack) => items(fields(stack).frames).map((frame) => fields(frame).location));
}

function placeOf(location: unknown, run: Fields): Place | undefined {
  const { artifactLocation, region, contextRegion } = fields(fields(location).physicalLocation);
  if (!isFields(artifactLocation)) return undefined;
  const { startLine, endLine, snippet } = fields(region);
  const { reported, path, certain } = follow(artifactLocation, run);
  if (path === undefined) return unknownPlace();
  return {
    reported,
    snippet: text(fields(snippet).text) ?? text(fields(fields(contextRegion).snippet).text),
    location: {
      kind: certain ? "file" : "unreliable",
      path,
      line: lineNumber(startLine),
      endLine: lineNumber(endLine),
      uri: true,
    },
  };
}

function unknownPlace(): Place {
  return { reported: undefined, snippet: undefined, location: { kind: "unreliable", path: "(no file)" } };
}

/** Through the run's artifacts, out of any archives, and up the chain of bases. */
function follow(reference: Fields, run: Fields): { reported?: string; path?: string; certain: boolean } {
  const artifactAt = (index: unknown): Fields => fields(items(run.artifacts)[number(index) ?? -1]);
  let artifact = artifactAt(reference.index);
  let location = text(reference.uri) === undefined ? fields(artifact.location) : reference;
  const reported = text(location.uri);
  if (reported === undefined) return { certain: false };
  let path = reported;
  let baseId = text(
    location.uriBaseId ??
      (fields(artifact.location).uri === reported ? fields(artifact.location).uriBaseId : undefined),
  );
  for (let depth = 0; depth < MAX_BASES && (number(artifact.parentIndex) ?? -1) >= 0; depth++) {
    artifact = artifactAt(artifact.parentIndex);
    location = fields(artifact.location);
    const outer = text(location.uri) ?? "";
    // A parent may also be the folder that holds the file, whose own uri is then complete.
    if (outer.endsWith("/") || items(artifact.roles).includes("directory")) break;
    path = `${outer}!/${path.replace(/^\//, "")}`;
    baseId = text(location.uriBaseId);
  }
  return { reported, ...withBases(path, baseId, fields(run.originalUriBaseIds)) };
}

function withBases(relative: string, firstId: string | undefined, bases: Fields): { path: string; certain: boolean } {
  let path = relative;
  let id = firstId;
  for (let depth = 0; id !== undefined && !ABSOLUTE.test(path); depth++) {
    const base = fields(bases[id]);
    const uri = text(base.uri);
    if (depth === MAX_BASES) return { path: relative, certain: false };
    if (uri === undefined) return { path, certain: ROOT_BASE.test(id) };
    path = uri.endsWith("/") ? uri + path : `${uri}/${path}`;
    id = text(base.uriBaseId);
  }
  return { path, certain: true };
}
